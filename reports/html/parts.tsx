import type { ComponentChildren, JSX } from 'preact';
import { callLogLines } from '../../rig/base/call-log.js';
import type { Check } from '../../rig/model/result.js';
import { type Case, type Digest, titleOf, verdictWord } from '../digest.js';
import { escapeCode } from '../text.js';
import type { Assets } from './assets.js';
import { Trace } from './trace.js';

const symbols: Partial<Record<string, string>> = { passed: '✓', failed: '✗' };

/** A browser shows no control character, and some turn the text around them. */
export const visible = (text: string): string => text.replace(/(?![\n\t])[\p{Cc}\u202a-\u202e]/gu, escapeCode);

export const Mark = ({ status }: { status: Digest['status'] | 'warning' }): JSX.Element => (
  <span class={`mark ${status}`} role="img" aria-label={status}>
    {symbols[status] ?? '!'}
  </span>
);

export function Table({
  rows,
  words = 1,
  label,
}: {
  rows: readonly ComponentChildren[][];
  words?: number;
  label: string;
}): JSX.Element {
  const [headings = [], ...body] = rows;
  const classOf = (column: number): string | undefined => (column < words ? undefined : 'number');
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: on a narrow screen it scrolls, and keys must be able to do that
    <section class="scroll" tabIndex={0} aria-label={label}>
      <table>
        <thead>
          <tr>
            {headings.map((cell, column) => (
              <th scope="col" class={classOf(column)}>
                {cell}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {body.map((row) => (
            <tr>
              {row.map((cell, column) => (
                <td class={classOf(column)}>{cell}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}

export const Checks = ({ checks }: { checks: readonly Check[] }): JSX.Element => (
  <ul class="checks">
    {checks.map(({ status, warning, reason, name, stage }) => (
      <li>
        <Mark status={warning ? 'warning' : status} />
        <span class="reason">
          {name === 'steps' && <b>{stage} pass: </b>}
          {reason}
        </span>
      </li>
    ))}
  </ul>
);

export function Pictures({ check, folder, assets }: { check: Check; folder: string; assets: Assets }): JSX.Element {
  const own = check.baseline ? 'This run' : check.status === 'passed' ? check.name : 'What the app showed';
  const files = [
    [own, check.picture],
    ['Baseline', check.baseline],
    ['Difference', check.diff],
  ] as const;
  return (
    <div class="pictures">
      {files.map(([caption, file]) => {
        const source = file && assets.picture(folder, file);
        return (
          file && (
            <figure>
              {source ? <img src={source} alt={caption} /> : <p>Not in this page: see {file}</p>}
              <figcaption class="faint">{caption}</figcaption>
            </figure>
          )
        );
      })}
    </div>
  );
}

interface ProblemProps {
  problem: Case;
  id: string;
  assets: Assets;
  /** The one that the page opens on. */
  isFirst?: boolean;
}

export function Problem({ problem, id, assets, isFirst }: ProblemProps): JSX.Element {
  const { status, reason, place, plan, folder, log, crashReport, marks, callLog, trace } = problem;
  const kept = [log, crashReport, marks].filter(Boolean);
  return (
    <article id={id} class={`card problem ${status}`}>
      <h3>
        <span class="verdict">{verdictWord(status)}:</span> {titleOf(problem)}
      </h3>
      <p class="reason">{reason}</p>
      {place && (
        <pre>
          <span class="faint">
            {place.file ?? plan}:{place.line}
          </span>
          {place.source?.includes('\n') ? '\n' : '  '}
          {place.source}
        </pre>
      )}
      {callLog && (
        <details>
          <summary>Call log</summary>
          <pre>{callLogLines(callLog).slice(1).join('\n')}</pre>
        </details>
      )}
      <Pictures check={problem} folder={folder} assets={assets} />
      {trace && <Trace file={trace} title="Trace" isOpen={isFirst} folder={folder} assets={assets} />}
      {kept.length > 0 && <p class="faint">Kept on the host, and not for publishing: {kept.join(', ')}</p>}
    </article>
  );
}
