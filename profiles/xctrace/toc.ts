import { failed } from '../../rig/base/fault.js';
import { quote } from '../../rig/base/words.js';
import { readXml, type XmlReader } from './xml.js';

export interface Toc {
  durationSeconds: number;
  tables: number;
  /** Each name once: several tables may share a schema. */
  schemas: string[];
  /** Leaks and Allocations are details of a track, not tables. */
  details: { track: string; detail: string }[];
  targetPid?: number;
  /** Shorter hangs were not recorded. */
  hangsThresholdMs?: number;
}

/** Reads run 1 of a table of contents. */
export function tocReader(): XmlReader<Toc> {
  const path: string[] = [];
  const schemas: string[] = [];
  const details: Toc['details'] = [];
  let [inRun, sawRun] = [false, false];
  let [duration, mode, track] = ['', '', ''];
  const stated: Pick<Toc, 'targetPid' | 'hangsThresholdMs'> = {};
  const place = (): string => (inRun ? path.slice(2, 7).join('/') : '');
  return {
    open({ name, attributes }) {
      path.push(name);
      if (path.length === 2) inRun = name === 'run' && attributes.number === '1';
      sawRun ||= inRun;
      const at = place();
      if (at === 'data/table' && attributes.schema) schemas.push(attributes.schema);
      if (at === 'info/target/process' && /^\d+$/.test(attributes.pid ?? '')) stated.targetPid = Number(attributes.pid);
      const threshold = attributes.schema === 'potential-hangs' ? Number(attributes['hangs-threshold']) : 0;
      if (at === 'data/table' && threshold > 0) {
        stated.hangsThresholdMs = Math.min(threshold, stated.hangsThresholdMs ?? threshold);
      }
      if (at === 'tracks/track') track = attributes.name ?? '';
      if (at === 'tracks/track/details/detail') details.push({ track, detail: attributes.name ?? '' });
    },
    text(text) {
      if (place() === 'info/summary/duration') duration += text;
      if (place() === 'info/summary/recording-mode') mode += text;
    },
    close: () => void path.pop(),
    finish() {
      if (!sawRun) throw failed('The trace holds no run 1.');
      const durationSeconds = duration.trim() === '' ? Number.NaN : Number(duration);
      if (!Number.isFinite(durationSeconds)) throw failed('The trace does not say how long its run lasted.');
      if (durationSeconds <= 0) throw failed('The run has zero duration, so nothing was recorded.');
      // A window that the run fits into has dropped nothing.
      const window = Number(/^Windowed \(([\d.]+) seconds?\)/.exec(mode.trim())?.[1] ?? 0);
      if (mode.includes('Windowed') && durationSeconds >= window)
        throw failed(
          `The trace keeps only the end of its run: its recording mode is ${quote(mode.trim())}. Save the template in Deferred mode, and name that .tracetemplate.`,
        );
      if (schemas.length + details.length === 0) throw failed('The run has no tables.');
      return { durationSeconds, tables: schemas.length, schemas: [...new Set(schemas)], details, ...stated };
    },
  };
}

export const readToc = (file: string, signal?: AbortSignal): Promise<Toc> =>
  readXml(file, { 'trace-toc': tocReader() }, signal);
