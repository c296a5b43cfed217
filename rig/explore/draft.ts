// Finds out what a menu entry opens, and how that is closed again.

import { blocked } from '../base/fault.js';
import type { TreeNode } from '../model/elements.js';
import { roleOf } from '../model/elements.js';
import { parseChord } from '../model/keys.js';
import type { Action } from '../model/steps.js';
import { parseTextTest } from '../model/text.js';
import type { AppSession } from '../session/app-session.js';
import { selectorsAmong, textToMatch, type WrittenSelector } from '../ui/selector-text.js';
import { perform, type View, windowsAtRest } from './explore.js';
import { windowSelector } from './inspect.js';
import type { Cycle } from './survey.js';

/** A cycle as a plan holds it, with the window that it opens. */
export interface Draft {
  steps: object[];
  window?: object;
}

const isField = (node: TreeNode): boolean =>
  node.facts.editable === true && ['textfield', 'combobox'].includes(roleOf(node) ?? '');

/** Tries the usual ways to dismiss what was opened, and gives the step that did. */
async function findCloser(
  session: AppSession,
  view: View,
  isWindow: boolean,
  isOpen: (views: View[]) => boolean,
): Promise<object> {
  const button = view.nodes.find(
    (node) =>
      roleOf(node) === 'button' && (isWindow ? /^(Close|OK|Done|Cancel)$/ : /^Done$/).test(node.facts.name ?? ''),
  );
  const press = (keys: string): [object, Action] => [
    { press: keys },
    { kind: 'press', written: { press: parseChord(keys) } },
  ];
  const name = button?.facts.name;
  const ways = [
    press('Escape'),
    ...(name
      ? [
          [
            { click: { role: 'button', name } },
            { kind: 'click', written: { click: { role: 'button', name: { literal: name } } } },
          ] satisfies [object, Action],
        ]
      : []),
    ...(isWindow ? [press('Mod+W')] : []),
  ];
  for (const [step, action] of ways) {
    // In any other window, these would be commands that nobody asked for.
    if ((await session.launched.scene.frontWindow())?.id !== view.window.id) break;
    if (!isOpen(await perform(session, action))) return step;
  }
  throw blocked('None of the usual ways closed it.');
}

/** Chooses the entry, sees what comes of it, and finds the way back. */
export async function draftCycle(session: AppSession, cycle: Cycle, path: readonly string[]): Promise<Draft> {
  const before = await windowsAtRest(session);
  const menu = path.map(textToMatch);
  const after = await perform(session, { kind: 'menu', written: { menu: menu.map(parseTextTest) } });
  const opened = after.find(({ window }) => before.every((earlier) => earlier.window.id !== window.id));
  const known = new Set(before.flatMap(({ nodes }) => nodes.map(({ ref }) => ref)));
  const fresh = after.flatMap((view) =>
    view.nodes.filter(({ ref }) => !known.has(ref)).map((node) => ({ view, node })),
  );
  const fields = fresh.filter(({ node }) => isField(node));
  const field = cycle === 'search' ? (fields.find(({ node }) => node.facts.focused) ?? fields[0]) : undefined;
  const into: WrittenSelector | undefined = field && selectorsAmong(field.view.nodes)(field.node);
  const type = 'note ${cycle}';

  if (opened) {
    const closer = await findCloser(session, opened, true, (views) =>
      views.some(({ window }) => window.id === opened.window.id),
    );
    const typing = field?.view === opened ? [{ type, into, in: cycle }] : [];
    const steps = [{ menu, opens: cycle, measure: 'open' }, ...typing, { ...closer, in: cycle, closes: cycle }];
    return { steps, window: windowSelector(opened, after, session.workspace.home) };
  }
  const closerOf = ({ view, node }: (typeof fresh)[number]): Promise<object> =>
    findCloser(session, view, false, (views) => views.some(({ nodes }) => nodes.some(({ ref }) => ref === node.ref)));
  // Libadwaita draws a dialog inside the window that it belongs to.
  const dialog = fresh.find(({ node }) => roleOf(node) === 'window' && node.facts.name);
  if (cycle === 'about' && dialog) {
    const sign = selectorsAmong(dialog.view.nodes)(dialog.node);
    return {
      steps: [
        { menu, shows: sign, measure: 'open' },
        { ...(await closerOf(dialog)), hides: sign },
      ],
    };
  }
  if (!field || !into) throw blocked(`It opened no window${cycle === 'search' ? ' and showed no new field' : ''}.`);
  const closer = await closerOf(field);
  // Another field takes its number while it is hidden, so the count of fields is what changes.
  const sign =
    into.nth && !into.name
      ? { ...into, nth: field.view.nodes.filter((node) => roleOf(node) === into.role).length }
      : into;
  return {
    steps: [
      { menu, shows: sign, measure: 'open' },
      { type, into },
      { ...closer, hides: sign },
    ],
  };
}
