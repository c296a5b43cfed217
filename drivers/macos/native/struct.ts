import koffi from 'koffi';
import { structs } from './abi.js';
import { koffiTypes } from './bindings.js';

type Name = keyof typeof structs;
export type Values<Struct extends Name> = Record<keyof (typeof structs)[Struct]['fields'], number>;
type Field = readonly [offset: number, type: keyof typeof koffiTypes];

const fieldsOf = (name: Name): [string, Field][] => Object.entries(structs[name].fields);

const readField = (bytes: Buffer, [offset, type]: Field): number =>
  Number(koffi.decode(bytes, offset, koffiTypes[type]));

/** Has `fill` write a struct, and reads it if that succeeds. */
export function readStruct<Struct extends Name>(
  name: Struct,
  fill: (bytes: Buffer) => boolean,
): Values<Struct> | undefined {
  const bytes = Buffer.alloc(structs[name].size);
  if (!fill(bytes)) return undefined;
  return Object.fromEntries(fieldsOf(name).map(([key, field]) => [key, readField(bytes, field)])) as Values<Struct>;
}

export function packStruct<Struct extends Name>(name: Struct, values: Partial<Values<Struct>>): Buffer {
  const bytes = Buffer.alloc(structs[name].size);
  for (const [key, [offset, type]] of fieldsOf(name))
    koffi.encode(bytes, offset, koffiTypes[type], values[key as keyof typeof values] ?? 0);
  return bytes;
}
