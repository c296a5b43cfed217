// The control app's tree as xa11y reads it. It shares no code with our drivers, so it does not share their mistakes.

import * as z from 'zod';
import { messageOf } from '../base/fault.js';
import { complaintOf } from '../process/host.js';
import type { Session } from '../session/session.js';

const readingLimit = 60_000;

const peerElement = z.object({
  role: z.string(),
  name: z.string(),
  value: z.string(),
  visible: z.boolean(),
  focused: z.boolean(),
  enabled: z.boolean(),
  bounds: z.object({ x: z.number(), y: z.number(), width: z.number(), height: z.number() }).optional(),
  /** An index into the same list. */
  parent: z.number().optional(),
});

const peerReading = z.object({
  isInstalled: z.boolean(),
  windows: z.array(z.object({ elements: z.array(peerElement) })),
});

export type PeerElement = z.infer<typeof peerElement>;
export type PeerReading = z.infer<typeof peerReading>;

export type SecondOpinion =
  { status: 'read'; windows: PeerReading['windows'] } | { status: 'absent' | 'failed'; reason: string };

/** Runs `script` for the app's PID. Whatever goes wrong is a part of the answer, and never an error. */
export async function secondOpinion(session: Session, script: string | undefined): Promise<SecondOpinion> {
  if (script === undefined) return { status: 'absent', reason: 'xa11y cannot read this desktop.' };
  try {
    const { launched, context, signal } = session;
    for (const window of await launched.scene.driver.windows.list())
      if (await window.isPrivate?.()) return { status: 'failed', reason: "A window shows the user's own files." };
    await launched.require();
    // The app's environment names its display and its bus.
    const { environment: env } = launched.launch;
    const command = { file: process.execPath, args: [script, String(launched.owner.pid)], env };
    const result = await context.host.run(command, readingLimit, signal);
    if (result.status !== 0) return { status: 'failed', reason: complaintOf('xa11y', result) };
    // Only then is it known that the PID was the app's all along.
    await launched.require();
    const { isInstalled, windows } = peerReading.parse(JSON.parse(result.stdout));
    if (isInstalled) return { status: 'read', windows };
    return { status: 'absent', reason: 'Install it beside apprig: npm install --save-dev @crowecawcaw/xa11y' };
  } catch (error) {
    return { status: 'failed', reason: messageOf(error) };
  }
}
