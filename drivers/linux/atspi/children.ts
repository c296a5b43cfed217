import { mapInBatches } from '../../../rig/base/batches.js';
import { Unanswered } from '../../../rig/base/fault.js';
import type { ElementRef } from '../../../rig/model/elements.js';
import { Gone, requireSearchable } from '../../../rig/ports/accessibility.js';
import type { Calls } from './calls.js';
import type { Containers } from './containers.js';
import type { Toolkit } from './toolkit.js';

interface Known {
  whole?: ElementRef[];
  some: Map<number, ElementRef>;
  /** A child that was in view the last time. */
  inView?: number;
  used: boolean;
}

const mostKept = 1000;

/** Gets children. GTK 3 holds on to memory for each element that it hands out, so there a known one is verified instead. */
export class Children {
  sparesApp = false;

  private readonly known = new Map<ElementRef, Known>();

  constructor(
    private readonly calls: Calls,
    private readonly containers: Containers,
  ) {}

  async all(ref: ElementRef, count: number, { isGtk3 }: Toolkit, signal?: AbortSignal): Promise<ElementRef[]> {
    requireSearchable(count);
    const kept = isGtk3 && count <= mostKept ? this.of(ref) : undefined;
    const isSame = kept?.whole?.length === count && (await this.areInPlace(kept.whole, ref, signal));
    const refs = isSame ? kept.whole : await this.calls.children(ref);
    // A container of GTK 3 that was destroyed a moment ago still answers, with no children.
    if (!refs?.length && !(await this.calls.exists(ref))) throw new Gone();
    if (!refs) throw new Unanswered('The app does not list the children of one of its elements.', 'blocked');
    if (kept) kept.whole = refs;
    for (const child of refs) this.containers.adopt(ref, child);
    return refs;
  }

  async at(ref: ElementRef, index: number, { isGtk3 }: Toolkit): Promise<ElementRef | undefined> {
    const kept = isGtk3 ? this.of(ref).some : undefined;
    const known = kept?.get(index);
    const isSame = known !== undefined && (await this.isAt(known, ref, index));
    const child = isSame ? known : await this.calls.childAt(ref, index);
    if (!child) return undefined;
    if (kept && kept.size >= mostKept) kept.clear();
    kept?.set(index, child);
    this.containers.adopt(ref, child);
    return child;
  }

  /** What is kept of a container for as long as each cycle lists it. */
  of(ref: ElementRef): Known {
    const known = this.known.get(ref) ?? { some: new Map(), used: true };
    this.known.set(ref, known);
    known.used = true;
    return known;
  }

  dropUnused(): void {
    for (const [ref, known] of this.known) {
      if (!known.used) this.known.delete(ref);
      known.used = false;
    }
  }

  private async areInPlace(
    children: readonly ElementRef[],
    parent: ElementRef,
    signal?: AbortSignal,
  ): Promise<boolean> {
    const verdicts = await mapInBatches(
      [...children.entries()],
      ([index, child]) => this.isAt(child, parent, index),
      signal,
    );
    return verdicts.every(Boolean);
  }

  /** A child that has moved to another container may have the same index there. Its parent is handed out too, though. */
  private async isAt(child: ElementRef, parent: ElementRef, index: number): Promise<boolean> {
    const place = await Promise.all([
      this.sparesApp ? parent : this.calls.parent(child),
      this.calls.indexInParent(child),
    ]);
    return place[0] === parent && place[1] === index;
  }
}
