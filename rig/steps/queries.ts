// What a script may ask about the app. A plan has no use for an answer, so these are not in the registry.

import { mapInBatches } from '../base/batches.js';
import { blocked } from '../base/fault.js';
import { type ElementFacts, states, type TreeNode } from '../model/elements.js';
import type { Rect } from '../model/geometry.js';
import type { ElementSelector } from '../model/selectors.js';
import { requirePublic } from '../model/windows.js';
import { unlessUnreadable } from '../ports/accessibility.js';
import { elementSelector } from '../schema/selectors.js';
import * as values from '../schema/values.js';
import type { Match } from '../ui/match.js';
import { isPixelMatch } from '../ui/pixel-engine.js';
import type { Scene } from '../ui/scene.js';
import { walk } from '../ui/tree.js';
import { awaitContainer, searchWithEvidence } from './absence.js';
import type { StepContext } from './context.js';
import { checkStep } from './define.js';

const facts = ['role', 'name', 'description', 'id', 'value', 'selection', 'min', 'max', ...states] as const;

export interface ElementState extends Pick<ElementFacts, Exclude<(typeof facts)[number], 'role'>> {
  /** The portable role, or else the toolkit's own. */
  role: string;
  /** From the top left of its window. All zero for an element that has no place on screen. */
  bounds: Rect;
}

/** `untold` are the facts that cannot be known of this element, each with the reason. */
export interface Reading {
  state: Partial<ElementState>;
  untold: Partial<Record<keyof ElementState, string>>;
  children?: Reading[];
}

export interface ElementTree extends ElementState {
  /** Those that show. */
  children: ElementTree[];
}

export interface WindowState {
  title: string;
  /** On the screen. */
  bounds: Rect;
  focused: boolean;
}

const nowhere: Rect = { x: 0, y: 0, width: 0, height: 0 };

async function readingOf(match: Match, scene: Scene): Promise<Reading | undefined> {
  if (isPixelMatch(match)) {
    const { bounds, text } = match.find;
    const state = { bounds, ...(text !== undefined && { name: text, value: text }) };
    const untold = facts.filter((fact) => !(fact in state)).map((fact) => [fact, 'pixels do not show it']);
    return { state, untold: Object.fromEntries(untold) };
  }
  const read = await scene.accessibility.read(match.ref, facts);
  return read && readingFrom({ facts: read }, await match.engine.boundsOf(match));
}

function readingFrom({ facts: read, unreadable }: Pick<TreeNode, 'facts' | 'unreadable'>, bounds = nowhere): Reading {
  const { portable, native, untold } = read.role ?? {};
  const told = Object.fromEntries(facts.map((fact) => [fact, read[fact]]));
  const unknown = (unreadable?.parts ?? []).map((part) => [part, 'the app answers for it with an error']);
  return {
    state: { ...told, role: portable ?? native, bounds },
    untold: {
      ...Object.fromEntries(unknown),
      ...(untold && { [untold]: 'the toolkit does not tell it for this element' }),
    },
  };
}

/** Undefined if the element has gone. */
async function treeOf(match: Match, scene: Scene, signal: AbortSignal): Promise<Reading | undefined> {
  if (isPixelMatch(match)) throw blocked('"tree" needs an element of the accessibility tree, not "ocr" or "image".');
  await requirePublic(match.window);
  const nodes = await walk(scene.accessibility, match.ref, facts, { signal });
  const boundsOf = ({ ref }: TreeNode) => scene.accessibility.boundsOf(ref, match.window).catch(unlessUnreadable);
  const places = await mapInBatches(nodes, boundsOf, signal);
  const readings = new Map<TreeNode | undefined, Required<Reading>>();
  for (const [index, node] of nodes.entries()) {
    const reading = { ...readingFrom(node, places[index]), children: [] };
    readings.set(node, reading);
    readings.get(node.parent)?.children.push(reading);
  }
  return readings.get(nodes[0]);
}

/** The app may replace the element between the search and the reading. */
async function readTarget(
  selector: ElementSelector,
  { scene, scope, deadline }: StepContext,
  readOne: (match: Match, scene: Scene, signal: AbortSignal) => Promise<Reading | undefined>,
): Promise<Reading> {
  const wording = { goal: 'its state', unmet: `${scene.describe(selector, scope)} could not be read` };
  for (;;) {
    const match = await scene.target(selector, scope, deadline);
    const attempt = async () => ({ reading: await readOne(match, scene, deadline.signal) });
    const { reading } = await scene.until(deadline, wording, attempt);
    if (reading) return reading;
  }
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
  run: (action, context) => readTarget(action.read, context, readingOf),
});

const tree = checkStep({
  kind: 'tree',
  keys: { tree: elementSelector },
  help: {},
  run: (action, context) => readTarget(action.tree, context, treeOf),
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

export const queries = [read, tree, count, windows] as const;

/** `read` and `tree` fail unless their element is there. Any answer satisfies the other two. */
export const checksNothing = (kind: string): boolean => kind === count.kind || kind === windows.kind;
