import { now } from '../../rig/base/deadline.js';
import { failed, Unanswered } from '../../rig/base/fault.js';
import { quote } from '../../rig/base/words.js';
import type { ElementFacts, ElementRef, Fact } from '../../rig/model/elements.js';
import type { Rect, Size } from '../../rig/model/geometry.js';
import { type Chord, parseChord } from '../../rig/model/keys.js';
import type { AppWindow } from '../../rig/model/windows.js';
import type { Driver, PostedAt } from '../../rig/ports/driver.js';
import { walk } from '../../rig/ui/tree.js';
import { aimAt, boundsIn } from './atspi/aim.js';
import type { Elements } from './atspi/elements.js';
import type { Roots } from './atspi/roots.js';
import { captureWindow } from './x11/capture.js';
import type { Connection } from './x11/connection.js';
import { GuardedInput } from './x11/input.js';
import type { Keymap } from './x11/keymap.js';
import type { WindowTracker, XWindow } from './x11/windows.js';

/** Windows and input through X11, elements through AT-SPI. */
export class LinuxDriver implements Driver {
  readonly editingKeys = { selectAll: parseChord('Ctrl+A'), toEnd: parseChord('Ctrl+End') };
  private readonly input: GuardedInput;

  constructor(
    private readonly x: Connection,
    private readonly tracker: WindowTracker,
    private readonly keymap: Keymap,
    private readonly elements: Elements,
    private readonly roots: Roots,
  ) {
    this.input = new GuardedInput(x, tracker);
  }

  async windows(): Promise<AppWindow[]> {
    return (await this.tracker.windows()).filter(
      ({ bounds }) => bounds.x + bounds.width > 0 && bounds.y + bounds.height > 0,
    );
  }

  pause(milliseconds: number): Promise<void> {
    return this.tracker.pause(milliseconds);
  }

  async focusedWindow(): Promise<string | undefined> {
    const { focus } = await this.x.ask<{ focus: number }>((done) => this.x.client.GetInputFocus(done));
    return (await this.tracker.containing(focus))?.id;
  }

  async capture(window: AppWindow): Promise<Buffer> {
    return captureWindow(this.x, this.shown(window));
  }

  async rootOf(window: AppWindow): Promise<ElementRef | undefined> {
    return this.roots.of(window, await this.windows());
  }

  childrenOf(element: ElementRef): Promise<ElementRef[]> {
    return this.elements.children(element);
  }

  read<Wanted extends Fact>(
    element: ElementRef,
    facts: readonly Wanted[],
  ): Promise<Pick<ElementFacts, Wanted> | undefined> {
    return this.elements.read(element, facts);
  }

  boundsOf(element: ElementRef, window: AppWindow): Promise<Rect | undefined> {
    return boundsIn(this.elements, element, window);
  }

  async keepOnly(elements: ReadonlySet<ElementRef>): Promise<void> {
    this.elements.keepOnly(elements);
    this.roots.keepOnly(await this.windows());
  }

  async menusOf(window: AppWindow | undefined): Promise<ElementRef | undefined> {
    const root = window && (await this.rootOf(window));
    const nodes = root ? await walk(this, root, ['role'], ({ facts }) => facts.role?.portable !== 'menubar') : [];
    return nodes.find(({ facts }) => facts.role?.portable === 'menubar')?.ref;
  }

  async takeFocus(window?: AppWindow): Promise<boolean> {
    await this.tracker.windows();
    // Each key checks for itself that the app has the focus.
    if (!window) return this.tracker.front() !== undefined;
    const wanted = this.shown(window);
    if (wanted.unmanaged) return true;
    const focused = await this.input.focused();
    if (focused !== undefined && (await this.tracker.containing(focused)) === wanted) return true;
    this.x.client.RaiseWindow(wanted.xid);
    this.tracker.focus(wanted);
    return false;
  }

  async focusElement(element: ElementRef, window: AppWindow): Promise<void> {
    // GTK 4 lets no client move the focus, so there it is done as a person would.
    if ((await this.elements.toolkitOf(element)).isGtk4) await this.click(element, window);
    else await this.elements.grabFocus(element);
  }

  press(...chords: Chord[]): Promise<PostedAt> {
    return this.input.keys(chords.map((chord) => this.keymap.forChord(chord)));
  }

  async type(text: string): Promise<{ postedAt: PostedAt; sent: number }> {
    const { strokes, length } = this.keymap.forText(text);
    return { postedAt: await this.input.keys(strokes), sent: length };
  }

  async click(element: ElementRef, window: AppWindow): Promise<PostedAt> {
    const { x, y, accepts } = await aimAt(this.elements, element, this.shown(window), await this.windows());
    return this.input.click(Math.floor(x), Math.floor(y), accepts);
  }

  async invoke(element: ElementRef): Promise<PostedAt> {
    if (!(await this.elements.hasAction(element)))
      throw failed('The element offers no accessibility action. Use "click".');
    const postedAt = now();
    this.elements.doAction(element);
    return postedAt;
  }

  /** By real clicks: an action that opens a modal dialog leaves a toolkit's accessibility stuck until it closes. */
  chooseMenu(element: ElementRef, window: AppWindow | undefined): Promise<PostedAt> {
    if (!window) throw failed('The app has no window to hold a menu bar.');
    return this.click(element, window);
  }

  async resize(window: AppWindow, { width, height }: Size): Promise<PostedAt> {
    const shown = this.shown(window);
    // A window manager would hold it to these.
    const { min, max } = await this.tracker.sizeLimits(shown);
    if (width < min.width || height < min.height)
      throw failed(`${quote(window.title)} must be at least ${min.width}×${min.height}.`);
    if (width > max.width || height > max.height)
      throw failed(`${quote(window.title)} must be at most ${max.width}×${max.height}.`);
    this.x.client.ResizeWindow(shown.xid, width, height);
    const postedAt = now();
    this.x.flush();
    return postedAt;
  }

  async sizeKnownToApp(window: AppWindow): Promise<Size> {
    const root = await this.rootOf(window);
    const box = root && (await this.elements.extents(root, 'window'));
    if (!box) throw new Unanswered(`The window ${quote(window.title)} offers no accessibility tree.`, 'blocked');
    return { width: box.width, height: box.height };
  }

  private shown({ id, title }: AppWindow): XWindow {
    const window = this.tracker.byId(id);
    if (!window) throw failed(`The window ${quote(title)} closed unexpectedly.`);
    return window;
  }
}
