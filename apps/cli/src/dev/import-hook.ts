// A module hook, which Node runs on a thread of its own. It tells of each file that is imported as an ES module.
import type { InitializeHook, ResolveHook } from 'node:module';
import type { MessagePort } from 'node:worker_threads';

let port: MessagePort | undefined;

export const initialize: InitializeHook<MessagePort> = (given) => {
  port = given;
};

export const resolve: ResolveHook = async (specifier, context, next) => {
  const resolved = await next(specifier, context);
  if (resolved.url.startsWith('file:')) port?.postMessage(resolved.url);
  return resolved;
};
