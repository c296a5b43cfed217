import { Unanswerable, Unanswered } from '../../../rig/base/fault.js';
import { quote } from '../../../rig/base/words.js';
import type { ElementRef } from '../../../rig/model/elements.js';
import { joinWindow, type Likeness, type Outline, sameFrame, sameSize, sameTitle } from '../../../rig/model/join.js';
import type { AppWindow } from '../../../rig/model/windows.js';
import type { Calls } from './calls.js';
import { readFacts } from './facts.js';
import { childrenOf } from './listing.js';
import { type Scales, widestFrame } from './scales.js';
import { shared, type Toolkit } from './toolkit.js';
import { remedyFor, type Toolkits } from './toolkits/registry.js';

const isFrameOf: Likeness = ({ bounds: outer }, { bounds: inner }) => {
  const margin = outer.width - inner.width;
  return margin > 0 && margin <= 2 * widestFrame && margin === outer.height - inner.height;
};

// A toolkit may know no positions and leave its frame out of a size. An untitled window gets the program's name in X.
const likenesses: Likeness[] = [
  (a, b) => sameTitle(a, b) && sameFrame(a, b),
  (a, b) => sameTitle(a, b) && sameSize(a, b),
  (a, b) => sameTitle(a, b) && a.title !== '',
  sameFrame,
  sameSize,
  isFrameOf,
];

function refuseIfHopeless({ title, owner }: AppWindow): undefined {
  const remedy = remedyFor(owner.pid);
  if (remedy) throw new Unanswerable(`The window ${quote(title)} offers no accessibility tree. ${remedy}`);
}

/** Pairs the app's X windows with the tops of their accessibility trees. */
export class Roots {
  private readonly applications = new Map<number, ElementRef>();
  private readonly joined = new Map<string, ElementRef>();
  private readonly outlineOf = shared((ref) => this.readOutline(ref));

  constructor(
    private readonly calls: Calls,
    private readonly toolkits: Toolkits,
    private readonly scales: Scales,
  ) {}

  knows(pid: number): boolean {
    return this.applications.has(pid);
  }

  /** The toolkit of a process, once that has registered. */
  async toolkitOf(pid: number): Promise<Toolkit | undefined> {
    if (!this.applications.has(pid)) {
      for (const application of await this.calls.applications())
        if ((await this.calls.processOf(application)) === pid) this.applications.set(pid, application);
    }
    const application = this.applications.get(pid);
    return application === undefined ? undefined : this.toolkits.of(application);
  }

  async of(asked: AppWindow): Promise<ElementRef | undefined> {
    const { scales } = this;
    let onScreen = await scales.list();
    const listed = onScreen.find(({ id }) => id === asked.id);
    const known = this.joined.get(asked.id);
    if (known && (await readFacts(await this.toolkits.of(known), known, ['showing']))?.showing) {
      if (listed && !scales.isCertain(listed)) scales.measure(listed, await this.outlineOf(known));
      return known;
    }
    const toolkit = await this.toolkitOf(asked.owner.pid);
    if (!toolkit) return refuseIfHopeless(asked);
    if (!listed) return undefined;

    const rivals = (): AppWindow[] =>
      onScreen.filter(({ id, owner }) => owner.pid === asked.owner.pid && id !== asked.id);
    const taken = new Set(rivals().map(({ id }) => this.joined.get(id)));
    const unlisted = (await toolkit.unlistedWindows?.(listed.unmanaged)) ?? [];
    const listedTops = await childrenOf(toolkit, toolkit.identity.root).catch((error: unknown) => {
      // A process that runs its program anew registers under another name.
      this.applications.delete(asked.owner.pid);
      throw error;
    });
    const tops = new Set([...listedTops, ...unlisted]);
    const outlines = await Promise.all([...tops].filter((ref) => !taken.has(ref)).map((ref) => this.outlineOf(ref)));
    scales.measure(listed, outlines.flat());
    onScreen = await scales.list();
    const window = onScreen.find(({ id }) => id === asked.id) ?? listed;
    const unpaired = [window, ...rivals().filter(({ id }) => !this.joined.has(id))];
    const found = joinWindow(window, unpaired, outlines.flat(), window.transient ? [sameFrame] : likenesses);
    if (found === 'ambiguous') {
      throw new Unanswered(
        `The window ${quote(window.title)} cannot be told from another with the same title and bounds. Close or move one of them first.`,
        'blocked',
      );
    }
    if (!found || (await toolkit.isComplete?.(found.ref)) === false) return undefined;
    this.joined.set(window.id, found.ref);
    return found.ref;
  }

  /** Whether a window's tree starts at one of these. */
  startsAt({ id }: AppWindow, elements: readonly ElementRef[]): boolean {
    return elements.includes(this.joined.get(id) ?? '');
  }

  keepOnly(windows: readonly AppWindow[]): void {
    for (const id of this.joined.keys()) if (!windows.some((window) => window.id === id)) this.joined.delete(id);
  }

  private async readOutline(ref: ElementRef): Promise<(Outline & { ref: ElementRef })[]> {
    const toolkit = await this.toolkits.of(ref);
    const facts = await readFacts(toolkit, ref, ['name', 'showing']);
    const bounds = facts?.showing && (await toolkit.boxOf(ref));
    return facts && bounds ? [{ ref, title: facts.name, bounds }] : [];
  }
}
