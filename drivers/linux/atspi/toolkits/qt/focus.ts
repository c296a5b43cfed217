import type { ElementRef } from '../../../../../rig/model/elements.js';
import type { Calls } from '../../calls.js';
import type { Containers } from '../../containers.js';
import { isRole, type RoleName } from '../../roles.js';
import type { Events } from './events.js';

/** A view announces its current item whether or not it has the focus. */
const items: RoleName[] = ['tableCell', 'listItem', 'treeItem', 'pageTab', 'menuItem'];
/** These hold no widget, so the focus is not inside them. */
const leaves: RoleName[] = ['pushButton', 'toggleButton', 'checkBox', 'radioButton', 'label', ...items];

/** To Qt, a widget whose focus proxy has the focus is focused too, and so is the current item of every view. */
export class Focus {
  /** The first widget takes the focus before the rig knows that the app is one of Qt, and listens. */
  private first?: Promise<ElementRef[]>;

  constructor(
    private readonly calls: Calls,
    private readonly containers: Containers,
    private readonly events: Events,
  ) {}

  /** Whether the keys go to another widget than this element, which says that it has the focus. */
  async isElsewhere(ref: ElementRef): Promise<boolean> {
    const role = await this.containers.roleOf(ref);
    // A menu takes the keys without taking the focus.
    if (!isRole(role, ...leaves) || isRole(role, 'menuItem')) return false;
    const chain = [ref, ...this.containers.ancestorsOf(ref)];
    const last = await this.lastFocusedWidget();
    const holders = last === undefined ? await this.firstFocusedWidgets(chain.at(-1) ?? ref) : [last];
    if (holders[0] === undefined || holders.some((holder) => chain.includes(holder))) return false;
    return (await this.calls.states(holders[0]))?.('focused') === true;
  }

  private async lastFocusedWidget(): Promise<ElementRef | undefined> {
    for (const ref of [...this.events.focused].reverse())
      if (!isRole(await this.containers.roleOf(ref), ...items)) return ref;
    return undefined;
  }

  /** A button may have a field or a view as its proxy, and hardly the other way round. */
  private async firstFocusedWidgets(window: ElementRef): Promise<ElementRef[]> {
    this.first ??= this.innermostFocused(window).then(async (claims) => {
      const roles = await Promise.all(claims.map((ref) => this.containers.roleOf(ref)));
      return claims.filter((_, index) => !isRole(roles[index], ...leaves));
    });
    return this.first.catch((error: unknown) => {
      this.first = undefined;
      throw error;
    });
  }

  private async innermostFocused(ref: ElementRef): Promise<ElementRef[]> {
    const has = await this.calls.states(ref);
    if (!has?.('showing')) return [];
    const children = has('managesDescendants') ? [] : ((await this.calls.children(ref)) ?? []);
    const inner = (await Promise.all(children.map((child) => this.innermostFocused(child)))).flat();
    return inner.length === 0 && has('focused') ? [ref] : inner;
  }
}
