import { briefly } from '../base/deadline.js';
import type { ScriptMessage } from '../model/script.js';

/** Holds what a script has said until the rig is ready for it. */
export class ScriptInbox {
  private readonly messages: ScriptMessage[] = [];
  private wake = (): void => {};

  constructor(private readonly signal: AbortSignal) {}

  readonly add = (message: ScriptMessage): void => {
    this.messages.push(message);
    this.wake();
  };

  /** Gives the next message and leaves it here. Gives nothing if none comes within the limit. */
  async peek(limit: number): Promise<ScriptMessage | undefined> {
    this.signal.throwIfAborted();
    if (this.messages.length > 0) return this.messages[0];
    const arrival = new Promise<void>((resolve) => {
      this.wake = resolve;
    });
    await briefly(limit, this.signal, () => arrival);
    return this.messages[0];
  }

  drop(): void {
    this.messages.shift();
  }
}
