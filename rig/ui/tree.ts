import { batchesOf } from '../base/batches.js';
import { now } from '../base/clock.js';
import { Unanswered } from '../base/fault.js';
import { pick } from '../base/pick.js';
import { quote } from '../base/words.js';
import { type ElementFacts, type ElementRef, type Fact, roleOf, type TreeNode } from '../model/elements.js';
import { type AppWindow, requirePublic } from '../model/windows.js';
import {
  type Accessibility,
  Gone,
  type ListingOptions,
  requireSearchable,
  Unreadable,
} from '../ports/accessibility.js';

const mostNearby = 1000;
const mostListings = 4;
/** From this many children on, the first of them tell how large the rest will be. */
const manyChildren = 1000;

export interface WalkOptions extends ListingOptions {
  /** Can keep the walk out of a branch. */
  descend?(node: TreeNode): boolean;
  /** Marks a container whose children keep being replaced. Otherwise such a one throws `Gone`. */
  marksChanging?: boolean;
  /** Says by its other facts whether an element's value is wanted. That may be a whole document, and costs the app most. */
  wantsValue?(facts: Partial<ElementFacts>): boolean;
}

/** An element with all that is under it. Undefined if it has gone. */
type Branch = TreeNode[] | undefined;

function noteUnreadable(node: TreeNode, parts: readonly (Fact | 'children')[], error: Unreadable): true {
  // Without its top, nothing of a window is known.
  if (!node.parent && (parts.includes('children') || parts.includes('showing'))) throw error;
  node.unreadable = { parts: [...(node.unreadable?.parts ?? []), ...parts], reason: error.message };
  return true;
}

class Walk {
  private readonly seen = new Set<ElementRef>();
  private readonly wanted: Fact[];
  private readonly signal: AbortSignal;
  private outOfSight = 0;

  constructor(
    private readonly accessibility: Accessibility,
    facts: readonly Fact[],
    private readonly options: WalkOptions & { signal: AbortSignal },
  ) {
    this.wanted = [...new Set<Fact>(['showing', ...(options.outOfSight ? (['outOfSight'] as const) : []), ...facts])];
    this.signal = options.signal;
  }

  async visit(ref: ElementRef, parent?: TreeNode): Promise<Branch> {
    this.signal.throwIfAborted();
    if (this.seen.has(ref)) return [];
    requireSearchable(this.seen.add(ref).size);
    const branch = await this.branchAt(ref, parent);
    if (!branch) this.seen.delete(ref);
    return branch;
  }

  private async branchAt(ref: ElementRef, parent?: TreeNode): Promise<Branch> {
    const { wantsValue } = this.options;
    const node: TreeNode = { ref, facts: {}, parent, readAt: 0 };
    if (!(await this.read(node, wantsValue ? this.wanted.filter((fact) => fact !== 'value') : this.wanted)))
      return undefined;
    if (node.facts.showing === false && !(node.facts.outOfSight && this.takesOutOfSight())) return [];
    if (wantsValue?.(node.facts) && !(await this.read(node, ['value'], true))) return undefined;
    node.readAt = now();
    const under = (this.options.descend?.(node) ?? true) ? await this.under(node) : [];
    return under && [node, ...under];
  }

  /** False if the element has gone. After an error, each fact is asked for alone. */
  private async read(node: TreeNode, wanted: readonly Fact[], adds = false): Promise<boolean> {
    try {
      const facts = await this.accessibility.read(node.ref, wanted);
      if (facts) Object.assign(node.facts, adds ? pick(facts, wanted) : facts);
      return facts !== undefined;
    } catch (error) {
      if (!(error instanceof Unreadable)) throw error;
      if (wanted.length === 1) return noteUnreadable(node, wanted, error);
      return (await Promise.all(wanted.map((fact) => this.read(node, [fact], true)))).every(Boolean);
    }
  }

  private takesOutOfSight(): boolean {
    const { outOfSight } = this.options;
    return outOfSight === 'all' || (outOfSight === 'nearby' && ++this.outOfSight <= mostNearby);
  }

  /** A child that has gone may have been replaced, so its container is listed again until nothing new has gone. */
  private async under(node: TreeNode): Promise<Branch> {
    const branches = new Map<ElementRef, Branch>();
    for (let listing = 0; listing < mostListings; listing += 1) {
      const children = await this.childrenOf(node);
      if (!children) return this.forget([...branches.values()]);
      const listed = new Set(children);
      const wereGone = new Set(children.filter((child) => branches.has(child) && !branches.get(child)));
      for (const [child, branch] of branches) {
        if (branch && listed.has(child)) continue;
        this.forget([branch]);
        branches.delete(child);
      }
      const fresh = [...listed].filter((child) => !branches.has(child));
      await this.visitEach(fresh, node, branches);
      // Some toolkits go on listing a child that has gone.
      if (fresh.some((child) => !branches.get(child) && !wereGone.has(child))) continue;
      if (this.options.outOfSight === 'all' && (await this.accessibility.isPartial(node.ref, children)))
        node.isPartial = true;
      return [...listed].flatMap((child) => branches.get(child) ?? []);
    }
    if (!this.options.marksChanging) throw new Gone();
    node.isChanging = true;
    return [...branches.values()].flatMap((branch) => branch ?? []);
  }

  private async visitEach(children: ElementRef[], parent: TreeNode, into: Map<ElementRef, Branch>): Promise<void> {
    let [visited, found] = [0, 0];
    for (const batch of batchesOf(children)) {
      const branches = await Promise.all(batch.map((child) => this.visit(child, parent)));
      for (const [index, child] of batch.entries()) into.set(child, branches[index]);
      visited += batch.length;
      found += branches.reduce((sum, branch) => sum + (branch?.length ?? 0), 0);
      // What would end over the limit is refused now, not after a minute's work.
      if (children.length >= manyChildren) requireSearchable((found / visited) * children.length);
    }
  }

  private async childrenOf(node: TreeNode): Promise<ElementRef[] | undefined> {
    const { signal, options } = this;
    signal.throwIfAborted();
    try {
      return await this.accessibility.childrenOf(node.ref, { outOfSight: options.outOfSight, signal });
    } catch (error) {
      if (error instanceof Gone) return undefined;
      if (error instanceof Unreadable) return noteUnreadable(node, ['children'], error) && [];
      throw error;
    }
  }

  /** What left with a container may turn up again in the one that replaced it. */
  private forget(branches: readonly Branch[]): undefined {
    for (const branch of branches) for (const { ref } of branch ?? []) this.seen.delete(ref);
    return undefined;
  }
}

/** The showing elements under `root`, in tree order. With `outOfSight`, also those that only scrolling hides. */
export async function walk(
  accessibility: Accessibility,
  root: ElementRef,
  facts: readonly Fact[],
  options: WalkOptions = {},
): Promise<TreeNode[]> {
  options.signal?.throwIfAborted();
  // When one branch fails, the others stop asking too.
  const ending = new AbortController();
  const stop = (reason: unknown): void => ending.abort(reason);
  const follow = (): void => stop(options.signal?.reason);
  options.signal?.addEventListener('abort', follow);
  try {
    return (await new Walk(accessibility, facts, { ...options, signal: ending.signal }).visit(root)) ?? [];
  } catch (error) {
    stop(error);
    throw error;
  } finally {
    options.signal?.removeEventListener('abort', follow);
  }
}

/** Boxes that only lay others out would bury the rest. */
export function isTelling(node: TreeNode): boolean {
  const { name, genericName, value, description } = node.facts;
  const hasText = Boolean((name && !genericName) || value || description);
  return node.parent !== undefined && (hasText || (roleOf(node) ?? 'group') !== 'group');
}

/** The menu bar that serves a window, or the app while it has none. */
export async function menuBarOf(
  accessibility: Accessibility,
  window: AppWindow | undefined,
): Promise<ElementRef | undefined> {
  if (accessibility.globalMenu) return accessibility.globalMenu.barOf(window);
  const root = window && (await accessibility.rootOf(window));
  const isBar = (node: TreeNode): boolean => roleOf(node) === 'menubar';
  const nodes = root ? await walk(accessibility, root, ['role'], { descend: (node) => !isBar(node) }) : [];
  return nodes.find(isBar)?.ref;
}

/**
 * A window's showing elements. One that offers no tree cannot show that anything is absent.
 * A private one is refused, but to a caller that `onlyMatches` selectors and keeps no text.
 */
export async function walkWindow(
  accessibility: Accessibility,
  window: AppWindow,
  facts: readonly Fact[],
  options?: WalkOptions & { onlyMatches?: boolean },
): Promise<TreeNode[]> {
  if (!options?.onlyMatches) await requirePublic(window);
  const root = await accessibility.rootOf(window);
  const nodes = root === undefined ? [] : await walk(accessibility, root, facts, options);
  if (nodes.length > 0 || window.transient) return nodes;
  throw new Unanswered(`The window ${quote(window.title)} offers no accessibility tree.`, 'blocked');
}
