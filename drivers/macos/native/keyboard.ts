import { now } from '../../../rig/base/clock.js';
import { blocked } from '../../../rig/base/fault.js';
import { quote } from '../../../rig/base/words.js';
import { type Chord, type NamedKey, namedKeys } from '../../../rig/model/keys.js';
import type { PostedAt } from '../../../rig/ports/input.js';
import type { Pointer } from './bindings.js';
import { constants as k } from './constants.js';
import type { Foundation } from './foundation.js';
import { flagsOf, keyEvent } from './modifiers.js';

const renamedKeys = {
  Backspace: 'Delete',
  Delete: 'ForwardDelete',
  Insert: 'Help',
  Menu: 'ContextualMenu',
  Up: 'UpArrow',
  Down: 'DownArrow',
  Left: 'LeftArrow',
  Right: 'RightArrow',
  Numpad0: 'ANSI_Keypad0',
  Numpad1: 'ANSI_Keypad1',
  Numpad2: 'ANSI_Keypad2',
  Numpad3: 'ANSI_Keypad3',
  Numpad4: 'ANSI_Keypad4',
  Numpad5: 'ANSI_Keypad5',
  Numpad6: 'ANSI_Keypad6',
  Numpad7: 'ANSI_Keypad7',
  Numpad8: 'ANSI_Keypad8',
  Numpad9: 'ANSI_Keypad9',
  NumpadAdd: 'ANSI_KeypadPlus',
  NumpadSubtract: 'ANSI_KeypadMinus',
  NumpadMultiply: 'ANSI_KeypadMultiply',
  NumpadDivide: 'ANSI_KeypadDivide',
  NumpadDecimal: 'ANSI_KeypadDecimal',
  NumpadEnter: 'ANSI_KeypadEnter',
} as const;
const isRenamed = (name: NamedKey): name is keyof typeof renamedKeys => name in renamedKeys;
const codeOf = (name: NamedKey): number => k[`kVK_${isRenamed(name) ? renamedKeys[name] : name}`];

interface Stroke {
  code: number;
  flags: number;
  text?: string;
}

/** Posts keys to one process. A key code is a position, so a character's is looked up in the current layout. */
export class Keyboard {
  private readonly layouts = new Map<number, Map<string, Stroke>>();

  constructor(private readonly cf: Foundation) {}

  press(pid: number, chords: readonly Chord[]): PostedAt {
    const strokes = chords.map((chord) => this.strokeOf(chord));
    return this.post(pid, strokes);
  }

  /** Its modifiers are down already. */
  keyDown(pid: number, chord: Chord): PostedAt {
    return this.post(pid, [this.strokeOf(chord)], [true]);
  }

  keyUp(pid: number, chord: Chord): PostedAt {
    return this.post(pid, [this.strokeOf(chord)], [false]);
  }

  type(pid: number, text: string): PostedAt {
    const strokes = [...text].map((character): Stroke => {
      if (character === '\n' || character === '\t')
        return { code: codeOf(character === '\n' ? 'Return' : 'Tab'), flags: 0 };
      // Some apps ignore the text and read the key.
      return { code: k.kVK_ANSI_A, flags: 0, ...this.layout(0).get(character), text: character };
    });
    return this.post(pid, strokes);
  }

  /** What may keep keys from an app. An input method has no layout of its own, and in its Latin mode composes nothing. */
  state(): { inputMethod: boolean; secureInput: boolean } {
    const { cf } = this;
    const { c } = cf;
    const source = cf.own(c.TISCopyCurrentKeyboardInputSource());
    const property = (name: `kTISProperty${'UnicodeKeyLayoutData' | 'InputSourceIsASCIICapable'}`): Pointer | null =>
      source && c.TISGetInputSourceProperty(source, c.variable(name));
    const isLatin = cf.number(property('kTISPropertyInputSourceIsASCIICapable')) !== 0;
    return {
      inputMethod: !isLatin && !property('kTISPropertyUnicodeKeyLayoutData'),
      secureInput: c.IsSecureEventInputEnabled() !== 0,
    };
  }

  /** The key that `press` would post with this code. */
  keyAt(code: number, isShortcut: boolean): Chord['key'] | undefined {
    const name = namedKeys.find((one) => codeOf(one) === code);
    if (name) return { name };
    // Where two layouts share the key, the Latin one comes last, and its letter works in any layout.
    const [character] =
      [...this.layout(isShortcut ? k.cmdKey : 0)].findLast(
        ([text, stroke]) => text && stroke.code === code && !stroke.flags,
      ) ?? [];
    return character ? { character } : undefined;
  }

  private strokeOf({ modifiers, key, label }: Chord): Stroke {
    const flags = flagsOf(modifiers);
    if ('modifier' in key) throw new Error('a modifier is held, not posted');
    if ('name' in key)
      return {
        code: codeOf(key.name),
        flags: flags | (key.name.startsWith('Numpad') ? k.kCGEventFlagMaskNumericPad : 0),
      };
    // Some layouts move their keys while Command is down.
    const stroke = this.layout(flags & k.kCGEventFlagMaskCommand ? k.cmdKey : 0).get(key.character);
    if (!stroke) throw blocked(`The keyboard layout has no key for ${quote(key.character)}, so ${label} was not sent.`);
    return { code: stroke.code, flags: flags | stroke.flags };
  }

  private post(pid: number, strokes: readonly Stroke[], turns = [true, false]): PostedAt {
    const { c } = this.cf;
    const events = strokes.flatMap(({ code, flags, text }) =>
      turns.map((down) => {
        const event = keyEvent(this.cf, code, down, flags);
        if (text) c.CGEventKeyboardSetUnicodeString(event, text.length, Buffer.from(text, 'utf16le'));
        return event;
      }),
    );
    const postedAt = now();
    for (const event of events) c.CGEventPostToPid(pid, event);
    return postedAt;
  }

  /** The key for each character. An input method has no layout, and a Russian one no W: the Latin layout fills in. */
  private layout(held: number): Map<string, Stroke> {
    const { cf } = this;
    const known = this.layouts.get(held);
    if (known) return known;
    const strokes = new Map<string, Stroke>();
    const sources = [
      cf.c.TISCopyCurrentKeyboardLayoutInputSource(),
      cf.c.TISCopyCurrentASCIICapableKeyboardLayoutInputSource(),
    ];
    for (const source of sources.map((one) => cf.own(one))) {
      const data = source && cf.c.TISGetInputSourceProperty(source, cf.c.variable('kTISPropertyUnicodeKeyLayoutData'));
      const table = data && cf.c.CFDataGetBytePtr(data);
      if (!table) continue;
      for (const shift of [0, k.shiftKey]) {
        // The keypad repeats digits and signs, but apps tell its keys apart.
        for (let code = 0; code < k.kVK_ANSI_KeypadDecimal; code += 1) {
          const character = this.translate(table, code, held | shift);
          if (!strokes.has(character)) strokes.set(character, { code, flags: shift ? flagsOf(['Shift']) : 0 });
        }
      }
    }
    this.layouts.set(held, strokes);
    return strokes;
  }

  private translate(table: Pointer, code: number, held: number): string {
    const { c } = this.cf;
    const [deadKeys, length, units] = [Buffer.alloc(4), Buffer.alloc(8), Buffer.alloc(8)];
    const status = c.UCKeyTranslate(
      table,
      code,
      k.kUCKeyActionDown,
      held >> 8,
      c.LMGetKbdType(),
      k.kUCKeyTranslateNoDeadKeysMask,
      deadKeys,
      units.length / 2,
      length,
      units,
    );
    return status === 0 ? units.toString('utf16le', 0, 2 * length.readUInt32LE()) : '';
  }
}
