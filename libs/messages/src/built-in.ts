import { ar } from './catalogues/ar.js';
import { de } from './catalogues/de.js';
import { type Catalogue, en } from './catalogues/en.js';
import { es } from './catalogues/es.js';
import { fr } from './catalogues/fr.js';
import { ja } from './catalogues/ja.js';

/** For the server, which gives a page the one that it needs. A page bundles only English. */
export const CATALOGUES: Record<string, Catalogue> = { en, es, fr, de, ja, ar };
