// Finds out what a route opens, and how that is closed again.
import escapeRegExp from 'escape-string-regexp';
import { blocked } from '../base/fault.js';
import { quote } from '../base/words.js';
import { roleOf, type TreeNode } from '../model/elements.js';
import type { Session } from '../session/session.js';
import { selectorsAmong, textToMatch } from '../ui/selector-text.js';
import { clickOnButton, findCloser, showsWindowOf } from './closing.js';
import { mainOf, newNodes, type Rest, refuseError, tryStep, type View, viewsAtRest, withoutPopups } from './explore.js';
import { windowSelector } from './inspect.js';
import { linesIn, withoutTree } from './pixel-routes.js';
import type { Cycle, Route } from './routes.js';

/** A cycle as a plan holds it, with the window that it opens. */
export interface Draft {
  steps: object[];
  window?: object;
}

/** What a route has brought up: the effect of its last input, and the steps that follow. */
type Opened = Pick<Draft, 'window'> & { effect: object; steps: object[] };

interface Trial {
  session: Session;
  cycle: Cycle;
  before: View[];
  after: View[];
  rest?: Rest;
}

const type = 'note ${cycle}';
const searchWords = /\b(find|search|filter|replace)\b/i;
const escapeKey = { press: 'Escape' };
const closeKey = { press: 'Mod+W' };

/** An editor's search field may take several lines. Without the focus, such a field is more likely a document. */
function isField(node: TreeNode): boolean {
  const { editable, enabled, focused } = node.facts;
  const roles = ['textfield', 'combobox', ...(focused ? ['textarea'] : [])];
  return editable === true && enabled !== false && roles.includes(roleOf(node) ?? '');
}

function newField({ cycle, before, after }: Trial): { view: View; node: TreeNode } | undefined {
  const fields = cycle === 'search' ? newNodes(before, after).filter(({ node }) => isField(node)) : [];
  return fields.find(({ node }) => node.facts.focused) ?? fields[0];
}

/** A shortcut may open something else, and a file dialog has a field and may have a Search button. */
const saysSearch = ({ window, nodes }: View, field?: TreeNode): boolean =>
  searchWords.test(window.title) ||
  (field !== undefined &&
    !/\b(open|save|select|choose|import|export)\b/i.test(window.title) &&
    (!window.title || nodes.some(({ facts }) => searchWords.test(facts.name ?? ''))));

function required(closer: object | undefined): object {
  if (!closer) throw blocked('It opened, but neither Escape nor a button closed it again.');
  return closer;
}

async function asWindow(trial: Trial): Promise<Opened | undefined> {
  const { session, cycle, before, after, rest } = trial;
  const view = withoutPopups(after).find((one) => !showsWindowOf(one)(before));
  const field = newField(trial);
  if (!view) return undefined;
  refuseError(view, 'new', 'It opened');
  if (cycle === 'search' && !saysSearch(view, field?.node))
    throw blocked(`It opened ${quote(view.window.title)}, which does not say that it is a search.`);
  const ways = [escapeKey, ...clickOnButton(view, /^(Close|OK|Done|Cancel)$/), closeKey];
  const closer = await findCloser(session, view, ways, showsWindowOf(view), rest);
  const typing = field?.view === view ? [{ type, into: selectorsAmong(view.nodes)(field.node), in: cycle }] : [];
  return {
    effect: { opens: cycle },
    steps: [...typing, closer ? { ...closer, in: cycle, closes: cycle } : { closeWindow: cycle }],
    window: windowSelector(view, after, session.workspace.home),
  };
}

/** A browser shows About in a tab, which gives the window its title. */
async function asTab({ session, cycle, before, after }: Trial): Promise<Opened | undefined> {
  const [was, view] = [mainOf(before), mainOf(after)];
  const [start = ''] = view?.window.title.split(/ [-–—] /) ?? [];
  if (cycle !== 'about' || !view || !was || was.window.title.startsWith(start)) return undefined;
  const isOpen = (views: View[]): boolean => mainOf(views)?.window.title !== was.window.title;
  const closer = required(await findCloser(session, view, [closeKey], isOpen));
  // The rest of the title may change as the page loads.
  const window = { title: `/^${escapeRegExp(start)}/` };
  return { effect: { opens: cycle }, steps: [{ ...closer, opens: 'main' }], window };
}

/** A field that is always there only takes the focus. Emptying one may end its search, so the text is added. */
async function asFocus({ session, cycle, before, after }: Trial): Promise<Opened | undefined> {
  const isFocusedField = (node: TreeNode): boolean => roleOf(node) === 'textfield' && node.facts.focused === true;
  const hasFocus = (views: View[]): boolean => views.some(({ nodes }) => nodes.some(isFocusedField));
  const view = after.find(({ nodes }) => nodes.some(isFocusedField));
  if (cycle !== 'search' || !view || hasFocus(before)) return undefined;
  const closer = await findCloser(session, view, [escapeKey], hasFocus);
  if (!closer) throw blocked('It only moved the focus to a field, and Escape did not move it away.');
  const field = { role: 'textfield', focused: true };
  return {
    effect: { shows: field },
    steps: [
      { type: 'note', into: field, append: true },
      { ...closer, hides: field },
    ],
  };
}

const isAboutPage = (node: TreeNode): boolean =>
  roleOf(node) === 'window'
    ? Boolean(node.facts.name)
    : ['text', 'tab', 'group'].includes(roleOf(node) ?? '') && /^About\b/.test(node.facts.name ?? '');

/** A search bar, or a dialog or a page that is drawn inside its window, as Libadwaita does. */
async function asElement(trial: Trial): Promise<Opened | undefined> {
  const { session, cycle, before, after } = trial;
  const found = cycle === 'about' ? newNodes(before, after).find(({ node }) => isAboutPage(node)) : newField(trial);
  if (!found) return undefined;
  const { view, node } = found;
  const isOpen = (views: View[]): boolean => views.some(({ nodes }) => nodes.some(({ ref }) => ref === node.ref));
  const closer = required(
    await findCloser(session, view, [escapeKey, ...clickOnButton(view, /^(Done|(Navigate )?Back)$/)], isOpen),
  );
  const into = selectorsAmong(view.nodes)(node);
  // Another field takes its number while it is hidden, so the count of fields is what changes.
  const sign =
    into.nth && !into.name ? { ...into, nth: view.nodes.filter((one) => roleOf(one) === into.role).length } : into;
  return {
    effect: { shows: sign },
    steps: [...(cycle === 'search' ? [{ type, into }] : []), { ...closer, hides: sign }],
  };
}

async function asText({ session, after, rest }: Trial, earlier: readonly string[]): Promise<Opened | undefined> {
  const view = mainOf(after);
  const line = (await linesIn(session, after)).find(
    (one) => /\p{L}{3}/u.test(one) && !earlier.some((old) => old.includes(one)),
  );
  if (!view || !line) return undefined;
  const isOpen = async (views: View[]): Promise<boolean> => (await linesIn(session, views)).includes(line);
  const sign = { ocr: textToMatch(line) };
  const closer = required(await findCloser(session, view, [escapeKey], isOpen, rest));
  return { effect: { shows: sign }, steps: [{ ...closer, hides: sign }] };
}

/** Follows the route, sees what comes of it, and finds the way back. */
export async function draftCycle(session: Session, cycle: Cycle, route: Route, hasTree: boolean): Promise<Draft> {
  const rest = hasTree ? undefined : withoutTree;
  const before = await viewsAtRest(session, rest);
  const earlier = hasTree ? [] : await linesIn(session, before);
  let after = before;
  for (const step of route.steps) after = await tryStep(session, step, rest);
  const trial = { session, cycle, before, after, rest };
  const opened =
    (await asWindow(trial)) ??
    (await asTab(trial)) ??
    (hasTree ? ((await asElement(trial)) ?? (await asFocus(trial))) : await asText(trial, earlier));
  if (!opened) throw blocked(`${route.label} opened no ${cycle === 'search' ? 'search field' : 'window'}.`);
  const opener = { ...route.steps.at(-1), ...opened.effect, measure: 'open' };
  return { steps: [...route.steps.slice(0, -1), opener, ...opened.steps], window: opened.window };
}
