import { defineConfig } from 'vitest/config';
import base from '../../../vitest.config.js';

export default defineConfig({ ...base, test: { ...base.test, include: ['e2e/web/pictures/remake.ts'] } });
