import { blocked, type Fault, failed } from '../../rig/base/fault.js';
import { redact } from '../../rig/base/redact.js';

const cause =
  /\[Error\]|\[Warning\].*\b(?:lost|dropped)\b|Trace file had no SwiftUI data|^(?:xctrace: )?error:|^Failed to |^Cannot find process|^Export failed|^Trace is malformed/i;
const refusal = /Failed to gain authorization/;

/** Without the bullet, or the `[0-0]` that a test runner puts before each line. */
const linesOf = (text: string): string[] =>
  text.split(/[\r\n]+/).map((line) => line.trim().replace(/^(?:\[\d[^\]]*\]\s*)?(?:\*\s*)?/, ''));

/** The first error in a log that may still be growing. The exit code can be 0 after any of them. */
export function recorderError(text: string): string | undefined {
  // These two lines quote names, which may hold anything.
  const lines = linesOf(text).filter((line) => !/^(?:Starting recording with|Output file saved as:)/.test(line));
  // The verdict comes on another stream than its cause, so it may come first.
  return lines.find((line) => cause.test(line)) ?? lines.find((line) => line.includes('Recording failed'));
}

/** What is wrong with a recording, by a log that may still be growing. */
export function recorderTrouble(text: string): Fault | undefined {
  if (refusal.test(text)) {
    return blocked(
      'The recorder failed to gain authorization. Run `sudo DevToolsSecurity -enable`, ' +
        'and record a build signed with com.apple.security.get-task-allow.',
    );
  }
  if (/marked restricted and cannot be traced/.test(text))
    return blocked(
      'System Integrity Protection keeps the recorder from this build. Set app.copy: true, or sign it with com.apple.security.get-task-allow.',
    );
  const error = recorderError(text);
  return error === undefined ? undefined : failed(`The recorder reported: ${redact(error)}`);
}

function requireSaved(recording: string): void {
  if (!recording.includes('Recording completed')) {
    const started = /Ctrl-C to stop the recording|ending recording|Stopping recording/.test(recording);
    throw failed(`The recorder's log ends before the recording ${started ? 'was completed' : 'started'}.`);
  }
  if (!/Output file saved as: .*\.trace/.test(recording))
    throw failed("The recorder's log ends before the trace was saved.");
}

/** Passes only the log of a recording that was completed and saved. */
export function judgeRecorderLog(text: string): { warnings: string[] } {
  const trouble = recorderTrouble(text);
  if (trouble) throw trouble;

  const lines = linesOf(text);
  if (lines.join('') === '') throw failed("The recorder's log is empty.");
  // A log may hold several recordings, and an earlier one's end is not a later one's.
  const [before = '', ...recordings] = lines.join('\n').split(/^Starting recording with/m);
  for (const recording of recordings.length > 0 ? recordings : [before]) requireSaved(recording);
  const warnings = lines.flatMap((line) => /\[Warning\] *(?! |Recovery Suggestion)(.+)/i.exec(line)?.[1] ?? []);
  return { warnings: [...new Set(warnings.map(redact))] };
}
