import { now } from '../../../rig/base/clock.js';
import { holds } from '../../../rig/model/geometry.js';
import type { Button, Direction } from '../../../rig/ports/input.js';
import type { InputEvent, Listen } from '../../../rig/ports/listener.js';
import type { Journal } from '../../../rig/process/journal.js';
import { type Connection, connectToDisplay } from './connection.js';
import { keyEventOf, modifiersIn } from './key-events.js';
import type { WindowTracker } from './windows.js';
import type { PrivateDisplay } from './xvfb.js';

const types = { keyPress: 2, keyRelease: 3, buttonPress: 4, buttonRelease: 5, motion: 6 };
/** A key repeats as a release and a press, which the server has within this time. */
const repeatGap = 12;
const eventSize = 32;
const buttons: Record<number, Button> = { 1: 'left', 2: 'middle', 3: 'right' };
const wheel: Record<number, Direction> = { 4: 'up', 5: 'down', 6: 'left', 7: 'right' };

/** Listens through the RECORD extension. The display has no other app, so all of its input is this one's. */
export const listenerOn =
  (display: PrivateDisplay, x: Connection, tracker: WindowTracker, journal: Journal): Listen =>
  async (onEvent) => {
    // A connection that records can do nothing else.
    const data = await connectToDisplay(display);
    journal.defer(data.close);
    const [control, record] = await Promise.all([x.extension('record'), data.extension('record')]);
    const context = x.client.AllocID();
    const deviceEvents = { first: types.keyPress, last: types.motion };
    control.CreateContext(context, 0, [control.CS.AllClients], [{ deviceEvents }]);
    await x.query('GetInputFocus');

    // The protocol gives a place only with motion.
    const { rootX, rootY } = await x.query('QueryPointer', x.root);
    let point = x.screen.toPoints({ x: rootX, y: rootY });
    let isButtonDown = false;
    let released: { code: number; time: number } | undefined;
    async function decode(event: Buffer, at: number): Promise<InputEvent | undefined> {
      const [type, detail, state] = [event.readUInt8(0) & 0x7f, event.readUInt8(1), event.readUInt16LE(28)];
      if (type === types.motion) {
        point = x.screen.toPoints({ x: event.readInt16LE(20), y: event.readInt16LE(22) });
        return isButtonDown ? { kind: 'move', at, point } : undefined;
      }
      if (type === types.keyPress || type === types.keyRelease) {
        // The map is that of the keyboard that was last used, so it is not kept.
        const [keysyms = []] = await x.query('GetKeyboardMapping', detail, 1);
        const key = keyEventOf(keysyms, state);
        const time = event.readUInt32LE(4);
        const isRepeat = released?.code === detail && time - released.time <= repeatGap;
        released = type === types.keyRelease ? { code: detail, time } : undefined;
        return key && (released ? { kind: 'key-up', key: key.key, at } : { ...key, at, ...(isRepeat && { isRepeat }) });
      }
      if (type !== types.buttonPress && type !== types.buttonRelease) return undefined;
      const [direction, isDown] = [wheel[detail], type === types.buttonPress];
      if (direction) return isDown ? { kind: 'wheel', at, direction, point } : undefined;
      if (isDown) await focusByClick();
      isButtonDown = isDown;
      const button = buttons[detail] ?? 'other';
      return { kind: isDown ? 'down' : 'up', at, button, point, modifiers: modifiersIn(state) };
    }
    /** A person expects this of the window manager that the display lacks. */
    async function focusByClick(): Promise<void> {
      const windows = await tracker.windows();
      const clicked = windows.findLast(({ bounds }) => holds(bounds, point));
      if (clicked && windows.length > 1 && !windows.some(({ unmanaged }) => unmanaged)) tracker.focus(clicked);
    }

    const trouble = new AbortController();
    let decoded = Promise.resolve();
    const take = (bytes: Buffer, at: number): void => {
      for (let start = 0; start + eventSize <= bytes.length; start += eventSize)
        decoded = decoded
          .then(() => decode(bytes.subarray(start, start + eventSize), at))
          .then((event) => event && onEvent(event))
          .catch((error: unknown) => trouble.abort(error));
    };
    let ended: Promise<unknown> | undefined;
    await new Promise<void>((started, fail) => {
      ended = data
        .ask((done) =>
          record.EnableContext(
            context,
            ({ category, data: bytes }) =>
              category === record.Category.StartOfData ? started() : take(Buffer.from(bytes), now()),
            done,
          ),
        )
        .catch((error: unknown) => {
          trouble.abort(error);
          fail(error);
        });
    });
    return {
      broken: trouble.signal,
      async stop() {
        if (!trouble.signal.aborted) {
          control.DisableContext(context);
          x.flush();
        }
        await ended;
        await decoded;
      },
    };
  };
