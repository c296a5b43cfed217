import { randomUUID } from 'node:crypto';
import { mkdirSync, readFileSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { errorCode, messageOf } from '../base/fault.js';
import type { ProcessIdentity } from '../model/processes.js';

/** How to undo one change. `kind` picks the code that does it; the rest is that code's to read. */
export interface UndoRecord {
  kind: string;
}

export interface Entry<Record extends UndoRecord = UndoRecord> {
  amend(changes: Partial<Record>): void;
  /** Undoes this change now. If that fails, it stays in the journal. */
  undo(): Promise<void>;
}

interface Stored {
  schemaVersion: 1;
  /** The rig and its watchdog. While either lives, the journal is theirs to replay. */
  guardians: ProcessIdentity[];
  records: UndoRecord[];
}

type Item = { record: UndoRecord } | { release: () => unknown };

/** The changes that are still to be undone, kept on disk so that another process can finish the job. */
export class Journal {
  private readonly items: Item[];

  private constructor(
    readonly file: string,
    private readonly stored: Stored,
    private readonly undo: (record: UndoRecord) => Promise<void>,
  ) {
    this.items = stored.records.map((record) => ({ record }));
  }

  static newFile = (stateFolder: string): string => join(stateFolder, 'journals', `${randomUUID()}.json`);

  /** Opens a journal with whatever it still holds. Its file exists only while it holds something. */
  static open(file: string, guardians: ProcessIdentity[], undo: (record: UndoRecord) => Promise<void>): Journal {
    try {
      return new Journal(file, JSON.parse(readFileSync(file, 'utf8')) as Stored, undo);
    } catch (error) {
      if (errorCode(error) !== 'ENOENT') throw error;
      return new Journal(file, { schemaVersion: 1, guardians, records: [] }, undo);
    }
  }

  get guardians(): ProcessIdentity[] {
    return this.stored.guardians;
  }

  get records(): UndoRecord[] {
    return this.items.flatMap((item) => ('record' in item ? [item.record] : []));
  }

  /** Call this before making the change. */
  record<Record extends UndoRecord>(record: Record): Entry<Record> {
    const item = { record };
    this.items.push(item);
    this.save();
    return {
      amend: (changes) => {
        Object.assign(record, changes);
        this.save();
      },
      undo: () => this.settle(item),
    };
  }

  /** For connections and timers, which die with this process and so need no record on disk. */
  defer(release: () => unknown): void {
    this.items.push({ release });
  }

  /** Returns a function that undoes, newest first, all that is recorded from now on, and gives its errors. */
  scope(): () => Promise<string[]> {
    const earlier = new Set(this.items);
    return () => this.unwind((item) => !earlier.has(item));
  }

  /** Undoes everything, and tries again what failed before. */
  replay(): Promise<string[]> {
    return this.unwind(() => true);
  }

  private async unwind(wanted: (item: Item) => boolean): Promise<string[]> {
    const errors: string[] = [];
    for (const item of this.items.filter(wanted).reverse()) {
      await this.settle(item).catch((error: unknown) => errors.push(messageOf(error)));
    }
    return errors;
  }

  private async settle(item: Item): Promise<void> {
    const forget = (): void => {
      if (this.items.includes(item)) this.items.splice(this.items.indexOf(item), 1);
    };
    if (!this.items.includes(item)) return;
    if ('release' in item) {
      forget();
      await item.release();
      return;
    }
    await this.undo(item.record);
    forget();
    this.save();
  }

  private save(): void {
    const { records } = this;
    if (records.length === 0) {
      rmSync(this.file, { force: true });
      return;
    }
    mkdirSync(dirname(this.file), { recursive: true, mode: 0o700 });
    writeFileAtomic.sync(this.file, JSON.stringify({ ...this.stored, records }), { mode: 0o600 });
  }
}
