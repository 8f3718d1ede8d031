import { SafeText } from '@app/client';
import { BASE_PATH } from './base.js';

/** Starts every key and channel of ours, since one origin may serve several deployments. */
export const STORAGE_NAME = `countersign${BASE_PATH}`;

export const browserText = new SafeText(() => localStorage);
export const tabText = new SafeText(() => sessionStorage);
