import { quote } from '../../../rig/base/words.js';
import type { ElementFacts, ElementRef, Fact } from '../../../rig/model/elements.js';
import { intersect, isEmpty, type Point } from '../../../rig/model/geometry.js';
import type { Outline } from '../../../rig/model/join.js';
import { type Attributes, found, succeeded } from './attributes.js';
import type { Pointer } from './bindings.js';
import { constants } from './constants.js';
import type { Foundation, Maybe } from './foundation.js';
import type { Handles } from './handles.js';
import { surfaceAt } from './hit-test.js';
import { filePanelId, isDialog, pageAlert, roleFrom, surfaceRoles } from './roles.js';
import type { Scrolling } from './scrolling.js';
import { isChecked, isExpanded, isSelected } from './states.js';

export interface Surface extends Outline {
  ref: ElementRef;
  /** A menu or a tooltip. */
  isPopup: boolean;
  isBare: boolean;
  /** An Open or Save panel, or a sheet on one. */
  isFilePanel: boolean;
}

const naming = ['Title', 'Description', 'TitleUIElement', 'PlaceholderValue', 'Value'] as const;

const attributesFor = {
  role: ['Subrole'],
  name: naming,
  label: naming,
  id: ['Identifier'],
  description: ['Help'],
  value: ['Value'],
  selection: ['Value', 'SelectedTextRange'],
  number: ['Value'],
  min: ['MinValue'],
  max: ['MaxValue'],
  showing: [],
  outOfSight: [],
  reachable: [],
  focused: ['Focused'],
  editable: [],
  enabled: ['Enabled'],
  checked: ['Value', 'Subrole'],
  selected: ['Value', 'Subrole'],
  expanded: ['Value'],
} as const satisfies Record<Fact, readonly string[]>;

const mostAroundPage = 500;
const rowParts = ['AXCell', 'AXStaticText', 'AXTextField'];
const editableRoles = ['AXTextField', 'AXTextArea', 'AXComboBox'];

/** An app's accessibility tree, as the facts that the rig asks for. */
export class Elements {
  /** What is set on an app before its tree is first read. One that does not know an attribute refuses it. */
  readonly switches = new Set<string>([constants.AXManualAccessibility]);
  private readonly cf: Foundation;
  private readonly awakened = new Set<number>();

  constructor(
    private readonly ax: Attributes,
    private readonly handles: Handles,
    private readonly scrolling: Scrolling,
  ) {
    this.cf = ax.cf;
  }

  read(ref: ElementRef, wanted: readonly Fact[]): ElementFacts | undefined {
    const { cf, ax } = this;
    const element = this.handles.get(ref);
    const needsPlace =
      (wanted.includes('showing') || wanted.includes('outOfSight')) && this.scrolling.areasOf(ref).length > 0;
    const place = needsPlace ? (['Position', 'Size'] as const) : [];
    const values = ax.read(element, ['Role', ...place, ...new Set(wanted.flatMap((fact) => attributesFor[fact]))]);
    if (!element || !values) return undefined;
    const native = cf.text(values.Role) ?? 'AXUnknown';
    this.handles.notesOn(ref).role = native;
    const frame = needsPlace ? ax.frame(values) : undefined;
    // A group without a size may hold what has one.
    const view = frame && !isEmpty(frame) ? this.scrolling.viewOf(ref) : undefined;
    const outOfSight = frame !== undefined && view !== undefined && !intersect(frame, view);
    const value = cf.text(values.Value) ?? cf.number(values.Value)?.toString() ?? '';
    const name =
      cf.text(values.Title) ||
      cf.text(values.Description) ||
      (native === 'AXStaticText' ? value : ax.text(values.TitleUIElement, 'Value') || cf.text(values.PlaceholderValue));
    const subrole = cf.text(values.Subrole) ?? '';
    const row = rowParts.includes(native) ? this.rowOf(ref) : undefined;
    const { location = 0, length = 0 } = ax.range(values.SelectedTextRange) ?? {};
    const stateful = { element, role: native, subrole, value, row };
    return {
      role: wanted.includes('role') ? this.roleOf(ref, element, native, subrole) : roleFrom({ native }, () => []),
      name: name ?? '',
      label: name ?? '',
      id: cf.text(values.Identifier) ?? '',
      description: cf.text(values.Help) ?? '',
      value,
      selection: value.slice(location, location + length),
      number: cf.number(values.Value),
      min: cf.number(values.MinValue),
      max: cf.number(values.MaxValue),
      // macOS has no such state: what is hidden is left out of the tree.
      showing: !outOfSight,
      outOfSight,
      reachable: wanted.includes('reachable') && this.isReachable(ref),
      focused: cf.number(values.Focused) === 1,
      editable: wanted.includes('editable') && editableRoles.includes(native) && this.takesValue(element),
      enabled: cf.number(values.Enabled) !== 0,
      checked: wanted.includes('checked') ? isChecked(ax, stateful) : undefined,
      selected: wanted.includes('selected') ? isSelected(ax, stateful) : undefined,
      expanded: wanted.includes('expanded') ? isExpanded(ax, stateful) : undefined,
    };
  }

  /** As a message names it. */
  describe(element: Maybe): string {
    const facts = element ? this.read(this.handles.keep(element), ['role', 'name']) : undefined;
    if (!facts) return 'another element';
    const role = facts.role.portable ?? facts.role.native;
    return facts.name ? `the ${role} ${quote(facts.name)}` : `an unnamed ${role}`;
  }

  /**
   * All that may be a window on screen. No single attribute lists them all, and some hang under their owner.
   * A menu that pops up hangs from any view, which may not even list it, so it is looked for at `menuAt`.
   */
  surfaces(pid: number, menuAt?: Point): Surface[] {
    const { cf, ax } = this;
    const application = this.awaken(pid);
    const top = ax.read(application, ['Windows', 'Children', 'FocusedWindow', 'ExtrasMenuBar']);
    const queue: Maybe[] = [...cf.items(top?.Windows), ...cf.items(top?.Children), top?.FocusedWindow];
    queue.push(...ax.children(top?.ExtrasMenuBar).flatMap((item) => ax.children(item)));
    if (menuAt) queue.push(surfaceAt(ax, pid, menuAt));
    const surfaces = new Map<ElementRef, Surface>();
    const inFilePanel = new Set<Maybe>();
    for (const element of queue) {
      const role = ax.text(element, 'Role');
      // Only a surface is asked for more: any other element may be a huge table.
      const surface =
        surfaceRoles.includes(role) && ax.read(element, ['Title', 'Identifier', 'Position', 'Size', 'Children']);
      const bounds = surface && ax.frame(surface);
      if (!element || !surface || !bounds) continue;
      const ref = this.handles.keep(element);
      const [children, isPopup] = [cf.items(surface.Children), role === 'AXMenu' || role === 'AXHelpTag'];
      const isFilePanel = inFilePanel.has(element) || filePanelId.test(cf.text(surface.Identifier) ?? '');
      if (!surfaces.has(ref) && !isPopup) queue.push(...children);
      if (isFilePanel) for (const child of children) inFilePanel.add(child);
      const title = cf.text(surface.Title) ?? '';
      surfaces.set(ref, { ref, title, bounds, isPopup, isBare: children.length === 0, isFilePanel });
    }
    return [...surfaces.values()];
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

  /** Whether a web page with something in it lies among the first elements of a window. */
  holdsPage(window: ElementRef): boolean {
    const queue: Maybe[] = [this.handles.get(window)];
    for (const [index, element] of queue.entries()) {
      if (index === mostAroundPage) break;
      const children = this.ax.children(element);
      if (children.length > 0 && this.ax.text(element, 'Role') === 'AXWebArea') return true;
      queue.push(...children);
    }
    return false;
  }

  private awaken(pid: number): Maybe {
    const application = this.ax.application(pid);
    if (!this.awakened.has(pid)) for (const name of this.switches) succeeded(this.ax.write(application, name));
    this.awakened.add(pid);
    return application;
  }

  private rowOf(ref: ElementRef): Maybe {
    const row = this.handles.chainOf(ref).find((link) => this.handles.notesOn(link).role === 'AXRow');
    return row ? this.handles.get(row) : undefined;
  }

  /** A hidden view's element goes on answering, so its containers are asked whether they still list it. */
  private isReachable(ref: ElementRef): boolean {
    const chain = this.handles.chainOf(ref);
    return chain.slice(1).every((parent, index) => this.scrolling.lists(parent, chain[index] ?? ref));
  }

  private roleOf(ref: ElementRef, element: Pointer, native: string, subrole: string): ElementFacts['role'] {
    const { ax } = this;
    const source: Record<string, string> = { subrole };
    if (isDialog(native, subrole)) source.description = ax.text(element, 'Description');
    const isPage = (link: ElementRef): boolean => this.handles.notesOn(link).role === 'AXWebArea';
    if (subrole === pageAlert && this.handles.chainOf(ref).some(isPage)) source.within = 'AXWebArea';
    const childIds = (): string[] => ax.children(element).map((child) => ax.text(child, 'Identifier'));
    return roleFrom({ native, source }, childIds);
  }

  private takesValue(element: Pointer): boolean {
    const settable = Buffer.alloc(1);
    const value = this.cf.string(constants.kAXValueAttribute);
    return found(this.cf.c.AXUIElementIsAttributeSettable(element, value, settable)) && settable[0] !== 0;
  }
}
