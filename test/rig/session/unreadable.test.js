import test from 'ava';
import { now } from '../../../dist/rig/base/clock.js';
import { Unreadable } from '../../../dist/rig/ports/accessibility.js';
import { field, passOn, searchApp } from '../../support/fake-app.js';
import { sandbox } from '../../support/sandbox.js';

const open = { press: 'F', shows: field };

/** An app with a label whose every fact is answered with an error. */
function withBadLabel() {
  const { screen } = searchApp();
  const label = screen.add(screen.windows.get('main').root, { role: 'text', name: 'Status' });
  const refuse = () => {
    throw new Unreadable('The app answers Accessible.Name with an error (Failed).', 'blocked');
  };
  Object.defineProperty(label, 'checked', { get: refuse });
  return screen;
}

test('an element that answers with errors hides no other', async (t) => {
  const { problem } = await passOn(sandbox(t), withBadLabel(), { steps: [open, { press: 'Escape', hides: field }] });
  t.is(problem, undefined);
});

for (const expect of [{ name: 'Status' }, { name: 'Status', absent: true }])
  test(`it leaves ${JSON.stringify(expect)} open`, async (t) => {
    const { problem } = await passOn(sandbox(t), withBadLabel(), { steps: [{ expect }] });
    t.is(problem.status, 'blocked');
    t.regex(problem.reason, /answers Accessible.Name with an error/);
  });

test('a crash names the query that it came in, unless an input is the likelier cause', async (t) => {
  const reasonAfter = async (delay) => {
    const { screen } = searchApp();
    screen.on.X = () => {
      screen.lastQuery = { what: 'Text.GetText of a page', answeredAt: now() + delay };
      screen.crash();
    };
    return (await passOn(sandbox(t), screen, { steps: [{ press: 'X', shows: field }] })).problem.reason;
  };
  t.regex(await reasonAfter(1000), /SIGSEGV\.\nIt ended while apprig was asking it for Text.GetText of a page/);
  t.is(await reasonAfter(5), 'The app crashed with SIGSEGV.');
});
