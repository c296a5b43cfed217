import test from 'ava';
import { searchField } from '../support/control.js';

const steps = {
  // Known by its title, which the window system tells while the app is still drawing.
  window: (more = '') => [`{ press: Mod+K, opens: panel, measure: open${more} }`, '{ press: Escape, closes: panel }'],
  element: (more = '') => [
    `{ press: Mod+F, shows: ${searchField}, measure: open${more} }`,
    `{ press: Escape, hides: ${searchField} }`,
  ],
  scroll: (direction, more = '') => [
    `{ scroll: { on: { role: table }, direction: ${direction}, for: 1s }, measure: list${more} }`,
  ],
};
const soon = ', timeout: 2s';
const least = ({ samples }) => Math.min(...samples);
const frameBudget = (limit) => `budgets: { open.frame: { p50: ${limit} } }`;

const scenarios = {
  window: { count: 3, steps: steps.window(), settings: frameBudget('1 min') },
  element: { count: 3, steps: steps.element(), settings: frameBudget('1 min') },
  'slow-window': {
    args: '--slow-draw=200, --spinner',
    count: 3,
    steps: steps.window(),
    settings: frameBudget('150ms'),
  },
  'slow-element': {
    ...{ args: '--slow-draw=200, --spinner', count: 3, steps: steps.element() },
    settings: frameBudget('150ms'),
  },
  'slow-unbudgeted': {
    ...{ args: '--slow-draw=2500', steps: steps.window(', timeout: 30s') },
    settings: 'budgets: { open: { p50: 2400ms } }',
  },
  blank: { args: '--blank-panel', steps: steps.window(soon) },
  'blank-expected': {
    args: '--blank-panel',
    steps: ['{ press: Mod+K, mark: prepare }', `{ expect: { window: panel, text: Type to find a note }${soon} }`],
  },
  undrawn: { args: '--undrawn-panel', steps: steps.window(soon) },
  skeleton: { args: '--skeleton=250', count: 3, steps: steps.window(), settings: frameBudget('200ms') },
  'endless-spinner': { args: '--endless-spinner', steps: steps.window(soon) },
  frozen: { args: '--frozen-screen=2', count: 2, steps: steps.element(soon) },
  invisible: { args: '--invisible-field', count: 2, steps: steps.element(soon) },
  'invisible-budgeted': { args: '--invisible-field', steps: steps.element(soon), settings: frameBudget('1 min') },
  'invisible-allowed': {
    args: '--invisible-field',
    steps: steps.element(soon).map((step) => step.replace('hides', 'timeout: 1s, hides')),
    settings: 'allow: { check: frame, text: Search, because: It is drawn elsewhere. }',
  },
  list: { args: '--rows=3000', steps: steps.scroll('down') },
  stall: {
    ...{ args: '--rows=3000, --scroll-stall=150', steps: steps.scroll('down').map((step) => step.replace('1s', '3s')) },
    settings: 'budgets: { list.hitch: { max: 5ms/s } }',
  },
  stuck: { args: '--rows=3000', steps: steps.scroll('up', soon) },
  'stuck-spinner': {
    args: '--spinner',
    steps: ['{ scroll: { on: { role: window }, for: 200ms }, timeout: 2s }'],
    settings: 'frames: false',
  },
  retype: {
    count: 5,
    steps: [`{ type: a, into: ${searchField}, measure: type }`],
    settings: [`setup: [{ press: Mod+F, shows: ${searchField} }]`, 'budgets: { type.frame: { max: 1 min } }'],
  },
  off: { count: 2, steps: steps.window(), settings: 'frames: false' },
};

const planOf = (app, all) => `app: { path: ${JSON.stringify(app)}, ready: { window: main } }
windows:
  main: { title: Control }
  panel: { title: Quick Find }
scenarios:
${Object.entries(all)
  .map(
    ([name, { args = '', count = 1, steps: list, settings = '' }]) => `  ${name}:
    args: [${args}]
    cycles: ${count}
    steps: [${list.join(', ')}]
    ${[settings].flat().join('\n    ')}
`,
  )
  .join('')}`;

function outcomeIn({ result, metrics, text }, scenario) {
  const { status, checks } = result.scenarios.find(({ name }) => name === scenario);
  const series = [...metrics.timings, ...metrics.quantities].filter((one) => one.scenario === scenario);
  const reasons = (wanted) => checks.flatMap((check) => (wanted(check) ? [check.reason] : [])).join('\n');
  return {
    ...{
      status,
      text,
      measures: Object.fromEntries(series.map((one) => [one.name, { ...one, count: one.samples.length }])),
    },
    problems: reasons((check) => check.status !== 'passed'),
    warnings: reasons((check) => check.warning),
  };
}

export function framesContract(open, flags = []) {
  // One run for all, since a run costs more than a launch.
  let running;
  const start = (box) => box.run(planOf(box.app, scenarios));
  const scenarioTest = (title, scenario, status, check) =>
    test.serial(`frames: ${title}`, async (t) => {
      running ??= start(open(t));
      const run = await running;
      t.is(run.result?.cleanup.status, 'passed', run.text);
      const outcome = outcomeIn(run, scenario);
      t.is(outcome.status, status, outcome.problems);
      check(t, outcome);
    });

  for (const kind of ['window', 'element']) {
    scenarioTest(`each opening of the ${kind} has its frame, and so has the launch`, kind, 'passed', (t, outcome) => {
      const { measures, warnings } = outcome;
      t.like(measures, { 'open.frame': { complete: true, count: 3 }, 'launch.frame': { complete: true, count: 1 } });
      t.true(least(measures['open.frame']) > 0 && least(measures['launch.frame']) > 0);
      t.is(warnings, '');
    });
    scenarioTest(
      `a slow draw of the ${kind} fails its budget beside a spinner`,
      `slow-${kind}`,
      'failed',
      (t, outcome) => {
        t.regex(outcome.problems, /^The p50 of "open\.frame" is .* over its budget of 150 ms \(3 samples\)\.$/);
        t.true(least(outcome.measures['open.frame']) >= 200, JSON.stringify(outcome.measures['open.frame']));
      },
    );
  }

  scenarioTest('a slow draw only warns under a budget on the plain name', 'slow-unbudgeted', 'passed', (t, outcome) => {
    t.regex(outcome.warnings, /open\.frame/);
    t.true(least(outcome.measures['open.frame']) >= 2500);
  });

  scenarioTest('a blank panel fails', 'blank', 'failed', (t, { problems }) =>
    t.regex(problems, /"Quick Find".* stayed one flat colour/),
  );

  scenarioTest(
    'a text that is only in the tree does not meet an expectation',
    'blank-expected',
    'failed',
    (t, { problems }) => t.regex(problems, /did not come into sight[\s\S]*nothing is drawn in its place/),
  );

  // The X server fills a window that the app has not drawn.
  scenarioTest('a panel that is never drawn fails', 'undrawn', 'failed', (t, { problems }) =>
    t.regex(problems, /"Quick Find".* (was not drawn|stayed one flat colour)/),
  );

  scenarioTest('a skeleton is not the frame of what replaces it', 'skeleton', 'failed', (t, { problems, measures }) => {
    t.regex(problems, /^The p50 of "open\.frame" is .* over its budget of 200 ms \(3 samples\)\.$/);
    t.true(least(measures['open.frame']) >= 250, JSON.stringify(measures['open.frame']));
  });

  scenarioTest('a spinner that never gives way fails', 'endless-spinner', 'failed', (t, { problems, measures }) => {
    t.regex(problems, /only a spinner .* "Quick Find"/);
    t.falsy(measures['open.frame']?.count);
  });

  scenarioTest('a screen that freezes fails', 'frozen', 'failed', (t, { problems }) =>
    t.regex(problems, /no pixel showed it.*Search/),
  );

  scenarioTest(
    'an invisible field fails, and has no frame time',
    'invisible',
    'failed',
    (t, { problems, measures }) => {
      t.regex(problems, /no pixel showed it.*Search/);
      t.like(measures.open, { complete: true, count: 2 });
      t.falsy(measures['open.frame']?.count);
    },
  );

  scenarioTest('an invisible field fails a budget on its frame', 'invisible-budgeted', 'failed', (t, { problems }) =>
    t.regex(problems, /no pixel showed it/),
  );

  scenarioTest('a finding that the plan allows passes, and is listed', 'invisible-allowed', 'passed', (t, { text }) =>
    t.regex(text, /no pixel showed it.*Search.*\n +Allowed by the plan: It is drawn elsewhere\./),
  );

  scenarioTest('a scroll gives its gaps and its hitch ratio', 'list', 'passed', (t, { measures, warnings }) => {
    t.true(measures['list.gap'].count >= 2 && least(measures['list.gap']) > 0);
    t.like(measures, { 'list.hitch': { count: 1 }, 'list.frame': { count: 1 } });
    t.is(warnings, '');
  });

  scenarioTest('a stall in a scroll is found', 'stall', 'failed', (t, { measures, problems }) => {
    t.regex(problems, /"list\.hitch" is .* over its budget/);
    // A display rounds a gap to its periods.
    t.true(measures['list.gap'].max >= 130);
    t.true(measures['list.frame'].filmstrip.frames.length >= 2);
  });

  scenarioTest('a scroll that moves nothing fails', 'stuck', 'failed', (t, { problems }) =>
    t.regex(problems, /^Scrolling .* up moved nothing/),
  );

  scenarioTest('a spinner is no motion of a scroll', 'stuck-spinner', 'failed', (t, { problems }) =>
    t.regex(problems, /^Scrolling .* down moved nothing/),
  );

  scenarioTest('the same text typed again is drawn again', 'retype', 'passed', (t, { measures, warnings }) => {
    t.like(measures['type.frame'], { complete: true, count: 5 });
    t.is(warnings, '');
  });

  scenarioTest('frames: false gives no measure of frames', 'off', 'passed', (t, { measures, warnings }) => {
    t.deepEqual(Object.keys(measures).sort(), ['cycle', 'launch', 'open']);
    t.is(warnings, '');
  });

  test.serial('frames: the memory pass draws each opening, and so finds a leak in drawing', async (t) => {
    const box = open(t);
    const leak = {
      args: '--leak-draw=65536',
      count: 50,
      steps: steps.window(),
      settings: ['warmup: 10', 'memory: { cooldown: 10ms }'],
    };
    const run = await box.run(planOf(box.app, { leak }), [...flags, '--pass', 'memory']);
    t.is(run.code, 1, run.text);
    t.is(run.problem.name, 'heap growth');
    const { perCycle } = run.metrics.growth.find(({ name }) => name === 'heapBytes');
    t.true(perCycle > 0.85 * 65_536, `${perCycle} bytes a cycle`);
    t.deepEqual(box.leftovers(), []);
  });
}
