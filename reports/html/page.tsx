import { createHash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import type { JSX } from 'preact';
import { renderToString } from 'preact-render-to-string';
import { count } from '../../rig/base/words.js';
import { type Digest, problemsOf, titleOf, verdictWord } from '../digest.js';
import { Assets } from './assets.js';
import { type Page, PageContext, usePage } from './context.js';
import { Mark, Problem, ProblemLink, visible } from './parts.js';
import { Remarks } from './remarks.js';
import { style } from './style.js';

export async function startPage(digest: Digest): Promise<Page> {
  const assets = new Assets();
  for (const { folder, picture, baseline, diff } of [...problemsOf(digest), ...digest.cases])
    for (const file of [picture, baseline, diff]) if (file) await assets.addPicture(folder, file);
  for (const { folder, trace } of problemsOf(digest)) if (trace) await assets.addTrace(folder, trace);
  return { digest, assets };
}

/** The id of each suite that has a section. Its problems stand there, unless one is the first of all. */
type Sections = ReadonlyMap<string, string>;

interface Outline {
  sections?: Sections;
  /** What a merged report opens with. */
  jobs?: JSX.Element | false;
}

function Opening({ startedAt, sections = new Map(), jobs }: Outline & { startedAt: string }): JSX.Element {
  const { digest } = usePage();
  const { status, subject, tally } = digest;
  const [first, ...others] = problemsOf(digest);
  return (
    <header>
      <h1 class={status}>
        <Mark status={status} /> <span class="verdict">{verdictWord(status)}</span>
      </h1>
      <p>
        <b>{subject}</b> · {tally}
      </p>
      <p class="faint">apprig report of {startedAt.slice(0, 16).replace('T', ' ')} UTC</p>
      {jobs}
      {first && <Problem problem={first} />}
      {first && sections.has(first.suite) && (
        <p>
          <a href={`#${sections.get(first.suite)}`}>More about "{first.suite}"</a>
        </p>
      )}
      {others.length > 0 && (
        <details>
          <summary>{count(others.length, 'more problem')}</summary>
          {others.map((problem) =>
            sections.has(problem.suite) ? (
              <ProblemLink problem={problem} text={titleOf(problem)} />
            ) : (
              <Problem problem={problem} />
            ),
          )}
        </details>
      )}
      <Remarks />
    </header>
  );
}

const scriptOf = (name: string): Promise<string> =>
  readFile(createRequire(import.meta.url).resolve(`#browser/${name}`), 'utf8');

/** One file that asks for nothing else, and runs no script but its own. */
export async function renderPage(
  page: Page,
  startedAt: string,
  body: JSX.Element,
  outline: Outline = {},
): Promise<string> {
  const { digest, assets } = page;
  const script = (assets.hasStacks ? await scriptOf('flame') : '') + (assets.hasTraces ? await scriptOf('trace') : '');
  const scripts = script && `; script-src 'sha256-${createHash('sha256').update(script).digest('base64')}'`;
  const head = (
    <>
      <meta charset="utf-8" />
      <meta name="viewport" content="width=device-width, initial-scale=1" />
      <meta
        http-equiv="Content-Security-Policy"
        content={`default-src 'none'; img-src data:; style-src 'unsafe-inline'${scripts}`}
      />
      <title>{`${verdictWord(digest.status)}: ${digest.subject}`}</title>
    </>
  );
  const content = (
    <PageContext.Provider value={page}>
      <Opening startedAt={startedAt} {...outline} />
      <main>{body}</main>
    </PageContext.Provider>
  );
  const [top, rest] = [head, content].map((part) => visible(renderToString(part)));
  return `<!doctype html>\n<html lang="en"><head>${top}<style>${style}</style></head><body>${rest}${script && `<script>${script}</script>`}</body></html>\n`;
}
