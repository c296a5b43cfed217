import { readFileSync } from 'node:fs';
import sharp from 'sharp';

const search = { role: 'textfield', name: 'Search' };
const open = { press: 'Mod+F', shows: search };
const close = { press: 'Escape', hides: search };
const missing = { expect: { name: 'Missing' }, timeout: '200ms' };
const secret = 'a-long-token.7';

export const readTrace = (out, file) => JSON.parse(readFileSync(`${out}/${file}`, 'utf8'));

/** What a trace holds on any platform, from one run. */
export async function checkTraces(t, box, path, flags = []) {
  const scenarios = {
    pointer: { args: ['--form'], steps: [{ hover: { name: 'Help' }, shows: { text: 'Opens the manual' } }, missing] },
    typed: {
      args: ['--unnamed-button'],
      steps: [{ audit: { rules: ['unnamed'] } }, open, { type: secret, into: search }, missing],
    },
    long: { cycles: 6, steps: [open, close] },
    frameless: { frames: false, args: ['--crash=1'], steps: [open] },
  };
  for (const scenario of Object.values(scenarios)) scenario.cycles ??= 1;
  const plan = `${JSON.stringify({ app: { path }, scenarios }, undefined, 2)}\n`;
  const { out, result, text } = await box.run(plan, ['--trace', ...flags], { env: { TOKEN: secret } });
  t.deepEqual(
    result.scenarios.map(({ status }) => status),
    ['failed', 'failed', 'passed', 'failed'],
    text,
  );
  const failures = result.scenarios.map(({ checks }) => checks.find(({ status }) => status === 'failed'));
  const [pointer, typed, long, frameless] = result.scenarios.map(({ passes }, index) =>
    readTrace(out, failures[index]?.trace ?? passes[0].trace),
  );
  const pixelsOf = ({ picture }) => sharp(`${out}/${picture}`);

  t.regex(failures[0].place.source, /^\{\n {2}"expect": \{\n {4}"name": "Missing".*\n\}$/s);
  t.like(pointer.steps, [
    { action: 'launch', completed: true },
    { action: 'hover: { name: "Help" }, shows: { text: "Opens the manual" }', cycle: 1, completed: true },
    { action: 'expect: { name: "Missing" }', completed: false },
  ]);
  const { before, callLog } = pointer.steps[1];
  t.regex(callLog.map(({ message }) => message).join('\n'), /exactly one \{ name: "Help" \}/);
  t.regex(callLog.at(-1).message, /^(saw|gave up)/);
  const [target] = before.targets;
  t.true(
    target.width > 20 && target.x + target.width < before.width / 2 && target.y + target.height < before.height / 2,
  );
  // A tooltip may be in front of it.
  const form = pointer.tree.windows.at(-1);
  t.true(form.elements.some(({ selector }) => selector === '{ role: button, name: "Report" }'));

  // A check that does not end the pass has the trace of its own step.
  const audit = result.scenarios[1].checks.find(({ name }) => name.startsWith('audit'));
  t.regex(readTrace(out, audit.trace).steps.at(-1).action, /^audit/);

  const [, , opening, typing] = typed.steps;
  for (const step of [opening, typing]) {
    const [first, second] = await Promise.all([step.before, step.after].map((shot) => pixelsOf(shot).raw().toBuffer()));
    t.false(first.equals(second), step.action);
  }
  t.is(typing.action, 'type: "…", into: { role: textfield, name: "Search" }');
  t.false(JSON.stringify(typed).includes('long-token'));
  t.regex(JSON.stringify(typed.tree), /value: \\"<TOKEN>\\"/);

  t.deepEqual([long.earlierSteps, long.steps.length, long.steps.at(-1).cycle], [3, 10, 6]);
  t.true(long.steps.every(({ completed, before, after }) => completed && before.picture && after.picture));

  t.regex(frameless.steps[1].before.why, /"frames" is off/);
  t.deepEqual([frameless.steps[1].after, frameless.tree], Array(2).fill({ why: 'The app was not running.' }));
  t.is(readFileSync(`${out}/report.html`, 'utf8').split('class="trace"').length - 1, 5);
}
