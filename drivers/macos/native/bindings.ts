import koffi from 'koffi';
import { memoized } from '../../../rig/base/maps.js';
import type { Point, Rect } from '../../../rig/model/geometry.js';
import { functions, variables } from './abi.js';

/** Core Foundation sets the top bit of some pointers, so one must never become a `number`. */
export type Pointer = bigint;

export const koffiTypes = {
  void: 'void',
  bool: 'bool',
  u8: 'uint8',
  i16: 'int16',
  u16: 'uint16',
  i32: 'int32',
  u32: 'uint32',
  i64: 'int64',
  u64: 'uint64',
  f32: 'float',
  f64: 'double',
  ptr: 'void *',
  CGPoint: koffi.struct({ x: 'double', y: 'double' }),
  CGRect: koffi.struct({ x: 'double', y: 'double', width: 'double', height: 'double' }),
};

// koffi takes a JS string for any pointer, and leaves an array unfilled. These types allow neither.
type Arguments = { ptr: Pointer | Buffer | null; bool: boolean; CGPoint: Point };
type Results = { ptr: Pointer | null; bool: boolean; CGPoint: Point; CGRect: Rect; u64: number | bigint };
type Argument<T> = T extends keyof Arguments ? Arguments[T] : number;
type Result<T> = T extends keyof Results ? Results[T] : number;
type Bound<T> = T extends readonly [string, infer Returns, ...infer Takes]
  ? (...values: { [Index in keyof Takes]: Argument<Takes[Index]> }) => Result<Returns>
  : never;

export type Bindings = { [Name in keyof typeof functions]: Bound<(typeof functions)[Name]> } & {
  variable(name: keyof typeof variables): Pointer;
  load(library: string): void;
  /** A `CGEventTapCallBack` that passes each event on unchanged. It lasts as long as the process. */
  tapCallback(receive: (type: number, event: Pointer | null) => void): Pointer;
};

const tapCallback: Bindings['tapCallback'] = (receive) =>
  koffi.register(
    (_proxy: unknown, type: number, event: Pointer | null) => {
      receive(type, event);
      return event;
    },
    koffi.pointer(koffi.proto('void *', ['void *', 'uint32', 'void *', 'void *'])),
  );

/** Binds each function at its first call, so that listing processes loads no framework. `locate` finds a library. */
export function bind(locate: (library: string) => string): Bindings {
  const load = memoized((path: string) => koffi.load(locate(path)));
  const lazily = Object.entries(functions).map(([name, [library, returns, ...takes]]) => {
    const symbol = name.endsWith(':') ? 'objc_msgSend' : name;
    const parameters = takes.map((type) => koffiTypes[type]);
    let bound: ((...values: unknown[]) => unknown) | undefined;
    const call = (...values: unknown[]): unknown => {
      bound ??= load(library).func(symbol, koffiTypes[returns], parameters);
      return bound(...values);
    };
    return [name, call];
  });
  const variable = (name: keyof typeof variables): Pointer => {
    const [library, use] = variables[name];
    const address = load(library).symbol(name);
    return use === 'address' ? address : koffi.decode(address, 'void *');
  };
  return { ...Object.fromEntries(lazily), variable, load, tapCallback };
}

export const cString = (text: string): Buffer => Buffer.from(`${text}\0`);
