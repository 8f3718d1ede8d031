import type { SwaggerUIBundle as Viewer } from 'swagger-ui-dist';
import licence from 'swagger-ui-dist/LICENSE?raw';
import notice from 'swagger-ui-dist/NOTICE?raw';
import viewerUrl from 'swagger-ui-dist/swagger-ui-bundle.js?url';
import bundled from 'swagger-ui-dist/swagger-ui-bundle.js.LICENSE.txt?raw';
import { BASE_URL } from '../shared/base.js';
import 'swagger-ui-dist/swagger-ui.css';

declare const SwaggerUIBundle: Viewer;

/** The server may not know the path that a proxy has put it under. */
function responseInterceptor(response: { url?: string; ok?: boolean; text?: string }): object {
  if (response.ok && response.url === `${BASE_URL}/openapi.json`)
    response.text = JSON.stringify({ ...JSON.parse(response.text ?? ''), servers: [{ url: BASE_URL }] });
  return response;
}

// The viewer comes minified, so the build copies it rather than compiling it again.
const script = Object.assign(document.createElement('script'), { src: viewerUrl });
script.addEventListener('load', () => {
  // With a `validatorUrl`, it would send this server's address to its makers.
  SwaggerUIBundle({
    dom_id: 'main',
    url: `${BASE_URL}/openapi.json`,
    validatorUrl: null,
    deepLinking: true,
    responseInterceptor,
  });
});
document.head.append(script);

// It ships inside our build, and its licence asks that these go with it.
document.querySelector('footer pre')?.append([notice, licence, bundled].join('\n'));
