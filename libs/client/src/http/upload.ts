/** From 0 to 1. */
export type OnProgress = (fraction: number) => void;

interface Upload {
  headers: Record<string, string>;
  body: Blob;
  onProgress?: OnProgress;
  signal?: AbortSignal;
}

/** The part of a browser's `XMLHttpRequest` that is used here. This library also compiles without the DOM's types. */
interface Xhr extends EventTarget {
  upload: { onprogress: (event: { loaded: number; total: number }) => void };
  status: number;
  responseText: string;
  open(method: string, url: string): void;
  setRequestHeader(name: string, value: string): void;
  getResponseHeader(name: string): string | null;
  send(body: Blob): void;
  abort(): void;
}

/** A large file may take long on a slow line, so only a pause this long counts as a dead connection. */
const STALL_MS = 60_000;
/** Where there is no progress to go by. */
const TIMEOUT_MS = 600_000;

function replyOf(request: Xhr): Response {
  const headers = new Headers();
  for (const name of ['content-type', 'retry-after']) headers.set(name, request.getResponseHeader(name) ?? '');
  return new Response(request.responseText || null, { status: request.status, headers });
}

/** As a POST by `fetch`, which cannot tell how much has been sent. Outside a browser there is no progress. */
export async function upload(url: string, { headers, body, onProgress, signal }: Upload): Promise<Response> {
  const { XMLHttpRequest } = globalThis as unknown as { XMLHttpRequest?: new () => Xhr };
  if (!XMLHttpRequest) return fetch(url, { method: 'POST', headers, body, signal: AbortSignal.timeout(TIMEOUT_MS) });

  const request = new XMLHttpRequest();
  const abort = (): void => request.abort();
  let stall = setTimeout(abort, STALL_MS);
  request.upload.onprogress = ({ loaded, total }) => {
    clearTimeout(stall);
    stall = setTimeout(abort, STALL_MS);
    if (total > 0) onProgress?.(loaded / total);
  };
  signal?.addEventListener('abort', abort);
  try {
    await new Promise((resolve) => {
      request.addEventListener('loadend', resolve);
      request.open('POST', url);
      for (const [name, value] of Object.entries(headers)) request.setRequestHeader(name, value);
      request.send(body);
    });
  } finally {
    clearTimeout(stall);
    signal?.removeEventListener('abort', abort);
  }
  if (request.status === 0) throw new Error('The upload was cut off.');
  return replyOf(request);
}
