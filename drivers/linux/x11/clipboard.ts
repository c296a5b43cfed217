import x11, { type Transfer, type XEvent } from 'x11';
import { Wakeup } from '../../../rig/base/wakeup.js';
import type { Clipboard } from '../../../rig/ports/clipboard.js';
import { type AtomName, type Connection, newHiddenWindow } from './connection.js';

const modes = { replace: 0, append: 2 };
/** What one request can carry. */
const partSize = 200_000;
const everything = 2 ** 28;
const newValue = 0;
const encodings = { UTF8_STRING: 'utf8', STRING: 'latin1' } as const;

/** The CLIPBOARD selection of the rig's own display (ICCCM 2). */
export class XClipboard implements Clipboard {
  private readonly window: number;
  private readonly wakeup = new Wakeup();
  private text = '';
  /** Since the last request: what its answer named, and how often the property has been written. */
  private answer?: number;
  private writes = 0;

  constructor(private readonly x: Connection) {
    this.window = newHiddenWindow(x);
    x.client.ChangeWindowAttributes(this.window, { eventMask: x11.eventMask.PropertyChange });
    x.client.on('event', (event: XEvent) => {
      if (event.name === 'SelectionRequest') this.serve(event);
      else if (event.name === 'SelectionNotify') this.answer = event.property;
      else if (event.name === 'PropertyNotify' && event.wid === this.window && event.state === newValue)
        this.writes += 1;
      else return;
      this.wakeup.wake();
    });
  }

  async write(text: string): Promise<void> {
    this.text = text;
    this.x.client.SetSelectionOwner(this.window, this.x.atoms.CLIPBOARD);
    await this.x.query('GetInputFocus');
  }

  async read(signal: AbortSignal): Promise<string> {
    for (const [target, encoding] of Object.entries(encodings)) {
      const bytes = await this.convert(target as AtomName, signal);
      if (bytes) return bytes.toString(encoding);
    }
    return '';
  }

  /** Undefined if there is no owner, or it has nothing of this kind. A long text comes in parts. */
  private async convert(target: AtomName, signal: AbortSignal): Promise<Buffer | undefined> {
    const { client, atoms, query } = this.x;
    const until = async (isSo: () => boolean): Promise<void> => {
      for (this.x.flush(); !isSo(); await this.wakeup.pause(100)) signal.throwIfAborted();
    };
    const take = () => {
      this.writes = 0;
      return query('GetProperty', 1, this.window, atoms.CLIPBOARD, 0, 0, everything);
    };
    this.answer = undefined;
    client.ConvertSelection(this.window, atoms.CLIPBOARD, atoms[target], atoms.CLIPBOARD);
    await until(() => this.answer !== undefined);
    if (!this.answer) return undefined;
    const first = await take();
    if (first.type !== atoms.INCR) return first.data;
    const parts: Buffer[] = [];
    while (parts.at(-1)?.length !== 0) {
      await until(() => this.writes > 0);
      parts.push((await take()).data);
    }
    return Buffer.concat(parts);
  }

  private serve({ time, requestor, selection, target, property: asked }: Transfer): void {
    const { client, atoms } = this.x;
    const [name, encoding] = Object.entries(encodings).find(([one]) => atoms[one as AtomName] === target) ?? [];
    const property = name || target === atoms.TARGETS ? asked || target : 0;
    if (target === atoms.TARGETS)
      client.ChangeProperty(modes.replace, requestor, property, atoms.ATOM, 32, [
        target,
        atoms.UTF8_STRING,
        atoms.STRING,
      ]);
    const bytes = encoding && Buffer.from(this.text, encoding);
    for (let start = 0; bytes && (start === 0 || start < bytes.length); start += partSize) {
      const mode = start === 0 ? modes.replace : modes.append;
      client.ChangeProperty(mode, requestor, property, target, 8, bytes.subarray(start, start + partSize));
    }
    client.SendEvent(requestor, 0, 0, { name: 'SelectionNotify', time, requestor, selection, target, property });
    this.x.flush();
  }
}
