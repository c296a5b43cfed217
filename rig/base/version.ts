import { createRequire } from 'node:module';

export const rigVersion = (): string =>
  (createRequire(import.meta.url)('apprig/package.json') as { version: string }).version;
