// Holds the elements that apprig finds to those of libatspi, and to the pixels.
import { centreOf, holds, inflate, intersect, moved } from '../../dist/rig/model/geometry.js';
import { isFlat } from '../../dist/rig/model/image.js';

const drawnControls = ['button', 'checkbox', 'radio', 'menuitem', 'tab', 'link'];
const scrolling = /scroll pane|viewport|document|table|tree|list|filler|panel/;
const rectOf = ({ box }) => box && { x: box[0], y: box[1], width: box[2], height: box[3] };

/** Why a person cannot see an element that libatspi lists, going by libatspi's own answers. */
function whyUnseen(element, theirs) {
  const line = [element];
  for (const { parent } of line) if (theirs.has(parent)) line.push(theirs.get(parent));
  if (line.some(({ isVisible }) => !isVisible)) return 'not visible';
  if (line.map(rectOf).some((box) => box && (box.width <= 1 || box.height <= 1 || box.x < -1e6))) return 'no size';
  if (line.map(rectOf).some((box) => box && box.x + box.width <= 0 && box.y + box.height <= 0))
    return 'outside its window';
  const holdsNothing = ![...theirs.values()].some((one) => one.parent === element.ref && !whyUnseen(one, theirs));
  if (!element.box && holdsNothing) return 'no place, and nothing inside';
  const isOutside = (inner, index) =>
    line
      .slice(index + 1)
      .some(
        (outer) => inner.box && outer.box && scrolling.test(outer.role) && !intersect(rectOf(inner), rectOf(outer)),
      );
  return line.some(isOutside) ? 'scrolled out of sight' : undefined;
}

/** `differences` has a line for each element on which the two disagree, and `explained` counts by reason. */
export function compareTrees(views, listed, openMenu) {
  const theirs = new Map(listed.map((one) => [one.ref, one]));
  const ours = new Map(views.flatMap(({ nodes }) => nodes).map((node) => [node.ref, node]));
  const tally = { agreed: 0, explained: {}, differences: [] };
  const differ = (reason, what) => {
    if (reason) tally.explained[reason] = (tally.explained[reason] ?? 0) + 1;
    else tally.differences.push(what);
  };
  // Qt 6 gives a cell a new address each time that it is asked for.
  const matched = new Set();
  const strays = [...ours.values()].filter(({ ref }) => !theirs.has(ref));
  const twinOf = ({ parent, name }) =>
    strays.find((node) => !matched.has(node) && node.parent?.ref === parent && node.facts.name === name);
  for (const element of theirs.values()) {
    const node = ours.get(element.ref) ?? (whyUnseen(element, theirs) ? undefined : twinOf(element));
    matched.add(node);
    const what = `${element.role} "${element.name}"`;
    if (!node) differ(whyUnseen(element, theirs), `only libatspi: ${what} at ${element.box}`);
    else if (node.facts.name === element.name) tally.agreed += 1;
    else differ(undefined, `${what} is called "${node.facts.name}"`);
  }
  const isInLongList = ({ parent }) => parent !== undefined && (theirs.get(parent.ref)?.isLong || isInLongList(parent));
  const rootOf = (node) => (node.parent ? rootOf(node.parent) : node);
  for (const node of ours.values()) {
    if (matched.has(node) || isInLongList(node)) continue;
    const isInOpenMenu = node.parent?.facts.role?.portable === 'menu' && node.parent.facts.name === openMenu;
    const unlisted = theirs.has(rootOf(node).ref) ? undefined : 'in a popup that the app does not list';
    const reason = isInOpenMenu ? 'in the open menu, and not marked as showing' : unlisted;
    differ(reason, `only apprig: ${node.facts.role?.native} "${node.facts.name}"`);
  }
  return tally;
}

/** A named control that shows must have its click point on something drawn. Gives the number tried, and the misses. */
export async function checkPoints({ accessibility, windows }, views) {
  const onScreen = await windows.list();
  const pictures = new Map();
  for (const window of onScreen) pictures.set(window, await windows.capture(window));
  const controls = views.flatMap(({ window, nodes }) =>
    nodes
      .filter(({ facts }) => facts.name && drawnControls.includes(facts.role?.portable))
      .map((node) => ({ window, node })),
  );
  const misses = [];
  let points = 0;
  for (const { window, node } of controls) {
    // One that apprig refuses to click gets no wrong click.
    const point = await accessibility.pointAt(node.ref, window).catch(() => undefined);
    const box = point && (await accessibility.boundsOf(node.ref, window));
    const under = point && onScreen.findLast(({ id, bounds }) => point.windows.includes(id) && holds(bounds, point));
    if (!box || box.width < 4 || box.height < 4) continue;
    points += 1;
    const around = moved(box, { x: point.x - centreOf(box).x, y: point.y - centreOf(box).y });
    const part = under && inflate(moved(around, { x: -under.bounds.x, y: -under.bounds.y }), 0);
    if (!part || isFlat(pictures.get(under), part))
      misses.push(`${node.facts.role.native} "${node.facts.name}" at ${point.x}, ${point.y}`);
  }
  return { points, misses };
}
