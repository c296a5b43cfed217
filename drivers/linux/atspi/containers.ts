import { getOrInsert } from '../../../rig/base/maps.js';
import type { ElementRef } from '../../../rig/model/elements.js';
import { type Calls, rootPath } from './calls.js';
import { isRole, type RoleName } from './roles.js';

export interface Container {
  role?: number;
  /** It shows only a part of what it holds. */
  scrolls: boolean;
  /** It has too many children to go through each time. */
  isLong: boolean;
  isFocusable: boolean;
}

export function keepOnlyIn(refs: ReadonlySet<ElementRef>, ...maps: Map<ElementRef, unknown>[]): void {
  for (const map of maps) for (const ref of map.keys()) if (!refs.has(ref)) map.delete(ref);
}

/** What is kept of a container for as long as each cycle lists it. */
export class WhileListed<T> {
  private current = new Map<ElementRef, T>();
  private previous = new Map<ElementRef, T>();

  constructor(private readonly create: () => T) {}

  of(ref: ElementRef): T {
    return getOrInsert(this.current, ref, () => this.previous.get(ref) ?? this.create());
  }

  dropUnused(): void {
    this.previous = this.current;
    this.current = new Map();
  }
}

/** What walks have learned of the containers that they went through. */
export class Containers {
  /** A child of each long list that was in view the last time. */
  readonly lastInView = new WhileListed<{ index?: number }>(() => ({}));

  private readonly parents = new Map<ElementRef, ElementRef>();
  private readonly roles = new Map<ElementRef, number>();
  private readonly known = new Map<ElementRef, Container>();

  constructor(private readonly calls: Calls) {}

  adopt(parent: ElementRef, children: readonly ElementRef[]): void {
    for (const child of children) this.parents.set(child, parent);
  }

  parentOf(ref: ElementRef): ElementRef | undefined {
    return this.parents.get(ref);
  }

  /** Nearest first. */
  ancestorsOf(ref: ElementRef): ElementRef[] {
    const chain = new Set([ref]);
    for (const link of chain) chain.add(this.parents.get(link) ?? link);
    return [...chain].slice(1).filter((link) => !link.endsWith(rootPath));
  }

  get(ref: ElementRef | undefined): Container | undefined {
    return ref === undefined ? undefined : this.known.get(ref);
  }

  set(ref: ElementRef, container: Container): void {
    this.known.set(ref, container);
    if (container.role !== undefined) this.roles.set(ref, container.role);
  }

  /** Whether this is a container with one of these roles. */
  is(ref: ElementRef | undefined, ...roles: RoleName[]): boolean {
    return isRole(this.get(ref)?.role, ...roles);
  }

  isInside(ref: ElementRef, ...roles: RoleName[]): boolean {
    return this.ancestorsOf(ref).some((ancestor) => this.is(ancestor, ...roles));
  }

  /** Those that can scroll an element out of sight, nearest first. What pops up is not cut off by what it hangs from. */
  scrollersOf(ref: ElementRef): ElementRef[] {
    const scrollers: ElementRef[] = [];
    for (const ancestor of this.ancestorsOf(ref)) {
      if (this.is(ancestor, 'menu', 'popupMenu', 'window')) break;
      if (this.get(ancestor)?.scrolls) scrollers.push(ancestor);
    }
    return scrollers;
  }

  isScrolled(ref: ElementRef): boolean {
    return this.scrollersOf(ref).length > 0;
  }

  async roleOf(ref: ElementRef): Promise<number | undefined> {
    const role = this.roles.get(ref) ?? (await this.calls.role(ref));
    if (role !== undefined) this.roles.set(ref, role);
    return role;
  }

  keepOnly(refs: ReadonlySet<ElementRef>): void {
    keepOnlyIn(refs, this.parents, this.roles, this.known);
    this.lastInView.dropUnused();
  }
}
