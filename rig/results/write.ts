import { blocked } from '../base/fault.js';
import { causeOf, replaceFile } from '../process/files.js';

export function writeResultFile(file: string, contents: string | Buffer): void {
  try {
    replaceFile(file, contents);
  } catch (error) {
    throw blocked(
      `Cannot write ${file}: ${causeOf(error)}. Its folder must stay in place, writable and with room to spare. Choose another with --out.`,
    );
  }
}
