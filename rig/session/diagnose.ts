import writeFileAtomic from 'write-file-atomic';
import { inTime } from '../base/deadline.js';
import { asFault, type Fault, messageOf } from '../base/fault.js';
import type { Check } from '../model/result.js';
import type { RunContext } from '../run/context.js';
import { describeWindows } from '../ui/describe.js';
import { pictureOfWindows } from '../ui/picture.js';
import type { RunningApp } from './running-app.js';

const lookLimit = 3000;
const pictureLimit = 10_000;

/** Adds to a failure what was there instead, and a picture. Trouble in doing so is told, and hides nothing. */
export async function diagnose(
  fault: Fault,
  app: RunningApp,
  { folder, signal }: RunContext,
  fileName: string,
): Promise<Pick<Check, 'status' | 'reason' | 'picture' | 'crashReport'>> {
  try {
    await app.require();
  } catch (error) {
    // Whatever else went wrong came of the app's end.
    const report = await app.launch.crashReport?.(app.process, signal);
    if (!report) return { status: 'failed', reason: asFault(error).message };
    const crashReport = folder.newFile('private', fileName, report.extension);
    await writeFileAtomic(folder.absolute(crashReport), report.text);
    return { status: 'failed', reason: `The app crashed${report.cause ? ` with ${report.cause}` : ''}.`, crashReport };
  }
  if (fault.check) return { status: fault.status, reason: fault.message };
  const { driver } = app.scene;
  const look = (unmet: string, words: Promise<string> | undefined): Promise<string> =>
    inTime(lookLimit, unmet, words ?? Promise.resolve('')).catch(messageOf);
  // Asked first, since a capture can itself move the focus.
  const circumstance = await inTime(lookLimit, '', driver.circumstance?.() ?? Promise.resolve(undefined)).catch(
    () => undefined,
  );
  const lines = [
    fault.message,
    circumstance?.note,
    await look('The app did not answer an accessibility query', fault.explain?.()),
    await look('The windows could not be listed', describeWindows(driver)),
    await inTime(lookLimit, '', app.scene.explainStrangers()).catch(() => ''),
    fault.hint,
  ];
  let picture: string | undefined;
  try {
    const png = await inTime(pictureLimit, 'The capture did not finish', pictureOfWindows(driver));
    if (png) {
      const file = folder.newFile('evidence', fileName, 'png');
      await writeFileAtomic(folder.absolute(file), png);
      picture = file;
    }
  } catch (error) {
    lines.push(`There is no picture: ${messageOf(error)}`);
  }
  return {
    status: circumstance?.blocks ? 'blocked' : fault.status,
    reason: [...new Set(lines)].filter(Boolean).join('\n'),
    picture,
  };
}
