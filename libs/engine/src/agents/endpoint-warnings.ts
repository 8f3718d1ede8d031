import { getDefaultOpenAIClient } from '@openai/agents';
import type { Endpoint, Settings } from '@app/config';

export const namesServer = ({ baseUrl, apiKey }: Endpoint): boolean => baseUrl !== undefined || apiKey !== undefined;

export function endpointWarnings({ provider }: Settings): string[] {
  if (!getDefaultOpenAIClient() || !namesServer(provider)) return [];
  return [
    'The client given to setDefaultOpenAIClient is not used, because `provider` has a baseUrl or an apiKey. Remove them to use it.',
  ];
}
