import { createReadStream } from 'node:fs';
import { SaxesParser } from 'saxes';
import { failed } from '../../rig/base/fault.js';
import { quote } from '../../rig/base/words.js';

export interface Tag {
  name: string;
  attributes: Record<string, string | undefined>;
}

/** Hears every element, the root too. `finish` is called only for a whole, well-formed document. */
export interface XmlReader<T> {
  open(tag: Tag): void;
  text(text: string): void;
  close(tag: Tag): void;
  finish(): T;
  /** VM Tracker's rows have the attribute `resident-%`, which is not legal XML. */
  allowsOddAttributes?(): boolean;
}

/** The parser's strings are slices, and keeping one keeps its whole chunk of the file. */
export const copyOf = (slice: string): string => Buffer.from(slice).toString();

const betweenRefs = /"\/>(?<=<[a-z][\w-]* ref="\d+"\/>)<[a-z][\w-]* ref="(?=\d+"\/>)/g;

/**
 * Most of an export is runs of references, and the parser's cost is by the element. So `<a ref="1"/><b ref="2"/>`
 * reaches it as `<a ref="1 2"/>`. Only whole, well-formed elements are joined, which hides no error.
 */
const withRefsJoined = (chunk: string): string => chunk.replace(betweenRefs, ' ');

/** Streams a file to the reader that its root element names. */
export async function readXml<T>(
  file: string,
  readers: Record<string, XmlReader<T>>,
  signal?: AbortSignal,
): Promise<T> {
  const parser = new SaxesParser();
  let reader: XmlReader<T> | undefined;
  let atEnd = false;
  parser.on('error', ({ message }) => {
    if (message.includes('disallowed character in attribute name') && reader?.allowsOddAttributes?.()) return;
    if (atEnd) throw failed(reader ? 'The XML is cut off before its end.' : 'The export is empty or cut off.');
    // Joining references moves columns, so only the line is given.
    throw failed(`The XML is malformed on line ${parser.line}: ${message.replace(/^\d+:\d+: /, '')}`);
  });
  parser.on('opentag', (root) => {
    reader = Object.hasOwn(readers, root.name) ? readers[root.name] : undefined;
    if (reader === undefined) {
      throw failed(`The XML's root is ${quote(root.name)}, not ${Object.keys(readers).join(' or ')}.`);
    }
    parser.on('opentag', reader.open.bind(reader));
    parser.on('text', reader.text.bind(reader));
    parser.on('cdata', reader.text.bind(reader));
    parser.on('closetag', reader.close.bind(reader));
    reader.open(root);
  });
  for await (const chunk of createReadStream(file, { encoding: 'utf8', highWaterMark: 48 * 1024 })) {
    signal?.throwIfAborted();
    parser.write(withRefsJoined(chunk));
  }
  atEnd = true;
  parser.close();
  if (reader === undefined) throw failed('The export is empty.');
  return reader.finish();
}
