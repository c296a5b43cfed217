import { messageOf } from '../../../rig/base/fault.js';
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
  const { host, mac } = tools;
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
    await recorder
      .answer()
      .then(() => recorder.flush())
      .finally(() => signal?.removeEventListener('abort', close));
    host.relyOn(() => recorder.answer());
    return recorder;
  } catch (error) {
    signal?.throwIfAborted();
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
    state: trouble.length === 0 ? 'can be recorded' : 'cannot be recorded, so budgets on them are blocked',
    fix: trouble.join(' '),
  };
}
