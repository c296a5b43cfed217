// What a script may ask about the app. A plan has no use for an answer, so these are not in the registry.

import { type ElementFacts, states } from '../model/elements.js';
import type { Rect } from '../model/geometry.js';
import { elementSelector } from '../schema/selectors.js';
import * as values from '../schema/values.js';
import type { Match } from '../ui/match.js';
import { isPixelMatch } from '../ui/pixel-engine.js';
import type { Scene } from '../ui/scene.js';
import { awaitContainer, searchWithEvidence } from './absence.js';
import type { StepContext } from './context.js';
import { checkStep } from './define.js';

export interface ElementState extends Pick<ElementFacts, 'name' | 'id' | 'value' | (typeof states)[number]> {
  /** The portable role, or else the toolkit's own. */
  role: string;
  /** From the top left of its window. All zero for an element that has no place on screen. */
  bounds: Rect;
}

/** `untold` are the facts that cannot be known of this element, each with the reason. */
export interface Reading {
  state: Partial<ElementState>;
  untold: Partial<Record<keyof ElementState, string>>;
}

export interface WindowState {
  title: string;
  /** On the screen. */
  bounds: Rect;
  focused: boolean;
}

const nowhere: Rect = { x: 0, y: 0, width: 0, height: 0 };
const facts = ['role', 'name', 'id', 'value', ...states] as const;

async function readingOf(match: Match, scene: Scene): Promise<Reading | undefined> {
  if (isPixelMatch(match)) {
    const { bounds, text } = match.find;
    const state = { bounds, ...(text !== undefined && { name: text, value: text }) };
    const untold = facts.filter((fact) => !(fact in state)).map((fact) => [fact, 'pixels do not show it']);
    return { state, untold: Object.fromEntries(untold) };
  }
  const read = await scene.accessibility.read(match.ref, facts);
  if (!read) return undefined;
  const { portable, native, untold } = read.role;
  const told = Object.fromEntries(facts.map((fact) => [fact, read[fact]]));
  return {
    state: { ...told, role: portable ?? native, bounds: (await match.engine.boundsOf(match)) ?? nowhere },
    untold: untold ? { [untold]: 'the toolkit does not tell it for this element' } : {},
  };
}

/** Asks until the app answers. An app that has crashed shows nothing at all, which is no answer. */
async function answer(goal: string, context: StepContext, ask: () => Promise<unknown>): Promise<unknown> {
  const { scene, session, deadline } = context;
  const wording = { goal, unmet: `The app did not tell ${goal}` };
  const { value } = await scene.until(deadline, wording, async () => ({ value: await ask() }));
  await session.requireApp();
  return value;
}

const read = checkStep({
  kind: 'read',
  keys: { read: elementSelector },
  help: {},
  async run(action, { scene, scope, deadline }) {
    const wording = { goal: 'its state', unmet: `${scene.describe(action.read, scope)} could not be read` };
    let reading: Reading | undefined;
    // The app may replace the element between the search and the reading.
    while (!reading) {
      const match = await scene.target(action.read, scope, deadline);
      ({ reading } = await scene.until(deadline, wording, async () => ({ reading: await readingOf(match, scene) })));
    }
    return reading;
  },
});

const count = checkStep({
  kind: 'count',
  keys: { count: elementSelector },
  help: {},
  async run(action, context) {
    const { scene, scope } = context;
    await awaitContainer(action.count, scope, context);
    const goal = `the number of ${scene.describe(action.count, scope)}`;
    return answer(goal, context, async () => (await searchWithEvidence(action.count, scope, context)).length);
  },
});

const windows = checkStep({
  kind: 'windows',
  keys: { windows: values.onlyTrue },
  takesTrue: true,
  help: {},
  run: (_, context) =>
    answer('its windows', context, async (): Promise<WindowState[]> => {
      const { scene } = context;
      const [all, focused] = await Promise.all([scene.windows(), scene.driver.windows.focused()]);
      return all.map(({ id, title, bounds }) => ({ title, bounds, focused: id === focused }));
    }),
});

export const queries = [read, count, windows] as const;

/** `read` fails unless its element is there. Any answer satisfies the other two. */
export const checksNothing = (kind: string): boolean => kind === count.kind || kind === windows.kind;
