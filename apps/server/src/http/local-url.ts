import { isIPv6 } from 'node:net';

/** How this machine reaches a server that is bound to `host`. */
export function localUrlOf(host: string, port: number, isTls = false): string {
  const reachable = { '0.0.0.0': '127.0.0.1', '::': '::1' }[host] ?? host;
  return `${isTls ? 'https' : 'http'}://${isIPv6(reachable) ? `[${reachable}]` : reachable}:${port}`;
}
