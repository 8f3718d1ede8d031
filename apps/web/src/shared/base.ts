/** Where the server is, with any path that an app or a proxy has put it under. Every script of ours is in its `assets`. */
export const BASE_URL = import.meta.url.replace(/\/assets\/[^/]*$/, '');

export const BASE_PATH = BASE_URL.slice(location.origin.length);

export const CONSOLE_PATH = `${BASE_PATH}/console`;
