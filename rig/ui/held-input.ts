import { failed } from '../base/fault.js';
import type { Chord } from '../model/keys.js';
import type { Grip, HeldKey, PointerTarget } from '../ports/input.js';

const idOf = ({ modifiers, key }: Chord): string => JSON.stringify([modifiers.toSorted(), key]);

/** The keys and the button that steps have left down. */
export class HeldInput {
  /** `at` is where the pointer is now. */
  button?: { grip: Grip; at: PointerTarget };
  private readonly keys = new Map<string, HeldKey>();

  get isEmpty(): boolean {
    return !this.button && this.keys.size === 0;
  }

  requireUp(chord?: Chord): void {
    if (chord && this.keys.has(idOf(chord))) throw failed(`${chord.label} is down already. "keyUp" releases it.`);
    if (!chord && this.button) throw failed('A button of the pointer is down. "mouseUp" releases it.');
  }

  keyOf(chord: Chord): HeldKey {
    const key = this.keys.get(idOf(chord));
    if (!key) throw failed(`${chord.label} is not down. "keyDown" presses it, until the end of its cycle.`);
    return key;
  }

  /** The key that it gives forgets itself as it is released. */
  addKey(chord: Chord, { pressedAt, release }: HeldKey): HeldKey {
    const key = { pressedAt, release: () => release().finally(() => this.keys.delete(idOf(chord))) };
    this.keys.set(idOf(chord), key);
    return key;
  }

  /** The button comes up where it went down, so that nothing is dropped. */
  async releaseAll(): Promise<void> {
    const { button } = this;
    this.button = undefined;
    await button?.grip.cancel();
    for (const key of [...this.keys.values()].reverse()) await key.release();
  }
}
