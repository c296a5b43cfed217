import test from 'ava';
import { cycles } from '../support/control.js';
import { sharedRun } from './shared-run.js';

// A table's text is in a cell on Linux, and in a text inside a cell on macOS.
const row = (number) => `{ name: Row ${number} }`;
const scrolling = (last) => [
  `{ expect: { name: Row ${last}, absent: true } }`,
  `{ press: End, shows: ${row(last)}, hides: ${row(1)} }`,
  `{ press: Home, shows: ${row(1)}, hides: ${row(last)} }`,
];
const anyRow = 'name: /^Row \\d+$/, showing: any';

const cases = [
  {
    title: 'a search passes beside 70,000 rows, of which only those in view show',
    // From the third cycle on, remembered rows are read again.
    ...{ args: ['--rows=70000'], count: 4, steps: [...scrolling(70_000), ...cycles.search] },
  },
  {
    title: 'in a short table too, a row that is scrolled away stops showing',
    args: ['--rows=30'],
    steps: scrolling(30),
  },
  {
    title: 'showing: any counts the rows that are out of sight',
    ...{ args: ['--rows=100'], steps: [`{ expect: { ${anyRow}, count: 100 }, timeout: 1 min }`] },
  },
  {
    title: 'a row that is on screen among 70,000 is not absent',
    ...{ args: ['--rows=70000'], steps: ['{ expect: { name: Row 2, absent: true }, timeout: 2s }'] },
    ...{ status: 'failed', reason: /Row 2/ },
  },
  {
    title: 'nothing is absent from a container that was never seen',
    steps: ['{ expect: { role: row, within: { name: No such pane }, absent: true }, timeout: 2s }'],
    status: 'blocked',
    reason: /no place to look/,
  },
  {
    title: 'a role that the platform does not have is not absent',
    steps: ['{ expect: { role: text feild, absent: true } }'],
    status: 'blocked',
    reason: /always be absent. The closest are "textfield"/,
  },
  {
    title: 'showing: any is blocked past its limit',
    ...{ args: ['--rows=70000'], steps: [`{ expect: { ${anyRow}, count: 70000 }, timeout: 1 min }`] },
    ...{ status: 'blocked', reason: /over 50,000 elements/ },
  },
];

export function listsContract(open) {
  const outcomeOf = sharedRun(open, cases);
  for (const [index, { title, status = 'passed', reason = /^$/ }] of cases.entries()) {
    test.serial(title, async (t) => {
      const outcome = await outcomeOf(t, index);
      t.is(outcome.status, status, outcome.problem?.reason);
      t.regex(outcome.problem?.reason ?? '', reason);
    });
  }
}
