import type { ElementFacts, ElementRef, Fact } from '../../../rig/model/elements.js';
import type { Outline } from '../../../rig/ui/join.js';
import { type Attributes, succeeded } from './attributes.js';
import type { Pointer } from './bindings.js';
import { constants } from './constants.js';
import type { Foundation, Maybe } from './foundation.js';
import type { Handles } from './handles.js';
import { portableRole } from './roles.js';

export interface Surface extends Outline {
  ref: ElementRef;
  isMenu: boolean;
}

const naming = ['Title', 'Description', 'TitleUIElement', 'PlaceholderValue', 'Value'] as const;
const windowButtons = /^AX(Close|Minimize|Zoom|FullScreen|Toolbar)Button$/;

const attributesFor = {
  role: ['Subrole'],
  name: naming,
  label: naming,
  id: ['Identifier'],
  value: ['Value'],
  showing: [],
  outOfSight: [],
  reachable: [],
  focused: ['Focused'],
  editable: [],
  enabled: ['Enabled'],
  checked: ['Value'],
} as const satisfies Record<Fact, readonly string[]>;

const editableRoles = ['AXTextField', 'AXTextArea', 'AXComboBox'];
const surfaceRoles = ['AXWindow', 'AXSheet', 'AXPopover', 'AXMenu'];

/** An app's accessibility tree, as the facts that the rig asks for. */
export class Elements {
  private readonly cf: Foundation;
  private readonly awakened = new Set<number>();

  constructor(
    private readonly ax: Attributes,
    private readonly handles: Handles,
  ) {
    this.cf = ax.cf;
  }

  children(ref: ElementRef): ElementRef[] {
    return this.ax.children(this.handles.get(ref)).map((child) => this.handles.keep(child, ref));
  }

  read(ref: ElementRef, wanted: readonly Fact[]): ElementFacts | undefined {
    const { cf, ax } = this;
    const element = this.handles.get(ref);
    const values = ax.read(element, ['Role', ...new Set(wanted.flatMap((fact) => attributesFor[fact]))]);
    if (!element || !values) return undefined;
    const native = cf.text(values.Role) ?? 'AXUnknown';
    const value = cf.text(values.Value) ?? cf.number(values.Value)?.toString() ?? '';
    const name =
      cf.text(values.Title) ||
      cf.text(values.Description) ||
      (native === 'AXStaticText'
        ? value
        : cf.text(ax.one(values.TitleUIElement, 'Value')) || cf.text(values.PlaceholderValue));
    const subrole = cf.text(values.Subrole) ?? '';
    return {
      role: { native, portable: portableRole(native, subrole), isChrome: windowButtons.test(subrole) },
      name: name ?? '',
      label: name ?? '',
      id: cf.text(values.Identifier) ?? '',
      value,
      // macOS has no such state: what is hidden is left out of the tree.
      showing: true,
      outOfSight: false,
      reachable: wanted.includes('reachable') && this.isReachable(ref),
      focused: cf.number(values.Focused) === 1,
      editable: wanted.includes('editable') && editableRoles.includes(native) && this.takesValue(element),
      enabled: cf.number(values.Enabled) !== 0,
      checked: (native === 'AXCheckBox' || native === 'AXRadioButton') && value === '1',
    };
  }

  /** All that may be a window on screen. No single attribute lists them all, and some hang under their owner. */
  surfaces(pid: number): Surface[] {
    const { cf, ax } = this;
    const application = this.awaken(pid);
    const top = ax.read(application, ['Windows', 'Children', 'FocusedWindow', 'ExtrasMenuBar']);
    const queue: Maybe[] = [...cf.items(top?.Windows), ...cf.items(top?.Children), top?.FocusedWindow];
    queue.push(...ax.children(top?.ExtrasMenuBar).flatMap((item) => ax.children(item)));
    const found = new Map<ElementRef, Surface>();
    for (const element of queue) {
      const values = ax.read(element, ['Role', 'Title', 'Position', 'Size', 'Children']);
      const [role = '', bounds] = [cf.text(values?.Role), values && ax.frame(values)];
      if (!element || !values || !bounds || !surfaceRoles.includes(role)) continue;
      const ref = this.handles.keep(element);
      if (!found.has(ref) && role !== 'AXMenu') queue.push(...cf.items(values.Children));
      found.set(ref, { ref, title: cf.text(values.Title) ?? '', bounds, isMenu: role === 'AXMenu' });
    }
    return [...found.values()];
  }

  menuBar(pid: number): ElementRef | undefined {
    const bar = this.ax.one(this.awaken(pid), 'MenuBar');
    return this.cf.is('AXUIElement', bar) ? this.handles.keep(bar) : undefined;
  }

  statusItems(pid: number): ElementRef[] {
    return this.ax
      .children(this.ax.one(this.ax.application(pid), 'ExtrasMenuBar'))
      .map((item) => this.handles.keep(item));
  }

  /** Electron builds its tree only when asked to. Other apps refuse the attribute, which does no harm. */
  private awaken(pid: number): Maybe {
    const application = this.ax.application(pid);
    if (!this.awakened.has(pid)) succeeded(this.ax.write(application, constants.AXManualAccessibility));
    this.awakened.add(pid);
    return application;
  }

  /** A hidden view's element goes on answering, so its containers are asked whether they still list it. */
  private isReachable(ref: ElementRef): boolean {
    const chain = this.handles.chainOf(ref).map((link) => this.handles.get(link));
    return chain
      .slice(1)
      .every((parent, index) => this.ax.children(parent).some((child) => this.cf.equal(child, chain[index])));
  }

  private takesValue(element: Pointer): boolean {
    const settable = Buffer.alloc(1);
    const code = this.cf.c.AXUIElementIsAttributeSettable(
      element,
      this.cf.string(constants.kAXValueAttribute),
      settable,
    );
    return succeeded(code) && settable[0] !== 0;
  }
}
