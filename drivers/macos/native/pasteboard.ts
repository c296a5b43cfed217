// The general pasteboard, through the Pasteboard Manager.
import koffi from 'koffi';
import { blocked } from '../../../rig/base/fault.js';
import type { Pointer } from './bindings.js';
import { constants } from './constants.js';
import type { Foundation } from './foundation.js';

/** An item's data by its type, in Base64. */
export type PasteboardItem = Record<string, string>;

function requireDone(status: number): void {
  if (status !== 0) throw blocked(`macOS refused the rig the pasteboard (error ${status}).`, 'host');
}

export function pasteboardRequests(cf: Foundation) {
  const { c } = cf;
  const out = Buffer.alloc(8);
  const take = (call: () => number): bigint => {
    requireDone(call());
    return out.readBigUInt64LE();
  };
  const open = (): Pointer => {
    const board = cf.own(take(() => c.PasteboardCreate(cf.string(constants.kPasteboardClipboard), out)));
    c.PasteboardSynchronize(board);
    return board;
  };
  function bytesOf(data: Pointer): Buffer {
    const length = c.CFDataGetLength(data);
    return Buffer.from(length > 0 ? koffi.decode(c.CFDataGetBytePtr(data), 'uint8', length) : []);
  }

  function readItem(board: Pointer, item: Pointer, only: string | null): PasteboardItem {
    const types = cf.items(cf.own(take(() => c.PasteboardCopyItemFlavors(board, item, out))));
    const entries = types.flatMap((type) => {
      const name = cf.text(type) ?? '';
      // An app that has promised a type may no longer be there to give it.
      if ((only && name !== only) || c.PasteboardCopyItemFlavorData(board, item, type, out) !== 0) return [];
      return [[name, bytesOf(cf.own(out.readBigUInt64LE())).toString('base64')]];
    });
    return Object.fromEntries(entries);
  }

  return {
    /** With a type, nothing else is read. */
    readPasteboard(only: string | null): PasteboardItem[] {
      const board = open();
      const length = Number(take(() => c.PasteboardGetItemCount(board, out)));
      const items = Array.from({ length }, (_, index) =>
        take(() => c.PasteboardGetItemIdentifier(board, index + 1, out)),
      );
      return items.map((item) => readItem(board, item, only));
    },
    writePasteboard(items: PasteboardItem[]): void {
      const board = open();
      requireDone(c.PasteboardClear(board));
      for (const [index, item] of items.entries())
        for (const [type, text] of Object.entries(item)) {
          const bytes = Buffer.from(text, 'base64');
          const data = cf.own(c.CFDataCreate(null, bytes, bytes.length));
          const status = c.PasteboardPutItemFlavor(board, BigInt(index + 1), cf.string(type), data, 0);
          // The system adds translations of a type by itself, and refuses them a second time.
          if (type === Object.keys(item)[0]) requireDone(status);
        }
    },
  };
}
