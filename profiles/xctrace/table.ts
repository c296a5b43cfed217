import { failed } from '../../rig/base/fault.js';
import { quote } from '../../rig/base/words.js';
import { type Cell, Cells } from './cells.js';
import type { Tag, XmlReader } from './xml.js';

export type Row = readonly Cell[];

export interface Column {
  cell(row: Row): Cell;
  text(row: Row): string;
  /** Fails where the cell holds none. */
  number(row: Row): number;
}

export interface Schema {
  name: string;
  has(mnemonic: string): boolean;
  /** Fails where the table lacks it. */
  column(mnemonic: string): Column;
}

export interface TableListener<T> {
  /** Called once, before any row. It returns what hears the rows. */
  table(schema: Schema): (row: Row) => void;
  /** A row of a track's detail, which has no schema. */
  detail(attributes: Tag['attributes']): void;
  finish(): T;
}

interface Heading {
  name: string;
  mnemonics: string[];
  types: string[];
}

function schemaOf({ name, mnemonics, types }: Heading, cells: Cells): Schema {
  const column = (mnemonic: string): Column => {
    const index = mnemonics.indexOf(mnemonic);
    if (index < 0) throw failed(`The table ${quote(name)} has no column ${quote(mnemonic)}.`);
    cells.keep(mnemonic === 'stack' ? 'text-addresses' : (types[index] ?? ''));
    return {
      cell: (row) => row[index] ?? null,
      text: (row) => String(row[index] ?? ''),
      number(row) {
        const cell = row[index];
        // Times beyond eleven days are kept as text.
        if (typeof cell === 'number' || (typeof cell === 'string' && /^\s*\d+\s*$/.test(cell))) return Number(cell);
        throw failed(`A row of ${quote(name)} has no number for its ${mnemonic}.`);
      },
    };
  };
  return { name, has: (mnemonic) => mnemonics.includes(mnemonic), column };
}

/** Depths: 1 is the root, 2 a node, 3 a schema or a row, and the cells lie below. */
const rowDepth = 3;

/** Walks an export. Of its several nodes only the first has the schema, and the rows may be in any. */
export class TableReader<T> implements XmlReader<T> {
  private readonly cells = new Cells();
  private depth = 0;
  private inRow = false;
  private content = '';
  private heading?: Heading;
  private table?: { heading: Heading; hear: (row: Row) => void };
  private run?: string;
  private isDetail = false;
  private nodes = 0;

  constructor(private readonly listener: TableListener<T>) {}

  open(tag: Tag): void {
    this.depth += 1;
    if (this.inRow && this.depth === rowDepth + 1 && this.nodes > 1) this.requireType(tag);
    if (this.inRow) this.cells.open();
    else if (this.depth === rowDepth && tag.name === 'row') this.inRow = true;
    else this.openOutsideRow(tag);
  }

  text(text: string): void {
    if (this.inRow) this.cells.text(text);
    else if (this.heading) this.content += text;
  }

  close(tag: Tag): void {
    if (!this.inRow) this.closeOutsideRow(tag);
    else if (this.depth > rowDepth) this.cells.close(tag);
    else this.closeRow(tag);
    this.depth -= 1;
  }

  allowsOddAttributes(): boolean {
    return this.isDetail && this.depth === rowDepth - 1;
  }

  finish(): T {
    if (!this.table && !this.isDetail) throw failed('The export holds no table: the trace lacks the one asked for.');
    return this.listener.finish();
  }

  /** A later node has no schema, and may be another table with as many columns. */
  private requireType({ name, attributes }: Tag): void {
    const { name: table = '', types = [] } = this.table?.heading ?? {};
    const type = types[this.cells.count];
    if (type && attributes.ref === undefined && name !== 'sentinel' && !name.endsWith(type) && !type.endsWith(name))
      throw failed(
        `The export mixes ${quote(table)} and another table: a row has ${name} for its ${type}. Export one at a time.`,
      );
  }

  private openOutsideRow({ name, attributes }: Tag): void {
    this.content = '';
    if (this.depth === rowDepth && name === 'schema') {
      this.heading = { name: attributes.name ?? '', mnemonics: [], types: [] };
    }
    if (name !== 'node') return;
    this.nodes += 1;
    const xpath = attributes.xpath ?? '';
    const run = /\/run\[(\d+)\]/.exec(xpath)?.[1];
    if (run && this.run && run !== this.run) throw failed('The export mixes several runs. Export one at a time.');
    this.run ??= run;
    this.isDetail ||= /\/detail\[/.test(xpath);
  }

  private closeOutsideRow({ name }: Tag): void {
    const { heading, table } = this;
    if (heading === undefined) return;
    if (name === 'mnemonic') heading.mnemonics.push(this.content.trim());
    if (name === 'engineering-type') heading.types.push(this.content.trim());
    if (this.depth !== rowDepth) return;
    this.heading = undefined;
    if (table === undefined) {
      this.table = { heading, hear: this.listener.table(schemaOf(heading, this.cells)) };
    } else if (JSON.stringify(heading) !== JSON.stringify(table.heading)) {
      throw failed(`The export mixes ${quote(table.heading.name)} and ${quote(heading.name)}. Export one at a time.`);
    }
  }

  private closeRow({ attributes }: Tag): void {
    this.inRow = false;
    const row = this.cells.takeRow();
    if (this.table) {
      const { name, mnemonics } = this.table.heading;
      // Cells are told apart only by position.
      if (row.length !== mnemonics.length) {
        throw failed(`A row of ${quote(name)} has ${row.length} cells for ${mnemonics.length} columns.`);
      }
      this.table.hear(row);
    } else if (row.length > 0 || Object.keys(attributes).length === 0) {
      throw failed('The export has rows but no schema.');
    } else {
      this.isDetail = true;
      this.listener.detail(attributes);
    }
  }
}
