import { readFileSync } from 'node:fs';
import { parse } from 'yaml';
import { inProject } from '../../support/sandbox.js';

export const button = (name, states) => ({ role: 'button', name, ...states });
export const checkbox = (name, states) => ({ role: 'checkbox', name, ...states });

/** Plan text for one scenario. */
export const planOf = (app, steps, rest) =>
  `${JSON.stringify({ app, windows: { main: { title: '/^(Form|Page)/' } }, scenarios: { form: { steps } }, ...rest })}\n`;

/** Ends a scenario, so that one launch shows both that its other steps pass and that this one does not. */
export const clickOnCovered = { click: button('Covered'), shows: { text: 'Never' }, timeout: '5s' };

export function assertEndsCovered(t, { problem, text }) {
  t.is(problem?.status, 'failed', text);
  t.regex(text, /name: "?Covered.* could not be reached[\s\S]*It is covered by the \w+ "Loading"/);
}

/** An example's app, for a plan in another folder. */
export function appOf(example) {
  const text = readFileSync(inProject(`examples/${example}.yaml`), 'utf8');
  const moved = text
    .replaceAll('${plan.dir}/', inProject('examples/'))
    .replace('path: toolkits', `path: ${inProject('examples/toolkits')}`);
  return parse(moved).app;
}

export const showing = (app, page) => ({
  ...app,
  args: app.args.map((argument) => argument.replace(/file:.*/, `file://${inProject(page)}`)),
});
