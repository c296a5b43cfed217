import { failed } from '../../rig/base/fault.js';
import { quote } from '../../rig/base/words.js';
import { copyOf, type Tag } from './xml.js';

/** Function names, leaf first. Rows that refer to one stack share one array. */
export type Frames = readonly string[];
/** All that is kept of an element: a process is its PID, a thread its ID, a frame its name. `null` is an empty cell. */
export type Cell = number | string | Frames | null;

const space = 0x20;
const zero = 0x30;

const scalarTypes = [
  ...['pid', 'tid', 'weight', 'cycle-weight', 'duration', 'start-time', 'event-time', 'event-type'],
  ...['string', 'subsystem', 'signpost-name', 'os-signpost-identifier'],
];

/** Longer numbers stay text: signpost identifiers exceed 2^53. */
const scalar = (text: string): Cell => (/^(?:0|[1-9]\d{0,14})$/.test(text) ? Number(text) : copyOf(text));

const addresses = (text: string): Frames =>
  (text.match(/[1-9]\d*/g) ?? []).map((address) => `0x${BigInt(address).toString(16)}`);

/** Up to Xcode 14.0 a stack has only addresses, and its label names the leaf. */
function named(frames: Frames, label: string | undefined): Frames {
  const leaf = label?.replace(/ ← \(\d+ other frames?\)$/, '');
  return leaf ? [copyOf(leaf), ...frames.slice(1)] : frames;
}

/** Reduces the elements within rows to cells. A value is spelt out once, at any depth, and is a `ref` from then on. */
export class Cells {
  /** Ids count up from 1, so an array costs a word for each. */
  private readonly byId: Cell[] = [];
  /** The values of the finished children of all open elements, and where those of each element begin. */
  private readonly values: Cell[] = [];
  private readonly starts: number[] = [];
  private readonly kept = new Set(scalarTypes);
  private content = '';

  /** The text of other types is dropped. */
  keep(type: string): void {
    this.kept.add(type);
  }

  open(): void {
    this.starts.push(this.values.length);
    this.content = '';
  }

  text(text: string): void {
    this.content += text;
  }

  close(tag: Tag): void {
    const start = this.starts.pop() ?? 0;
    const { ref, id } = tag.attributes;
    const value = ref === undefined ? this.reduce(tag, start) : null;
    while (this.values.length > start) this.values.pop();
    if (ref !== undefined) {
      this.resolve(ref);
      return;
    }
    if (id !== undefined) this.byId[Number(id)] = value;
    this.values.push(value);
  }

  /** How many cells of the row are finished. It holds between cells only. */
  get count(): number {
    return this.values.length;
  }

  takeRow(): Cell[] {
    return this.values.splice(0);
  }

  /** Adjacent references arrive joined by spaces. They are read digit by digit, as splitting them costs a string each. */
  private resolve(refs: string): void {
    let id = 0;
    for (let index = 0; index <= refs.length; index += 1) {
      const code = index < refs.length ? refs.charCodeAt(index) : space;
      if (code !== space) {
        id = code >= zero && code <= zero + 9 ? id * 10 + code - zero : Number.NaN;
        continue;
      }
      const value = this.byId[id];
      if (value === undefined) throw failed(`The export refers to a value that it has not defined, in ${quote(refs)}.`);
      this.values.push(value);
      id = 0;
    }
  }

  private reduce({ name, attributes }: Tag, start: number): Cell {
    switch (name) {
      case 'frame':
        return copyOf(attributes.name || attributes.addr || '???');
      case 'backtrace':
      case 'tagged-backtrace':
        return this.stack(start, name === 'backtrace' ? attributes.fmt : undefined);
      case 'text-addresses':
        return this.kept.has(name) ? addresses(this.content) : null;
      case 'process':
        return this.values[start] ?? (Number(/\((\d+)\)$/.exec(attributes.fmt ?? '')?.[1]) || null);
      case 'thread':
        return this.values[start] ?? null;
      default:
        if (!this.kept.has(name)) return null;
        return scalar(this.values.length === start && this.content !== '' ? this.content : (attributes.fmt ?? ''));
    }
  }

  /** Its children are frames, or one inner stack, or runs of addresses; and a tag or a process beside them. */
  private stack(start: number, label: string | undefined): Frames {
    const children = this.values.slice(start);
    if (children.every((child) => typeof child === 'string')) return children.length > 0 ? children : named([], label);
    const parts = children.filter((child) => typeof child === 'object' && child !== null);
    if (parts.length === 0) return children.filter((child) => typeof child === 'string');
    return named(parts.length === 1 ? (parts[0] ?? []) : parts.flat(), label);
  }
}
