const generous = { step: '15s', launch: '60s' };

function stepsOf({ traits, toolkit, words }, { chance }) {
  const { hasOnlyPixels } = toolkit;
  const text = (what) => (hasOnlyPixels ? { ocr: what } : { text: what });
  const button = (name) => (hasOnlyPixels ? { ocr: name } : { role: 'button', name });
  const container = { name: words.panel };
  const awaited = traits.awaits === 'content' ? text(words.headline) : container;
  const isWindow = traits.effect === 'window';
  const steps = [];

  if (traits.types && hasOnlyPixels) steps.push({ type: words.typed, shows: text(words.typed) });
  else if (traits.types) steps.push({ type: `${words.typed} \${cycle}`, into: { role: 'textfield' } });

  const opening = traits.opensBy === 'key' ? { press: traits.key } : { click: button(words.opener) };
  if (isWindow) opening.opens = 'panel';
  if (!isWindow || traits.awaits === 'content') opening.shows = awaited;
  steps.push({ ...opening, measure: 'open' });

  if (traits.checksAbsence) {
    const expect = { ...text(words.unwanted), absent: true };
    if (chance(0.4) && !isWindow && !hasOnlyPixels) expect.within = container;
    if (chance(0.25)) expect.for = '200ms';
    steps.push({ expect });
  }

  const closing = traits.closesBy === 'key' ? { press: 'Escape' } : { click: button(words.closer) };
  steps.push({ ...closing, ...(isWindow ? { closes: 'panel' } : { hides: awaited }) });
  return steps;
}

function windowsOf({ traits, toolkit, words }) {
  const windows = {};
  const has = toolkit.hasOnlyPixels ? { ocr: words.opener } : { role: 'button', name: words.opener };
  if (traits.ready !== 'first window') windows.main = traits.ready === 'title' ? { title: words.product } : { has };
  if (traits.hasSteps && traits.effect === 'window') windows.panel = { title: words.panel };
  return windows;
}

/** `stalls` says whether a `step` or the `launch` is expected to run out of time. Only that gets a short time-out. */
export function planOf(app, random, stalls) {
  const { traits, toolkit } = app;
  const short = toolkit.isHeavy ? { step: '5s', launch: '12s' } : { step: '3s', launch: '5s' };
  const timeoutOf = (what) => (stalls === what ? short : generous)[what];
  const command = toolkit.command(random);
  const windows = windowsOf(app);
  const budgets = Object.fromEntries(
    traits.budgets.map(({ measure, statistic, limit }) => [measure, { [statistic]: `${limit}ms` }]),
  );
  const steps = stepsOf(app, random).map((step) => ({ ...step, timeout: timeoutOf('step') }));
  const { warmup, cycles, launches } = traits;
  return {
    app: {
      ...command,
      args: [...command.args, '${plan.dir}/spec.json'],
      ready: windows.main && { window: 'main' },
      timeout: timeoutOf('launch'),
    },
    windows,
    scenarios: { generated: traits.hasSteps ? { warmup, cycles, steps, budgets } : { launches, budgets } },
  };
}
