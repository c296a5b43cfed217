import { isRegExp } from 'node:util/types';
import { InvalidInput, messageOf } from '../base/fault.js';
import { RemoteScript } from '../model/script.js';
import { type LocatedYaml, parseYaml } from './yaml.js';

export const isScript = (value: unknown): boolean => typeof value === 'function' || value instanceof RemoteScript;
const isCode = (value: unknown): boolean => isRegExp(value) || isScript(value);

/** The same text for equal values. A pattern or a function is written as a description of it. */
export function textOfValue(value: unknown, indent?: number): string {
  try {
    const describe = (_: string, inner: unknown): unknown =>
      isScript(inner) ? '(function)' : isRegExp(inner) ? `(pattern ${inner})` : inner;
    return JSON.stringify(value, describe, indent) ?? 'null';
  } catch (error) {
    throw new InvalidInput(`This is not plain data: ${messageOf(error).split('\n')[0]}.`);
  }
}

function putCodeBack(read: unknown, written: unknown): void {
  if (typeof read !== 'object' || read === null) return;
  for (const [key, inner] of Object.entries(read)) {
    const original: unknown = Reflect.get(Object(written), key);
    if (isCode(original)) Reflect.set(read, key, original);
    else putCodeBack(inner, original);
  }
}

/** Reads a program's value, given with its text, as a plan's file is read. It keeps its patterns and functions. */
export function readValue(value: unknown, text: string, name: string): LocatedYaml {
  const yaml = parseYaml(text, name);
  putCodeBack(yaml.value, value);
  return yaml;
}
