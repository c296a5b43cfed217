import { now } from '../base/clock.js';
import type { Deadline } from '../base/deadline.js';
import { failed, ifAnswered } from '../base/fault.js';
import { listed, quote } from '../base/words.js';
import { watchFor } from '../checks/mark-match.js';
import type { MarkTest } from '../model/marks.js';
import type { Effect, ElementEffect } from '../model/steps.js';
import type { AppWindow } from '../model/windows.js';
import { describeWindow } from '../ui/describe.js';
import type { Match } from '../ui/match.js';
import { statesIn } from '../ui/match.js';
import type { Scope } from '../ui/scene.js';
import { anywhere } from '../ui/scene.js';
import type { Wording } from '../ui/until.js';
import type { StepContext } from './context.js';
import type { Drawing } from './drawing.js';
import { elementDrawing, fixedDrawing, placeOnScreen } from './drawing.js';
import { timedByPixels } from './pixel-timing.js';
import { armRedraws } from './redraws.js';
/** An effect that has been seen. What only a cache has said is confirmed once every clock has stopped. */
export interface SeenEffect {
  at: number;
  drawing?: Drawing;
  /** Why it has no frame, where the plan could not know that. */
  undrawn?: string;
  /** What showed, went or changed. */
  matches?: Match[];
  /** Gives the effect's time again, which is later if the cache was wrong. */
  confirm?(deadline: Deadline): Promise<number>;
}

/** An effect that is known to be false, with the wait for it to become true. */
export interface ArmedEffect {
  kind: Effect['kind'];
  wait(deadline: Deadline): Promise<SeenEffect>;
}

/** Where each effect ends a measure. */
export const effectBoundaries: Record<Effect['kind'], string> = {
  opens: 'window on screen',
  closes: 'window off screen',
  shows: 'element showing in the accessibility tree',
  hides: 'element gone from the accessibility tree',
  focuses: 'element focused in the accessibility tree',
  changes: 'element changed in the accessibility tree',
  redraws: 'first frame with changed pixels',
  mark: "the app's mark read by the rig",
  exits: 'process ended',
};

interface Arming extends Pick<StepContext, 'session' | 'deadline' | 'scope'> {
  /** The input, as the subject of a sentence. */
  input: string;
  /** In a step with `opens`, gives the window once it has been seen. */
  opened?: Promise<Scope>;
}

type Wait = ArmedEffect['wait'];

const precondition = (goal: string, purpose: string, obstacle: string): Wording => ({
  goal: `${goal}, before the input`,
  unmet: `${purpose}, but ${obstacle}`,
  unread: `${purpose}, but the state before it could not be read`,
});

/** Makes sure that every effect is still false. */
export async function armEffects(
  effects: readonly Effect[],
  input: string,
  { session, deadline, scope }: StepContext,
): Promise<ArmedEffect[]> {
  const closesScope = effects.some((effect) => effect.kind === 'closes' && effect.window === scope.name);
  let onOpened = (_: Scope): void => {};
  const opened = effects.some(({ kind }) => kind === 'opens')
    ? new Promise<Scope>((resolve) => {
        onOpened = resolve;
      })
    : undefined;
  const arming: Arming = { session, deadline, input, scope: closesScope ? anywhere : scope, opened };
  const arm = async (effect: Effect): Promise<Wait> => {
    if (effect.kind === 'redraws') return armRedraws(effect, arming);
    if (effect.kind === 'mark') return armMark(effect.mark, arming);
    if (effect.kind === 'exits') return armExits(arming);
    if ('window' in effect)
      return effect.kind === 'opens' ? armOpens(effect.window, arming, onOpened) : armCloses(effect.window, arming);
    const armElement = { shows: armShows, focuses: armShows, hides: armHides, changes: armChanges }[effect.kind];
    return timedByPixels(effect, await armElement(effect, arming), arming);
  };
  const armed: ArmedEffect[] = [];
  for (const effect of effects) armed.push({ kind: effect.kind, wait: await arm(effect) });
  return armed;
}

function armMark(mark: MarkTest, { session, input }: Arming): Wait {
  // Only a line that comes after this counts.
  session.marks.read();
  const wait = watchFor(session.marks, mark, session.variables);
  return async (deadline) => ({ at: await wait(deadline, `${input} did not bring the mark ${quote(mark.name)}`) });
}

function armExits({ session, input }: Arming): Wait {
  session.allowEnd();
  const wording = { goal: 'the app to end', unmet: `${input} did not end the app` };
  return async (deadline) => ({ at: await deadline.poll(wording, session.endedAt) });
}

async function armOpens(
  name: string,
  { session: { scene }, deadline, input }: Arming,
  onOpened: (scope: Scope) => void,
): Promise<Wait> {
  const { driver, named } = scene;
  const wording = precondition(
    `${quote(name)} to be closed`,
    `${input} is to open ${quote(name)}`,
    'that was open before, and did not close',
  );
  const before = await scene.until(deadline, wording, async () => {
    const windows = await driver.windows.list();
    return (
      (await named.among(name, windows, 'cached')).length === 0 && new Map(windows.map(({ id, title }) => [id, title]))
    );
  });
  // A window that takes the awaited title has opened too.
  const isFresh = ({ id, title }: AppWindow): boolean =>
    !before.has(id) || (named.hasTitle(name) && title !== before.get(id));
  return (within) => {
    const firstSeen = new Map<string, number>();
    let fresh: AppWindow[] = [];
    const awaited: Wording = {
      goal: `${quote(name)} to open`,
      unmet: `${input} did not open ${quote(name)}`,
      explain: () => named.explain(name, fresh),
    };
    return scene.until(within, awaited, async () => {
      fresh = (await driver.windows.list()).filter(isFresh);
      // The clock stops here. Confirming `has` asks the app, which takes time of its own.
      const keyOf = ({ id, title }: AppWindow): string => (before.has(id) ? `${id} ${title}` : id);
      for (const key of fresh.map(keyOf)) if (!firstSeen.has(key)) firstSeen.set(key, now());
      within.note(fresh.length > 0 ? `saw ${listed(fresh.map(describeWindow))} open` : 'saw no new window');
      const found = await named.among(name, fresh, 'fresh');
      if (found.length > 1)
        throw failed(`${input} opened ${quote(name)} more than once: ${listed(found.map(describeWindow))}.`);
      const [window] = found;
      if (!window) return undefined;
      scene.awaitedWindows.add(window.id);
      onOpened({ name, window });
      const current = async (): Promise<AppWindow> =>
        (await driver.windows.list()).find(({ id }) => id === window.id) ?? window;
      const at = firstSeen.get(keyOf(window)) ?? now();
      if (!before.has(window.id)) return { at, drawing: { window: current } };
      return { at, undrawn: `${quote(name)} only changed its title, and the system draws that` };
    });
  };
}

async function armCloses(name: string, { session, deadline, input }: Arming): Promise<Wait> {
  const { scene } = session;
  const wording = precondition(
    `${quote(name)} to be open`,
    `${input} is to close ${quote(name)}`,
    'no window matched that',
  );
  const window = await scene.named.one(name, deadline, wording);
  if ((await deadline.race(scene.windows())).length === 1) session.allowEnd();
  return (within) =>
    scene.until(
      within,
      { goal: `${quote(name)} to close`, unmet: `${input} did not close ${quote(name)}` },
      async () => {
        const windows = await scene.driver.windows.list();
        const drawing = fixedDrawing(window, `The closing of ${quote(name)}`, window.bounds);
        return windows.every(({ id }) => id !== window.id) && { at: now(), drawing };
      },
    );
}

async function armShows({ kind, element }: ElementEffect, arming: Arming): Promise<Wait> {
  const {
    session: { scene },
    deadline,
    input,
    scope,
    opened,
  } = arming;
  const [selector, verb, state] =
    kind === 'shows' ? [element, 'show', 'showing'] : [{ ...element, focused: true }, 'focus', 'focused'];
  // Nothing can be showing in a window that is yet to open.
  if (!opened) {
    const label = scene.describe(element, scope);
    const wording = precondition(
      `${label} not to be ${state}`,
      `${input} is to ${verb} ${label}`,
      `that was ${state} before, and did not stop being so`,
    );
    await (await scene.absent(selector, scope, deadline, wording)).confirm(deadline);
  }
  return async (within) => {
    const after = opened ? await within.race(opened) : scope;
    const label = scene.describe(element, after);
    const { at, matches } = await scene.present(selector, after, within, {
      goal: `${label} to be ${state}`,
      unmet: `${input} did not ${verb} ${label}`,
    });
    // An element that only comes into a state was there before.
    const expected = kind === 'shows' ? { appears: statesIn(element).length === 0 } : { mayBeCaret: true };
    return { at, matches, drawing: matches[0] && elementDrawing(scene, matches[0], label, expected) };
  };
}

async function armHides(
  { element }: ElementEffect,
  { session: { scene, screen }, deadline, input, scope }: Arming,
): Promise<Wait> {
  const label = scene.describe(element, scope);
  const { matches } = await scene.present(
    element,
    scope,
    deadline,
    precondition(`${label} to be showing`, `${input} is to hide ${label}`, 'nothing matched that'),
  );
  const [match] = matches;
  // Once it is hidden, it has no place.
  const place = screen && match && (await deadline.race(ifAnswered(placeOnScreen(scene, match))));
  const drawing = match && fixedDrawing(match.window, label, place);
  return async (within) => {
    const { at, confirm } = await scene.absent(element, scope, within, {
      goal: `${label} to go`,
      unmet: `${input} did not hide ${label}`,
    });
    return { at, matches, drawing, confirm: async (later) => (await confirm(later)).at };
  };
}

async function armChanges(
  { element }: ElementEffect,
  { session: { scene }, deadline, input, scope }: Arming,
): Promise<Wait> {
  const { engine } = scene;
  const label = scene.describe(element, scope);
  const match = await scene.target(element, scope, deadline);
  const before = await scene.until(
    deadline,
    { goal: 'its state, before the input', unmet: `${label} could not be read` },
    () => engine.stateOf(match),
  );
  const wording = { goal: `${label} to change`, unmet: `${input} did not change the name, value or state of ${label}` };
  return (within) =>
    scene.until(within, wording, async () => {
      let [changed, after] = [match, await engine.stateOf(match)];
      if (after === undefined) {
        // An app may change an element by making a new one.
        const [successor, rival] = await scene.search(element, scope, 'all');
        if (successor && !rival) [changed, after] = [successor, await engine.stateOf(successor)];
      }
      return (
        after !== undefined &&
        after !== before && { at: now(), matches: [match], drawing: elementDrawing(scene, changed, label) }
      );
    });
}
