import { statSync } from 'node:fs';
import { getOrInsert } from '../../dist/rig/base/maps.js';

/** The folder that the command line names. Without one, the process ends. */
export function folderArgument(usage) {
  const [, , folder] = process.argv;
  if (folder && statSync(folder, { throwIfNoEntry: false })?.isDirectory()) return folder;
  console.error(`${folder ? `${folder} is not a folder. ` : ''}Usage: ${usage}`);
  process.exit(2);
}

/** What agreed with outside data, what did not, and what the data could not decide. */
export class Findings {
  passed = new Map();
  failures = new Set();
  unchecked = new Map();

  /** Without a `problem`, one more of this kind has passed. */
  judge(kind, problem) {
    if (problem) this.failures.add(problem);
    else this.passed.set(kind, (this.passed.get(kind) ?? 0) + 1);
  }

  skip(reason, name) {
    getOrInsert(this.unchecked, reason, () => new Set()).add(name);
  }

  /** Returns the exit status. */
  print() {
    for (const [reason, names] of this.unchecked)
      console.log(`Not checked, ${reason} (${names.size}): ${[...names].join(', ')}`);
    for (const [kind, count] of this.passed) console.log(`Passed, ${kind}: ${count}`);
    for (const failure of this.failures) console.log(`Failed: ${failure}`);
    if (this.passed.size === 0) console.log('Failed: Nothing was checked.');
    return this.failures.size > 0 || this.passed.size === 0 ? 1 : 0;
  }
}
