import { inTime } from '../base/deadline.js';
import { InvalidInput } from '../base/fault.js';
import { pick } from '../base/pick.js';
import { count, quote } from '../base/words.js';
import { ancestorsOf, type ElementFacts } from '../model/elements.js';
import type { Rect } from '../model/geometry.js';
import type { Plan, Scenario } from '../model/plan.js';
import type { PlatformName } from '../model/platform.js';
import { privateReason } from '../model/windows.js';
import { selectWork } from '../plan/select.js';
import type { Session } from '../session/session.js';
import { inFlow, selectorsAmong, textToMatch } from '../ui/selector-text.js';
import { isTelling } from '../ui/tree.js';
import { annotate } from './annotate.js';
import { isBare, type View, viewsAtRest } from './explore.js';
import { type InspectedText, textIn } from './inspect-text.js';

const readLimit = 120_000;
const shownFacts = [
  'name',
  'description',
  'id',
  'value',
  'focused',
  'enabled',
  'checked',
  'selected',
  'expanded',
] as const;

export interface InspectedElement extends Partial<Pick<ElementFacts, (typeof shownFacts)[number]>> {
  /** As in the picture. */
  number: number;
  depth: number;
  selector: string;
  role?: string;
  nativeRole?: string;
  bounds?: Rect;
}

export interface InspectedWindow {
  title: string;
  bounds: Rect;
  /** Absent for a menu or a tooltip. */
  selector?: string;
  /** Absent for a window that shows the user's files. */
  picture?: string;
  elements: InspectedElement[];
  /** What is read in its pixels, where that was asked for or the tree has nothing. */
  text?: (InspectedText & { number: number })[];
  /** Why nothing was read. */
  unread?: string;
}

export interface Inspected {
  windows: InspectedWindow[];
  statusItems: string[];
}

/** A scenario of the plan, with its first cycle cut short after a step. Step 0 is the end of `setup`. */
export function scenarioUpTo(plan: Plan, platform: PlatformName, name: string | undefined, step: number): Scenario {
  const { scenarios } = selectWork(plan, platform, { scenarios: name === undefined ? undefined : [name] });
  const scenario = scenarios.find(({ hasApp }) => hasApp);
  if (!scenario) throw new InvalidInput('No chosen scenario launches the app, so there is nothing to inspect.');
  const { setup, steps } = scenario.scripts;
  if (steps)
    return { ...scenario, marks: [], scripts: { setup, steps: step > 0 ? { ...steps, lastStep: step } : undefined } };
  if (step > scenario.steps.length)
    throw new InvalidInput(`--step: ${quote(scenario.name)} has ${count(scenario.steps.length, 'step')}.`);
  return { ...scenario, marks: [], steps: scenario.steps.slice(0, step) };
}

/** By its title, or else by something in it that no other window has. */
export function windowSelector({ window, nodes }: View, all: readonly View[], home: string): object {
  const others = all.filter((other) => other.window !== window && !other.window.transient);
  const { title, bounds } = window;
  if (title && others.every((other) => other.window.title !== title))
    return { title: title.includes(home) ? title.replaceAll(home, '${home}') : textToMatch(title) };
  const elsewhere = new Set(others.flatMap((other) => other.nodes.map(({ facts }) => facts.name)));
  const own = nodes.find((node) => node.parent && node.facts.name && !elsewhere.has(node.facts.name));
  if (own) return { has: { ...selectorsAmong(nodes)(own), nth: undefined } };
  const around = (size: number): object => ({ min: Math.floor(size), max: Math.ceil(size) });
  return { width: around(bounds.width), height: around(bounds.height) };
}

async function describeApp(session: Session, views: readonly View[], readsAll: boolean): Promise<Inspected> {
  const { driver } = session.launched.scene;
  const windows: InspectedWindow[] = [];
  let number = 0;
  for (const view of views) {
    const { window, nodes } = view;
    const selector = window.transient ? undefined : inFlow(windowSelector(view, views, session.workspace.home));
    const heading = { title: window.title, bounds: window.bounds, selector };
    if (await window.isPrivate?.()) {
      windows.push({ ...heading, elements: [], unread: privateReason });
      continue;
    }
    const selectorOf = selectorsAmong(nodes);
    const shown = nodes.filter(isTelling);
    const places = await Promise.all(shown.map(({ ref }) => driver.accessibility.boundsOf(ref, window)));
    const elements = shown.map((node, index) => ({
      number: ++number,
      depth: ancestorsOf(node).filter(isTelling).length,
      selector: inFlow(selectorOf(node)),
      role: node.facts.role?.portable,
      nativeRole: node.facts.role?.native,
      ...pick(node.facts, shownFacts),
      bounds: places[index],
    }));
    const read = readsAll || isBare(view) ? await textIn(session, window, readsAll) : undefined;
    const text = read?.lines.map((line) => ({ number: ++number, ...line }));
    const numbered = [...elements, ...(text ?? [])];
    const annotated = await annotate(await driver.windows.capture(window), window.bounds, numbered);
    const picture = await session.workspace.save('evidence', `window-${windows.length + 1}`, 'png', annotated);
    windows.push({ ...heading, picture, elements, text, unread: read?.unread });
  }
  const refs = (await driver.accessibility.statusBar?.items()) ?? [];
  const items = await Promise.all(refs.map(({ ref }) => driver.accessibility.read(ref, ['name'])));
  const selectors = items.map((facts, index) => (facts?.name ? { name: textToMatch(facts.name) } : { nth: index + 1 }));
  return { windows, statusItems: selectors.map(inFlow) };
}

export const inspectApp = async (session: Session, readsAll = false): Promise<Inspected> =>
  inTime(
    readLimit,
    'The app did not answer',
    describeApp(session, await viewsAtRest(session, { readsDocuments: true }), readsAll),
  );
