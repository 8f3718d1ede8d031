import type { Model } from '@openai/agents';

/** Whether `aisdk()` made this model. It goes by the class's name, since the builder installs that package. */
export const isAdapter = (model: Model): boolean => model.constructor.name === 'AiSdkModel';
