// What the schemas of stored files are made of. They give the types, and check what is read back.
import * as z from 'zod';

export const text = z.string();
export const number = z.number();
export const flag = z.boolean();
export const texts = z.array(text);
export const numbers = z.array(number);

export const schemaVersion = z.literal(1);
/** The same in the three files of one run. */
export const runId = text;
