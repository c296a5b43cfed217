import { blocked, type Fault, failed } from '../../rig/base/fault.js';
import { redact } from '../../rig/base/redact.js';

export type Tool = 'heap' | 'vmmap' | 'leaks' | 'sample' | 'malloc_history';

export interface Report {
  text: string;
  /** The target's PID, on which the header and the body must agree. */
  pid(fromBody?: string): number;
  /** Why a figure is not there: the tool's own complaint, where it made one. */
  lacks(what: string): Fault;
}

/** A size as the tools print it: `912K`, `55.0M`, `17635KB`, or bare bytes. */
export const size = String.raw`\d[\d,]*(?:\.\d+)? ?(?:[KMGT]B?)?`;

export function bytesOf(printed: string): number {
  const unit = /[KMGT]/.exec(printed)?.[0];
  // Three digits after a comma are thousands; fewer are a locale's decimals.
  const amount = Number.parseFloat(printed.replace(/,(?=\d{3})/g, '').replace(',', '.'));
  return Math.round(amount * 1024 ** (unit ? 'KMGT'.indexOf(unit) + 1 : 0));
}

const unreadZone =
  /Can't examine target process's malloc zone|unable to inspect heap ranges|is using Address Sanitizer/;

function complaintIn(text: string, tool: Tool): Fault | undefined {
  const line = /^.*(?:cannot examine process|Failed to get DYLD info|\[fatal\]).*$/m.exec(text)?.[0];
  if (line === undefined) return undefined;
  const said = line.replace(/^\w+\[\d+\]: /, '').trim();
  if (!/appropriate privileges|for unknown reasons|try running with .sudo/.test(said)) return failed(redact(said));
  return blocked(
    `${redact(said)}\nRun ${tool} as the user who owns the app and outside any sandbox, ` +
      'on a build signed with com.apple.security.get-task-allow.',
  );
}

/** What the reports of all these tools share. Anything may come before the header, the app's own output too. */
export function openReport(raw: string, tool: Tool): Report {
  const text = raw.replace(/^\uFEFF/, '').replace(/\r+\n/g, '\n');
  const lacks = (what: string): Fault =>
    complaintIn(text, tool) ??
    failed(text.trim() === '' ? `The ${tool} report is empty.` : `The ${tool} report has no ${what}.`);

  // The zone's blocks are missing from every figure, but a footprint and stacks are whole.
  if (tool !== 'vmmap' && tool !== 'sample' && unreadZone.test(text))
    throw blocked(
      `${tool} cannot examine all of the process's malloc zones, so its figures would be incomplete. Use a build without a sanitizer or an allocator of its own.`,
    );
  const author = /^Analysis Tool: .*\/(heap|vmmap|leaks|sample|malloc_history) *$/m.exec(text)?.[1];
  if (author !== undefined && author !== tool) throw failed(`This report is from ${author}, not from ${tool}.`);
  const headers = [...text.matchAll(/^Process: .*\[(\d+)\] *$/gm)];
  if (headers.length > 1) throw failed(`This text holds ${headers.length} reports, so its figures are ambiguous.`);

  const pid = (fromBody?: string): number => {
    const fromHeader = headers[0]?.[1];
    const found = fromHeader ?? fromBody;
    if (found === undefined) throw lacks('process ID');
    if (fromBody !== undefined && fromBody !== found) {
      throw failed(`The ${tool} report names process ${found} in its header, but its figures are for ${fromBody}.`);
    }
    return Number(found);
  };
  return { text, pid, lacks };
}
