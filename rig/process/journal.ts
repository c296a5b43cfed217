import { randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { asFault, blocked, Fault, failed, messageOf } from '../base/fault.js';
import type { ProcessIdentity } from '../model/processes.js';
import { causeOf, replaceFile } from './files.js';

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

type Item = { owner: Journal } & ({ record: UndoRecord } | { release: () => unknown });

/** What the undoing itself changes, as by running a tool, goes into `journal`. */
type Undo = (record: UndoRecord, journal: Journal) => Promise<void>;

/** What all the parts of one journal share. */
interface Shared {
  file: string;
  guardians: ProcessIdentity[];
  items: Item[];
  faults: Fault[];
  undo: Undo;
}

export const noStateFolder = (folder: string, error: unknown): Fault =>
  blocked(
    `The state folder ${folder}, where the rig notes how to undo its changes, cannot be used: ${causeOf(error)}. Make it a folder that you can write to, or on Linux set XDG_STATE_HOME to one.`,
  );

/** The changes that are still to be undone, kept on disk so that another process can finish the job. */
export class Journal {
  private constructor(
    private readonly shared: Shared,
    private readonly parent?: Journal,
    /** Undoing must go on without the file, so in a replay the trouble with that is only noted here. */
    private readonly replayFaults?: Fault[],
  ) {}

  static newFile = (stateFolder: string): string => join(stateFolder, 'journals', `${randomUUID()}.json`);

  /** Opens a journal with whatever it still holds. Its file exists only while it holds something. */
  static open(file: string, guardians: ProcessIdentity[], undo: Undo): Journal {
    // A state folder that cannot be used is reported by the first change that needs it.
    const stored: Stored = existsSync(file)
      ? JSON.parse(readFileSync(file, 'utf8'))
      : { schemaVersion: 1, guardians, records: [] };
    const journal = new Journal({ file, guardians: stored.guardians, items: [], faults: [], undo });
    journal.shared.items = stored.records.map((record) => ({ owner: journal, record }));
    return journal;
  }

  get guardians(): ProcessIdentity[] {
    return this.shared.guardians;
  }

  /** Those of every part. */
  get records(): UndoRecord[] {
    return this.shared.items.flatMap((item) => ('record' in item ? [item.record] : []));
  }

  /** All that has gone wrong in undoing, in every part. */
  get faults(): readonly Fault[] {
    return this.shared.faults;
  }

  /** A part of the same file, which can be replayed by itself. */
  part(): Journal {
    return new Journal(this.shared, this, this.replayFaults);
  }

  contains(other: Journal | undefined): boolean {
    return other !== undefined && (other === this || this.contains(other.parent));
  }

  /** Call this before making the change. */
  record<Record extends UndoRecord>(record: Record): Entry<Record> {
    const item = { owner: this, record };
    this.shared.items.push(item);
    try {
      this.save();
    } catch (error) {
      this.shared.items.pop();
      throw error;
    }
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
    this.shared.items.push({ owner: this, release });
  }

  /** Undoes, newest first, all that this and its parts hold, and gives the errors. What fails stays for the next replay. */
  async replay(): Promise<string[]> {
    const faults: Fault[] = [];
    const replaying = new Journal(this.shared, this, faults);
    for (const item of this.shared.items.filter(({ owner }) => this.contains(owner)).reverse()) {
      await replaying.settle(item).catch((error: unknown) => {
        // A record that is not undone leaves a change behind. A release that fails leaves nothing.
        faults.push('record' in item && !(error instanceof Fault) ? failed(messageOf(error)) : asFault(error));
      });
    }
    this.shared.faults.push(...faults);
    return faults.map(({ message }) => message);
  }

  private async settle(item: Item): Promise<void> {
    const { shared } = this;
    if (!shared.items.includes(item)) return;
    if ('record' in item) await shared.undo(item.record, this);
    shared.items = shared.items.filter((other) => other !== item);
    if ('record' in item) this.save();
    else await item.release();
  }

  private save(): void {
    const { file, guardians } = this.shared;
    const stored: Stored = { schemaVersion: 1, guardians, records: this.records };
    try {
      if (stored.records.length === 0) rmSync(file, { force: true });
      else {
        mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
        replaceFile(file, JSON.stringify(stored), 0o600);
      }
    } catch (error) {
      const fault = noStateFolder(dirname(dirname(file)), error);
      if (!this.replayFaults) throw fault;
      this.replayFaults.push(fault);
    }
  }
}
