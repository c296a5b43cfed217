export interface Frame {
  function?: string;
  /** The executable or library. */
  image?: string;
  /** From the start of the image, as `atos -offset` takes it. */
  offset?: number;
  /** Only for code that is in no image, such as a JIT's. */
  address?: string;
  file?: string;
  line?: number;
}

export const hex = (value: number | bigint): string => `0x${value.toString(16)}`;

/** The tools print question marks for a name that they lack. */
export const known = (name: string | undefined): string | undefined => (name && name !== '???' ? name : undefined);

export function describeFrame({ function: name, image, offset, address, file, line }: Frame): string {
  if (name === undefined) {
    if (image === undefined) return `${address ?? '???'} (in no image)`;
    return offset === undefined ? `??? (${image})` : `${image} + ${hex(offset)}`;
  }
  const place = [image, file && [file, line].filter(Boolean).join(':')].filter(Boolean).join(', ');
  return place ? `${name} (${place})` : name;
}
