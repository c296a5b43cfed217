// A stack as text: the threads of a text report, and an exception's backtrace in either format.
import { failed } from '../../../rig/base/fault.js';
import { quote } from '../../../rig/base/words.js';
import { type Frame, hex, known } from '../frame.js';

export interface Image {
  name?: string;
  start: bigint;
  end: bigint;
}

const frameLine = /^(\d+)\s+(\S.*?)\s*(0x[\da-f]+|0{10,})(?:\s+(.*))?$/i;
/** Stands around the levels of a deep recursion, and for those that are left out. */
const recursionMark = /^-{8}/;

function locate(address: bigint, images: readonly Image[]): Frame {
  const image = images.find(({ name, start, end }) => name && start <= address && address <= end);
  return image ? { image: image.name, offset: Number(address - image.start) } : { address: hex(address) };
}

/** Reads `name + 28 (file.c:9)`, or without a symbol `0x1000 + 28`, and what atos makes of that. */
function frameOf(printedImage: string, address: bigint, rest: string, images: readonly Image[]): Frame {
  const plain = rest.replace(/ \[inlined\]$/, '');
  const [, call = plain, file, line] =
    /^(.* \+ \d+) \((.+?)(?::(\d+))?(?::\d+)?\)$/.exec(plain) ??
    /^(.*) \(([^()]+?):(\d+)(?::\d+)?\)$/.exec(plain) ??
    [];
  const [, symbol = call, distance] = /^(.*?) \+ (\d+|0x[\da-f]+)(?:\s+\/\/.*)?$/.exec(call) ?? [];
  const located = locate(address, images);
  const image = known(printedImage) ?? located.image;
  if (image === undefined) return located;
  const isFromImageStart =
    distance !== undefined && ([image, located.image].includes(symbol) || /^(0x[\da-f]+|0)$/.test(symbol));
  return {
    function: isFromImageStart ? undefined : known(symbol.replace(/ \(in [^()]*\)$/, '')),
    image,
    offset: isFromImageStart ? Number(distance) : located.offset,
    file,
    line: Number(line) || undefined,
  };
}

/** Every line must be a frame, and none may be missing, or a damaged stack would pass for a shorter one. */
export function parseBacktrace(lines: readonly string[], images: readonly Image[]): Frame[] {
  const addresses = /^\(((?:0x[\da-f]+ ?)+)\)$/.exec(lines.join(' '))?.[1];
  if (addresses) return addresses.split(' ').map((address) => locate(BigInt(address), images));
  const frames: Frame[] = [];
  let next = 0;
  for (const line of lines) {
    if (recursionMark.test(line)) {
      next = Infinity;
      continue;
    }
    const [, number, image = '', address = '', rest = ''] = frameLine.exec(line) ?? [];
    if (number === undefined) throw failed(`A stack in the crash report has a line that is no frame: ${quote(line)}.`);
    if (Number(number) > next) throw failed(`A stack in the crash report lacks its frame ${next}.`);
    next = Number(number) + 1;
    frames.push(frameOf(image, BigInt(address), rest, images));
  }
  return frames;
}

/** An app may note a backtrace in a form of its own, which is no reason to refuse the report. */
export function parseNotedBacktrace(lines: readonly string[], images: readonly Image[]): Frame[] | undefined {
  const end = lines.findIndex((line) => !frameLine.test(line));
  return end === 0 ? undefined : parseBacktrace(end < 0 ? lines : lines.slice(0, end), images);
}
