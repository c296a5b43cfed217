import { getOrInsert } from '../../../../../rig/base/maps.js';
import type { ElementRef } from '../../../../../rig/model/elements.js';
import { type Bus, registryName } from '../../bus.js';
import { refOf } from '../../calls.js';

/** Qt announces a window after all that it holds. */
const mostKept = 32;

/** What Qt tells only by an event: a context menu, which is not in its tree, and which widget took the focus. */
export class Events {
  /** The elements that were shown last and have not been hidden. */
  readonly shown = new Set<ElementRef>();
  /** The elements that took the focus, latest last. */
  readonly focused = new Set<ElementRef>();
  private listening?: Promise<void>;

  constructor(private readonly bus: Bus) {}

  /** Only for Qt: once anybody listens, GTK 3 keeps a copy of its whole tree. */
  listen(): Promise<void> {
    this.listening ??= this.subscribe();
    return this.listening;
  }

  private async subscribe(): Promise<void> {
    await Promise.all([this.follow('showing', this.shown, true), this.follow('focused', this.focused, false)]);
    // This makes Qt send every change of state.
    await this.bus.call({
      destination: registryName,
      path: '/org/a11y/atspi/registry',
      interface: registryName,
      member: 'RegisterEvent',
      signature: 's',
      body: ['object:state-changed:showing'],
    });
  }

  private follow(detail: string, refs: Set<ElementRef>, heedsLoss: boolean): Promise<void> {
    const event = { interface: 'org.a11y.atspi.Event.Object', member: 'StateChanged', detail };
    return this.bus.onSignal(event, ({ sender, path, body: [, isGained] }) => {
      const ref = refOf(sender, path);
      if (isGained || heedsLoss) refs.delete(ref);
      if (isGained) refs.add(ref);
      for (const oldest of refs) if (refs.size > mostKept) refs.delete(oldest);
    });
  }
}

const byBus = new WeakMap<Bus, Events>();

/** One subscription serves all of an app's processes. */
export const eventsOn = (bus: Bus): Events => getOrInsert(byBus, bus, () => new Events(bus));
