import { Deadline, inTime } from '../base/deadline.js';
import { messageOf } from '../base/fault.js';
import { redact } from '../base/redact.js';
import { count, quote } from '../base/words.js';
import { ancestorsOf, roleOf, type TreeNode } from '../model/elements.js';
import type { TracedWindow } from '../model/trace.js';
import type { AppWindow } from '../model/windows.js';
import type { Accessibility } from '../ports/accessibility.js';
import { describedFacts, tellingStates } from '../ui/describe.js';
import { inFlow, publicSelectorsAmong } from '../ui/selector-text.js';
import { isTelling, walkWindow } from '../ui/tree.js';

const mostElements = 1000;
const mostWindows = 10;
/** An app that hangs must not hold its own failure up for the whole of `walkLimit`. */
const answerLimit = 500;
const walkLimit = 3000;

function elementsOf(nodes: readonly TreeNode[], room: number): TracedWindow['elements'] {
  const selectorOf = publicSelectorsAmong(nodes);
  return nodes
    .filter(isTelling)
    .slice(0, room)
    .map((node) => {
      const { name, id, value, role } = node.facts;
      const selector = selectorOf(node);
      const isSecret = roleOf(node) === 'password' || role?.masking === 'always';
      const texts = {
        name: !selector.name && name,
        id: !selector.id && id,
        value: !isSecret && value !== name && value,
      };
      const details = Object.entries(texts).flatMap(([key, text]) => (text ? [`${key}: ${quote(text)}`] : []));
      return {
        depth: ancestorsOf(node).filter(isTelling).length,
        selector: inFlow(selector),
        details: [...details, ...tellingStates(node.facts)].join(', '),
      };
    });
}

async function nodesOf(accessibility: Accessibility, window: AppWindow, deadline: Deadline): Promise<TreeNode[]> {
  const answer = accessibility.rootOf(window).then(async (top) => top && accessibility.read(top, ['name']));
  await inTime(answerLimit, 'The app did not answer', answer);
  return walkWindow(accessibility, window, describedFacts, { signal: deadline.signal, marksChanging: true });
}

/** The showing elements of the app's windows, front window first. */
export function treesOf(accessibility: Accessibility, windows: readonly AppWindow[]): Promise<TracedWindow[]> {
  return Deadline.within(walkLimit, undefined, async (deadline) => {
    const read = await Promise.all(
      windows
        .toReversed()
        .slice(0, mostWindows)
        .map(async (window) => ({
          title: redact(window.title),
          nodes: await deadline
            .race(nodesOf(accessibility, window, deadline), { unmet: 'The tree was not read' })
            .catch(messageOf),
        })),
    );
    let room = mostElements;
    return read.map(({ title, nodes }) => {
      if (typeof nodes === 'string') return { title, elements: [], why: nodes };
      const elements = elementsOf(nodes, room);
      room -= elements.length;
      const rest = nodes.filter(isTelling).length - elements.length;
      return { title, elements, why: rest > 0 ? `A trace has no room for ${count(rest, 'more element')}.` : undefined };
    });
  });
}
