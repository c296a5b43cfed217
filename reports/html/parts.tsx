import type { ComponentChildren, JSX } from 'preact';
import { callLogLines } from '../../rig/base/call-log.js';
import type { Check } from '../../rig/model/scenarios-file.js';
import { type Case, type Digest, problemsOf, titleOf, verdictWord } from '../digest.js';
import { escapeCode, type Tone, toneOf } from '../text.js';
import { usePage } from './context.js';
import { Trace } from './trace.js';

const symbols: Partial<Record<string, string>> = {
  passed: '✓',
  allowed: '✓',
  failed: '✗',
  inconclusive: '?',
  'not measured': '–',
};

/** A browser shows no control character, and some turn the text around them. */
export const visible = (text: string): string => text.replace(/(?![\n\t])[\p{Cc}\u202a-\u202e]/gu, escapeCode);

export const Mark = ({ status }: { status: Tone }): JSX.Element => (
  <span class={`mark ${status}`} role="img" aria-label={status}>
    {symbols[status] ?? '!'}
  </span>
);

interface TableProps {
  label: string;
  rows: readonly ComponentChildren[][];
  words?: number;
}

/** On a phone, a row of more columns is set on several lines, so that none is out of view. */
const mostNarrowColumns = 3;

export function Table({ label, rows, words = 1 }: TableProps): JSX.Element {
  const [headings = [], ...body] = rows;
  const classOf = (column: number): string | undefined => (column < words ? undefined : 'number');
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: on a narrow screen it scrolls, and keys must be able to do that
    <section class="scroll" tabIndex={0} aria-label={label}>
      <table class={headings.length > mostNarrowColumns ? 'wide' : undefined}>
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
                <td class={classOf(column)} data-heading={headings[column]}>
                  {cell}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}

/** The top of the page has the others. */
export const isPlainPass = (check: Check): boolean => toneOf(check) === 'passed';

export const Checks = ({ checks }: { checks: readonly Check[] }): JSX.Element => (
  <ul class="checks">
    {checks.filter(isPlainPass).map((check) => (
      <li>
        <Mark status={toneOf(check)} />
        <span class="reason">
          {check.name === 'steps' && <b>{check.stage} pass: </b>}
          {check.reason}
        </span>
      </li>
    ))}
  </ul>
);

export function Picture({ folder, file, alt }: Record<'folder' | 'file' | 'alt', string>): JSX.Element {
  const source = usePage().assets.picture(folder, file);
  return source ? <img src={source} alt={alt} /> : <p>Not in this page: see {file}</p>;
}

export function Pictures({ check, folder }: { check: Check; folder: string }): JSX.Element {
  const own = check.baseline ? 'This run' : check.status === 'passed' ? check.name : 'What the app showed';
  const files = [
    [own, check.picture],
    ['Baseline', check.baseline],
    ['Difference', check.diff],
  ] as const;
  return (
    <div class="pictures">
      {files.map(
        ([caption, file]) =>
          file && (
            <figure>
              <Picture folder={folder} file={file} alt={caption} />
              <figcaption class="faint">{caption}</figcaption>
            </figure>
          ),
      )}
    </div>
  );
}

export const idOfProblem = ({ cases }: Digest, problem: Case): string => `p${cases.indexOf(problem)}`;

export const ProblemLink = ({ problem, text }: { problem: Case; text?: string }): JSX.Element => (
  <p>
    <Mark status={problem.status} /> <a href={`#${idOfProblem(usePage().digest, problem)}`}>{text}</a>
  </p>
);

export function Problem({ problem }: { problem: Case }): JSX.Element {
  const { digest } = usePage();
  const { status, reason, place, plan, folder, log, crashReport, marks, callLog, trace } = problem;
  const kept = [log, crashReport, marks].filter(Boolean);
  return (
    <article id={idOfProblem(digest, problem)} class={`card problem ${status}`}>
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
      <Pictures check={problem} folder={folder} />
      {trace && <Trace file={trace} title="Trace" isOpen={problem === problemsOf(digest)[0]} folder={folder} />}
      {kept.length > 0 && <p class="faint">Kept on the host, and not for publishing: {kept.join(', ')}</p>}
    </article>
  );
}
