import { now } from '../base/clock.js';
import { blocked } from '../base/fault.js';
import { type LeastMotion, Motion } from '../checks/motion.js';
import type { Missing } from '../events/events.js';
import type { Rect } from '../model/geometry.js';
import type { ElementSelector } from '../model/selectors.js';
import { requirePublic } from '../model/windows.js';
import { type Direction, directions, type PostedAt } from '../ports/input.js';
import { modifiers, type Spot, type SpotDefinition, spot } from '../schema/pointer.js';
import { elementSelector } from '../schema/selectors.js';
import * as values from '../schema/values.js';
import type { ElementDefinition, Reads } from '../schema/written.js';
import { MotionWatch } from '../ui/motion-watch.js';
import { anywhere } from '../ui/scene.js';
import type { StepContext } from './context.js';
import { inputStep, type Prepared } from './define.js';
import { focusWindow } from './focus.js';
import { matchesOutOfSight } from './out-of-sight.js';
import { Pacer, paceInterval } from './pacer.js';
import { aimAt, describeSpot, hoverFirst, withModifiers } from './pointer.js';
import type { Witness } from './posted.js';
import { capturedPatch, contentsOf, sideOf } from './scroll-area.js';
import { isPoint, listAt, listOf, type ScrollTarget } from './scroll-target.js';
import { targetInView } from './target.js';
import { matchIn, type WheelGoal, wheelTo } from './wheel-search.js';

/** Rows that move change by this much. A highlight under the pointer does not. */
const rowContrast = 64;
/** A spinner in a list changes no more of its length than this. */
const spinnerSize = 64;

const usualSpan = 1000;
const onlyCaptured: Missing = {
  status: 'blocked',
  reason: 'Not measured: without frames, the contents are seen to have moved only once the wheel has stopped.',
};

export interface Scroll {
  on: Spot;
  to?: ElementSelector;
  direction?: Direction;
  for?: number;
}

export type WrittenScroll = { on: SpotDefinition; to?: ElementDefinition; direction?: Direction; for?: string };

const settings: Reads<WrittenScroll, Scroll> = values.onDemand(() =>
  values
    .fields({
      on: spot,
      to: elementSelector.optional(),
      direction: values.choice('direction', directions).optional(),
      for: values.milliseconds.optional(),
    })
    .refine(({ to, for: span }) => !to || span === undefined, {
      message: 'A scroll goes on "for" a time or "to" an element. Write one of them.',
      ...values.oncePartsAreValid,
    }),
);

function leastMotionIn(contents: Rect, direction: Direction): LeastMotion {
  const side = sideOf(direction);
  return { contrast: rowContrast, side, length: Math.min(spinnerSize, contents[side] / 3) };
}

/** The way has a limit of its own, since it takes as long as the list is. */
async function prepareScrollTo(search: WheelGoal, context: StepContext): Promise<Prepared> {
  const { scene, deadline, offClock } = context;
  const wording = { goal: 'a look at the list', unmet: `${search.label} could not be read` };
  const { shown } = await scene.until(deadline, wording, async () => {
    const view = await search.list.locate(search.direction ?? 'down');
    return view && { shown: await matchIn(view, search.wanted, context) };
  });
  if (shown) return async () => ({});
  const reach = scene.driver.accessibility.reachBeforeScrolling;
  const [hidden] = await offClock('search', () => matchesOutOfSight(search.wanted, reach, context));
  return async () => {
    const postedAt = await deadline.excluding(() => wheelTo({ ...search, hidden }, context));
    const reachedAt = now();
    return { postedAt, witness: async () => reachedAt };
  };
}

async function findList(on: Spot, avoidsControls: boolean, context: StepContext): Promise<ScrollTarget> {
  if (isPoint(on)) {
    const { window, target } = await aimAt(on, context, { needsEnabled: false });
    return listAt(window, target);
  }
  const match = await targetInView(on, context);
  if (!match.window.transient) await focusWindow(context, match.window);
  return listOf(context.scene, [match], avoidsControls);
}

export const scroll = inputStep({
  kind: 'scroll',
  keys: { scroll: settings, modifiers },
  help: { scroll: 'Turns the wheel over an element, such as { on: { role: table }, direction: down, for: 1s }' },
  example: '{ on: { role: table }, direction: down, for: 1s }',
  extraTime: ({ scroll: { to, for: span = usualSpan } }) => (to ? 0 : span),
  starts: 'first wheel event posted',
  // The wheel may do something else than scroll, such as zooming or turning a knob.
  ends: ({ scroll: { to } }, hasEffects) =>
    to ? 'element scrolled into view' : hasEffects ? undefined : 'contents moved on screen',
  movesSteadily: ({ scroll: { to } }) => !to,
  mayDoNothing: true,
  describe: ({ scroll: { on, to, direction = 'down' }, modifiers: held }, context) =>
    `Scrolling ${describeSpot(on, context)} ${to ? `to ${context.scene.describe(to, anywhere)}` : direction}${withModifiers(held)}`,
  async prepare({ scroll: settings, modifiers: held }, context) {
    const { on, to, direction = 'down', for: span = usualSpan } = settings;
    const { scene, deadline, send, step } = context;
    const { screen } = context.session;
    const label = describeSpot(on, context);
    const list = await findList(on, to !== undefined, context);
    const { window } = list;
    if (to)
      return prepareScrollTo({ list, label, wanted: to, direction: settings.direction, modifiers: held }, context);
    await requirePublic(window);
    const wording = { goal: 'its place', unmet: `${label} got no place on screen` };
    const { place, target } = await scene.until(deadline, wording, () => list.locate(direction));
    await hoverFirst(async () => target, context);
    const contents = contentsOf(place, direction);
    const least = leastMotionIn(contents, direction);
    const captured = screen ? undefined : new Motion(await capturedPatch(scene, window, contents), 0, least);
    const turn = (): Promise<PostedAt> => scene.driver.input.scroll(target, direction, held);

    return async () => {
      const postedAt = await send(turn);
      const watch =
        screen && MotionWatch.start(screen, { region: contents, since: postedAt, least, filmed: window.bounds });
      const motion = watch ?? captured;
      if (!motion) throw blocked(`${label} is off screen, so its motion cannot be seen.`);
      const pacer = new Pacer(postedAt, span);
      const witness: Witness = async (within) => {
        const unmet = `Scrolling ${label} ${direction} moved nothing`;
        for (let notch = 1; notch * paceInterval < span; notch += 1) {
          if (await pacer.turn(notch, within.signal))
            pacer.times.push(await within.race(turn(), { unmet: 'The input could not be sent' }));
          watch?.catchUp();
        }
        if (step.effects.length > 0) return postedAt;
        if (captured) context.log.add({ type: 'no time', missing: onlyCaptured });
        return within.poll({ goal: 'the contents to move', unmet }, async () => {
          watch?.catchUp();
          captured?.add(await capturedPatch(scene, window, contents));
          return motion.times[0];
        });
      };
      const restless = `${label} did not come to rest`;
      return {
        postedAt,
        witness,
        pacer,
        motion: watch && ((within) => watch.untilRest(scene, window.owner, within, restless)),
      };
    };
  },
});
