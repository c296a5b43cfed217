import type { TextTest } from './text.js';
/** The line that an app must report. Quotes matter in its fields, since JSON has types. */
export interface MarkTest {
  name: string;
  fields: Record<string, { test: TextTest; quoted: boolean }>;
}

export interface DeclaredMark {
  name: string;
  kind: 'duration' | 'gauge' | 'counter';
  boundary: string;
  perCycle: { min: number; max: number };
  better: 'lower' | 'higher';
  timeout: number;
}
