import type { ElementRef } from '../../../rig/model/elements.js';
import type { Pointer } from './bindings.js';
import type { Foundation } from './foundation.js';

/** What a walk has learned of an element. */
interface Notes {
  role?: string;
  /** The header behind which a table's rows scroll. */
  header?: ElementRef;
}

interface Held {
  notes: Notes;
  element: Pointer;
  hash: number | bigint;
  /** The container through which a walk reached it. */
  parent?: ElementRef;
}

/** The elements that outlive a request. One element has many addresses, so they are told apart by `CFEqual`. */
export class Handles {
  private readonly held = new Map<ElementRef, Held>();
  private readonly byHash = new Map<number | bigint, Set<ElementRef>>();
  private serial = 0;

  constructor(private readonly cf: Foundation) {}

  get(ref: ElementRef): Pointer | undefined {
    return this.held.get(ref)?.element;
  }

  notesOn(ref: ElementRef | undefined): Notes {
    return (ref === undefined ? undefined : this.held.get(ref)?.notes) ?? {};
  }

  keep(element: Pointer, parent?: ElementRef): ElementRef {
    const hash = this.cf.c.CFHash(element);
    const alike = this.byHash.get(hash) ?? new Set();
    const known = [...alike].find((other) => this.cf.equal(this.get(other), element));
    const ref = known ?? `element-${++this.serial}`;
    if (!known) this.cf.c.CFRetain(element);
    const before = this.held.get(ref);
    const notes = before?.notes ?? {};
    this.held.set(ref, { element: before?.element ?? element, hash, parent: parent ?? before?.parent, notes });
    this.byHash.set(hash, alike.add(ref));
    return ref;
  }

  /** An element and its containers, nearest first. */
  chainOf(ref: ElementRef): ElementRef[] {
    const chain = new Set([ref]);
    for (const link of chain) chain.add(this.held.get(link)?.parent ?? link);
    return [...chain];
  }

  keepOnly(refs: readonly ElementRef[]): void {
    const chains = refs.flatMap((ref) => this.chainOf(ref));
    const wanted = new Set(chains.flatMap((ref) => [ref, this.notesOn(ref).header]));
    for (const [ref, { element, hash }] of this.held) {
      if (wanted.has(ref)) continue;
      this.cf.c.CFRelease(element);
      this.held.delete(ref);
      this.byHash.get(hash)?.delete(ref);
      if (this.byHash.get(hash)?.size === 0) this.byHash.delete(hash);
    }
  }
}
