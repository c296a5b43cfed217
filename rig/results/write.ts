import { blocked } from '../base/fault.js';
import { causeOf, replaceFile } from '../process/files.js';

export function writeResultFile(file: string, text: string): void {
  try {
    replaceFile(file, text);
  } catch (error) {
    throw blocked(
      `Cannot write ${file}: ${causeOf(error)}. Its folder must stay in place, writable and with room to spare. Choose another with --out.`,
    );
  }
}
