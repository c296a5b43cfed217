// What a user would call broken. An entry has:
// - `needs`: the traits that its plan must have, and `without`: the habits that it cannot go with.
// - `except`: the toolkits in which it is not planted, each with the reason.
// - `explains`: the failure codes and check names that it accounts for. A budget is judged by the app's own times.
// - `plant`: changes the app's scripts. It returns `how` it did, and may add what the fault `says` (a check that quotes
//   that is accounted for), what it `stalls`, and `mayWarn` where it is not surely a fault, so that a warning will do.
import { errors, exceptions, fatalErrors, veiledErrors } from './words.js';

const happens = ['note', 'fault'];
const steps = { hasSteps: true };
const forever = 3_600_000;
const signals = ['SIGSEGV', 'SIGSEGV', 'SIGABRT', 'SIGBUS', 'SIGILL'];
const stepFailures = ['no-effect', 'no-target', 'not-drawn', 'not-sent', 'precondition', 'ambiguous', 'unmet'];

const anyRound = (app, { between }) => between(0, app.scripts.open.length - 1);

function midRun(app, random, actions) {
  const round = anyRound(app, random);
  const trigger = round === app.scripts.open.length - 1 ? 'open' : random.pick(['open', 'close']);
  app.scripts[trigger][round].push(['later', random.pick([0, 0, 20, 80]), actions]);
  return `on ${trigger} ${round + 1}`;
}

function afterLastStep(app, { between }, actions) {
  const delay = between(0, 150);
  app.scripts.close.at(-1).push(['later', delay, actions]);
  return `${delay} ms after the last step`;
}

const anyTime = (app, random, actions) => (random.chance(0.35) ? afterLastStep : midRun)(app, random, actions);

/** Rewrites one opening, or that and all the later ones. */
function inOpenings(app, random, rewrite) {
  const first = anyRound(app, random);
  const lasts = random.chance(0.5);
  const isHit = (round) => round === first || (lasts && round > first);
  app.scripts.open = app.scripts.open.map((script, round) => (isHit(round) ? rewrite(script) : script));
  return `${lasts ? 'from' : 'in'} cycle ${first + 1}`;
}

/** Delays enough openings to break the budget, by two to three times its limit. */
function overBudget(app, random, rewrite) {
  const { statistic, limit } = app.traits.budgets.find(({ measure }) => measure.startsWith('open'));
  const delay = random.between(2 * limit, 3 * limit);
  const delayed = (script) => rewrite(script, delay);
  if (statistic === 'max') return `${delay} ms ${inOpenings(app, random, delayed)}`;
  app.scripts.open = app.scripts.open.map(delayed);
  return `${delay} ms in every cycle`;
}

/** The toolkit's own error dialog, or a window that the app has laid out. */
function errorDialog(app, { pick, chance }, messages, owner) {
  const title = pick(['', 'Error', 'Notice', 'Information', 'Sorry', app.words.product]);
  if (chance(0.5)) {
    const says = pick([...messages, ...veiledErrors]);
    return { how: `the toolkit's dialog titled "${title}"`, says, action: ['alert', title, says] };
  }
  const says = pick(messages);
  const children = [app.label(says, [16, 16, 420, 28]), { kind: 'button', text: 'OK', box: [350, 64, 80, 34] }];
  const window = app.window('error', pick(['normal', 'dialog']), title, [640, 300, 450, 112], children);
  return { how: `its own window titled "${title}"`, says, action: ['add', window, owner] };
}

function errorInside(app, { pick }, messages) {
  const says = pick(messages);
  const looks = {
    'an error bar': { kind: 'notice', isError: true, ground: '#c01c28', ink: '#ffffff' },
    'red text': { ink: app.theme.red },
    'plain text': {},
  };
  const how = pick(Object.keys(looks));
  return { how, says, widget: app.label(says, [16, 280, 528, 44], looks[how]) };
}

const lateContent = (look) => ({
  needs: { ...steps, hasFrameBudget: true },
  explains: [],
  plant(app, random) {
    const standIn = app.showStandIn(look, random);
    return { how: overBudget(app, random, (_, delay) => [...standIn, ['load', delay, app.showContent()]]) };
  },
});

const crash = (when) => ({
  needs: steps,
  explains: ['crash'],
  plant: (app, random) => ({ how: when(app, random, [happens, ['crash', random.pick(signals)]]) }),
});

export const faults = {
  'ignored input': {
    needs: steps,
    explains: ['no-effect', 'no-target'],
    plant(app, random) {
      const round = anyRound(app, random);
      if (app.traits.types && random.chance(0.6)) {
        (app.scripts.close[round - 1] ?? app.scripts.start[0]).push(['deafen']);
        return { how: `keys, from cycle ${round + 1}`, stalls: 'step' };
      }
      const trigger = random.pick(['open', 'close']);
      app.scripts[trigger][round] = [happens];
      return { how: `${trigger} ${round + 1}`, stalls: 'step' };
    },
  },

  'crash mid-run': crash(midRun),

  'crash after the last step': crash(afterLastStep),

  'crash on quitting': {
    except: { chromium: "A page has no part in the browser's quitting." },
    explains: ['crash'],
    plant(app, { pick }) {
      const signal = pick(signals);
      app.scripts.quit = [[happens, ['crash', signal]]];
      return { how: signal };
    },
  },

  hang: {
    needs: steps,
    explains: ['hang', 'responsiveness'],
    plant(app, random) {
      const way = random.pick(['sleep', 'sleep', 'spin']);
      // A page cannot sleep, so its process is stopped.
      const isStopped = way === 'sleep' && app.toolkitName === 'chromium';
      const action = isStopped ? ['signal', 'renderer', 'SIGSTOP'] : ['block', forever, way];
      return { how: `${way}, ${anyTime(app, random, [happens, action])}`, stalls: 'step' };
    },
  },

  'frozen screen': {
    needs: { ...steps, effect: 'element' },
    except: {
      tk: 'With no tree to go on changing, it looks the same as ignored input.',
      chromium: 'A page cannot stop its drawing and keep its tree alive.',
    },
    explains: ['not-drawn', 'hang', 'responsiveness'],
    plant(app, random) {
      const trigger = random.pick(['open', 'close']);
      const round = anyRound(app, random);
      app.scripts[trigger][round].unshift(happens, ['freeze', 'main']);
      return { how: `on ${trigger} ${round + 1}`, stalls: 'step' };
    },
  },

  'effect never drawn': {
    needs: steps,
    without: ['fade'],
    explains: ['not-drawn', 'no-effect'],
    plant(app, random) {
      const { theme, words } = app;
      const [width, height] = app.panelSize;
      const ways = { covered: [['add', app.group('cover', [0, 0, width, height], theme.ground), 'card']] };
      if (app.toolkitName !== 'tk') ways.transparent = [['opacity', 'card', 0]];
      if (app.traits.awaits === 'content') {
        const unreadable = app.label(words.headline, [12, 10, width - 24, 28], { id: 'headline', ink: theme.card });
        ways['text in the colour of its ground'] = [
          ['remove', 'headline'],
          ['add', unreadable, 'content'],
        ];
      }
      const way = random.pick(Object.keys(ways));
      const when = inOpenings(app, random, () => [happens, ...app.showPanel(), ...ways[way]]);
      return { how: `${way}, ${when}`, stalls: 'step' };
    },
  },

  'endless spinner': {
    needs: steps,
    explains: ['not-drawn', 'no-effect'],
    plant(app, random) {
      const standIn = app.showStandIn('spinner', random);
      return { how: inOpenings(app, random, () => [happens, ...standIn]), stalls: 'step' };
    },
  },

  'late content behind a skeleton': lateContent('skeleton'),

  'late content behind a spinner': lateContent('spinner'),

  'late content behind "Loading"': lateContent('text'),

  'slow step': {
    needs: { ...steps, hasStepBudget: true },
    explains: [],
    plant(app, random) {
      const way = random.pick(['later', 'later', 'sleep', 'spin']);
      const slowed = (script, delay) =>
        way === 'later' ? [['later', delay, script]] : [['block', delay, way], ...script];
      return { how: `${way}, ${overBudget(app, random, slowed)}` };
    },
  },

  'error dialog': {
    needs: steps,
    // It may take the next input, or cover its target.
    explains: ['alerts', ...stepFailures],
    plant(app, random) {
      const { how, says, action } = errorDialog(app, random, errors, 'main');
      return { how: `${how}, ${anyTime(app, random, [happens, action])}`, says, stalls: 'step' };
    },
  },

  'error inside the window': {
    needs: steps,
    explains: ['alerts'],
    plant(app, random) {
      const { how, says, widget } = errorInside(app, random, errors);
      return { how: `${how}, ${anyTime(app, random, [happens, ['add', widget, 'body']])}`, says };
    },
  },

  'fatal start': {
    explains: ['alerts', 'not-ready', 'crash', 'exit', ...stepFailures],
    plant(app, random) {
      const dialog = errorDialog(app, random, fatalErrors);
      const inside = errorInside(app, random, fatalErrors);
      const page = { ...inside, action: ['add', { ...app.main, children: [inside.widget] }] };
      const ending = {
        how: 'it ends',
        action: random.pick([
          ['exit', 1],
          ['crash', 'SIGABRT'],
        ]),
      };
      const { how, says, action } = random.pick([dialog, dialog, page, ending]);
      app.scripts.start = [[happens, action]];
      return { how, says, stalls: 'launch' };
    },
  },

  'endless splash': {
    explains: ['not-ready', ...stepFailures],
    plant(app, random) {
      app.scripts.start = [[happens, ...app.splash(random).begin]];
      return { how: 'in every launch', stalls: 'launch' };
    },
  },

  'slow splash': {
    needs: { hasLaunchBudget: true },
    explains: [],
    plant(app, random) {
      const { limit } = app.traits.budgets.find(({ measure }) => measure.startsWith('launch'));
      const delay = random.between(1.6 * limit, 2 * limit);
      const launch = random.between(0, app.traits.launches - 1);
      const { begin, end } = app.splash(random);
      app.scripts.start[launch] = [...begin, ['later', delay, end]];
      return { how: `${delay} ms in launch ${launch + 1}` };
    },
  },

  'helper crash': {
    needs: steps,
    explains: ['helper processes', 'crash'],
    plant(app, random) {
      const signal = random.pick(signals);
      const kind = random.pick(['long-lived', 'short-lived', ...(app.toolkitName === 'chromium' ? ['renderer'] : [])]);
      if (kind === 'short-lived') {
        const life = random.pick([0.01, 0.05, 0.15]);
        const note = `echo "{\\"at\\": $(date +%s%3N), \\"event\\": \\"fault\\"}" >>"$TRUTH_LOG"`;
        const command = `sleep ${life}; ${note}; kill -${signal.slice(3)} $$`;
        return { how: `after ${life} s of life, ${midRun(app, random, [['helper', 'converter', command]])}` };
      }
      if (kind === 'long-lived') app.scripts.start[0].push(['helper', kind, 'exec sleep 3600']);
      const when = anyTime(app, random, [happens, ['signal', kind, signal]]);
      return { how: `${kind}, ${when}`, says: signal, stalls: kind === 'renderer' ? 'step' : undefined };
    },
  },

  'uncaught exception': {
    needs: steps,
    explains: ['uncaught errors'],
    plant(app, random) {
      const says = random.pick(exceptions);
      return { how: anyTime(app, random, [happens, ['throw', says]]), says, mayWarn: true };
    },
  },

  'exit by itself': {
    needs: steps,
    explains: ['exit'],
    plant(app, random) {
      // A page can only close its window.
      const status = app.toolkitName === 'chromium' ? 0 : random.pick([0, 0, 1, 70]);
      const when = random.pick([midRun, midRun, afterLastStep]);
      const how = `status ${status}, ${when(app, random, [happens, ['exit', status]])}`;
      // The last input may have been meant to quit.
      return { how, mayWarn: status === 0 && when === afterLastStep };
    },
  },

  'unwanted text': {
    needs: { ...steps, checksAbsence: true },
    explains: ['unmet'],
    plant(app, random) {
      const kind = random.pick(['label', 'drawing']);
      const box = [120, app.panelSize[1] - 42, 180, 30];
      const text = app.label(app.words.unwanted, box, { kind, ground: app.theme.card });
      const round = anyRound(app, random);
      app.scripts.open[round].push(happens, ['add', text, 'card']);
      return { how: `as a ${kind}, in cycle ${round + 1}`, stalls: 'step' };
    },
  },
};
