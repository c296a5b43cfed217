import { blocked, messageOf } from '../../../rig/base/fault.js';
import type { Prerequisite } from '../../../rig/ports/desktop.js';
import type { Frames } from '../../../rig/ports/frames.js';
import { plainEnvironment, type Tools } from '../mac.js';
import { builtRecorder } from './build.js';
import { Recorder, type WindowFilter } from './recorder.js';

/** Starts to record, until the tools' host closes. Only an app that starts after this is in the frames. */
export async function watchFrames(
  tools: Tools,
  filter: WindowFilter,
  signal?: AbortSignal,
): Promise<Frames | { unavailable: string }> {
  const host = tools.host.scope();
  const { mac } = tools;
  try {
    const executable = await builtRecorder(tools);
    const recorder = await host.own(
      (marker) => new Recorder(executable, { ...plainEnvironment(mac), ...marker }, filter),
    );
    const close = (): void => recorder.close();
    host.journal.defer(close);
    signal?.throwIfAborted();
    signal?.addEventListener('abort', close);
    // The desktop is known by the frames that come before the app.
    const isAlive = await recorder
      .answer()
      .then(() => recorder.flush())
      .then(() => recorder.hasMoreFramesThan(0))
      .finally(() => signal?.removeEventListener('abort', close));
    if (!isAlive) throw blocked(`The stream of frames started, and stayed silent. ${recorder.remedy}`);
    host.relyOn(() => recorder.answer());
    return recorder;
  } catch (error) {
    signal?.throwIfAborted();
    await host.close();
    return { unavailable: messageOf(error) };
  }
}

/** Records for a moment, since macOS may refuse a stream although the permission is granted. */
export async function framesPrerequisite(tools: Tools): Promise<Prerequisite> {
  const host = tools.host.scope();
  const frames = await watchFrames(tools.on(host), { isOfApp: async () => false, isPrivate: async () => true });
  const trouble = [...('unavailable' in frames ? [frames.unavailable] : []), ...(await host.close())];
  return {
    name: 'Frames',
    met: trouble.length === 0,
    optional: true,
    state:
      trouble.length === 0
        ? 'can be recorded'
        : 'cannot be recorded, so captures verify what is drawn, and budgets on frames are blocked',
    fix: trouble.join(' '),
  };
}
