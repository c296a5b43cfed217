// What stands beside a verdict: the findings that the plan allows, the warnings, and what was not checked.
import type { ComponentChildren, JSX } from 'preact';
import { allowedOf, type Case, gistOf, warningsOf } from '../digest.js';
import { omissionLines } from '../omissions.js';
import { type Tone, toneOf } from '../text.js';
import { usePage } from './context.js';
import { Mark } from './parts.js';

const mostInView = 6;

const Remark = ({ tone, suite, children }: { tone: Tone; suite: string; children: ComponentChildren }): JSX.Element => (
  <li>
    <Mark status={tone} />
    <div>
      <b>{suite}: </b>
      {children}
    </div>
  </li>
);

function RemarkList({ title, items }: { title: string; items: JSX.Element[] }): JSX.Element | null {
  if (items.length === 0) return null;
  return (
    <section aria-label={title}>
      <h3>{title}</h3>
      <ul class="checks">{items.slice(0, mostInView)}</ul>
      {items.length > mostInView && (
        <details>
          <summary>{items.length - mostInView} more</summary>
          <ul class="checks">{items.slice(mostInView)}</ul>
        </details>
      )}
    </section>
  );
}

function Finding({ finding }: { finding: Case }): JSX.Element {
  const { suite, reason, allowed } = finding;
  // The gist has the first line, and the last if that is the plan's reason.
  const rest = reason.replace(`\nAllowed by the plan: ${allowed?.because}`, '').split('\n').slice(1);
  return (
    <Remark tone={toneOf(finding)} suite={suite}>
      {gistOf(finding)}
      {rest.length > 0 && (
        <details>
          <summary>More</summary>
          <p class="reason">{rest.join('\n')}</p>
        </details>
      )}
    </Remark>
  );
}

export function Remarks(): JSX.Element {
  const { digest } = usePage();
  const findings = (all: Case[]): JSX.Element[] => all.map((finding) => <Finding finding={finding} />);
  const omissions = omissionLines(digest.omissions).map(({ suites, text, first }) => (
    <Remark tone={first.kind === 'undecided' ? 'inconclusive' : 'not measured'} suite={suites}>
      {text}
    </Remark>
  ));
  const isAnyUndecided = digest.omissions.some(({ kind }) => kind === 'undecided');
  return (
    <>
      <RemarkList title={isAnyUndecided ? 'Not decided, or not checked' : 'Not checked'} items={omissions} />
      <RemarkList title="Allowed" items={findings(allowedOf(digest))} />
      <RemarkList title="Warnings" items={findings(warningsOf(digest))} />
    </>
  );
}
