import { structs } from './abi.js';

type Name = keyof typeof structs;
export type Values<Struct extends Name> = Record<keyof (typeof structs)[Struct]['fields'], number>;
type Field = readonly [offset: number, type: 'u8' | 'i32' | 'u32' | 'u64' | 'f64'];

const fieldsOf = (name: Name): [string, Field][] => Object.entries(structs[name].fields);

function readField(bytes: Buffer, [offset, type]: Field): number {
  if (type === 'f64') return bytes.readDoubleLE(offset);
  if (type === 'u8') return bytes.readUInt8(offset);
  if (type === 'u64') return Number(bytes.readBigUInt64LE(offset));
  return type === 'i32' ? bytes.readInt32LE(offset) : bytes.readUInt32LE(offset);
}

/** Has `fill` write a struct, and reads it if that succeeds. */
export function readStruct<Struct extends Name>(
  name: Struct,
  fill: (bytes: Buffer) => boolean,
): Values<Struct> | undefined {
  const bytes = Buffer.alloc(structs[name].size);
  if (!fill(bytes)) return undefined;
  return Object.fromEntries(fieldsOf(name).map(([key, field]) => [key, readField(bytes, field)])) as Values<Struct>;
}

export function packStruct<Struct extends 'CGSize' | 'ProcessSerialNumber'>(
  name: Struct,
  values: Partial<Values<Struct>>,
): Buffer {
  const bytes = Buffer.alloc(structs[name].size);
  for (const [key, [offset, type]] of fieldsOf(name)) {
    const value = values[key as keyof typeof values] ?? 0;
    if (type === 'f64') bytes.writeDoubleLE(value, offset);
    else bytes.writeUInt32LE(value, offset);
  }
  return bytes;
}
