import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import type { Digest } from '../digest.js';
import type { Assets } from './assets.js';

/** What any part of a page may need. */
export interface Page {
  digest: Digest;
  assets: Assets;
}

export const PageContext = createContext<Page | undefined>(undefined);

export const usePage = (): Page => useContext(PageContext) as Page;
