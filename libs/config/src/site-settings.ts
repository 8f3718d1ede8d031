import { z } from 'zod';

/** How the chat looks. An entry's `site` replaces only the keys that it gives. */
export interface SiteConfig {
  /** Shown at the top of the chat and the console. */
  title?: string;
  notice?: string;
}

export const siteSettingsSchema = z.strictObject({ title: z.string().optional(), notice: z.string().optional() });
