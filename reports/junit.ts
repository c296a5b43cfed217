import { create } from 'xmlbuilder2';
import { callLogLines } from '../rig/base/call-log.js';
import type { Case, Digest } from './digest.js';
import { escapeCode } from './text.js';

/** XML cannot hold most control characters at all. The library leaves what looks like an entity as it is. */
const plain = (text: string): string =>
  text.replace(/(?![\n\t])[\p{Cc}\p{Cs}\ufffe\uffff]/gu, escapeCode).replaceAll('&', '&amp;');

const detailsOf = ({ reason, place, plan, picture, diff, callLog }: Case): string =>
  [
    reason,
    ...callLogLines(callLog),
    place && `At ${place.file ?? plan}:${place.line}`,
    picture && `Picture: ${picture}`,
    diff && `Difference: ${diff}`,
  ]
    .filter(Boolean)
    .join('\n');

const totals = (cases: readonly Case[], skipped: number): Record<string, number> => ({
  tests: cases.length + skipped,
  failures: cases.filter(({ status }) => status === 'failed').length,
  errors: cases.filter(({ status }) => status === 'blocked').length,
});

/** What is blocked is an error. Only what the plan did not ask for, or is for a person, is skipped. */
export function renderJunit({ cases, omissions, seconds }: Digest): string {
  const root = create({ version: '1.0', encoding: 'UTF-8' }).ele('testsuites', {
    name: 'apprig',
    ...totals(cases, omissions.length),
  });
  for (const name of new Set([...cases, ...omissions].map(({ suite }) => suite))) {
    const own = cases.filter(({ suite }) => suite === name);
    const skipped = omissions.filter(({ suite }) => suite === name);
    const classname = plain(name);
    const time = (seconds.get(name) ?? 0).toFixed(3);
    const suite = root.ele('testsuite', {
      name: classname,
      ...totals(own, skipped.length),
      skipped: skipped.length,
      time,
    });
    for (const one of own) {
      const title = one.stage === one.name ? one.name : `${one.stage}: ${one.name}`;
      const testcase = suite.ele('testcase', { classname, name: plain(title), time: (one.seconds ?? 0).toFixed(3) });
      const problem = { type: one.status, message: plain(one.reason.split('\n')[0] ?? '') };
      if (one.status === 'passed') testcase.ele('system-out').txt(plain(one.reason));
      else testcase.ele(one.status === 'failed' ? 'failure' : 'error', problem).txt(plain(detailsOf(one)));
    }
    // GitLab reads the text, and others the attribute.
    for (const { name: what, reason } of skipped)
      suite
        .ele('testcase', { classname, name: plain(what), time: '0.000' })
        .ele('skipped', { message: plain(reason) })
        .txt(plain(reason));
  }
  return `${root.end({ prettyPrint: true })}\n`;
}
