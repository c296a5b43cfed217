import type { StepSession, VisualChecks } from '../steps/context.js';
import { requireResponsive } from './responsiveness.js';
import { launched, type RunningApp } from './running-app.js';
import type { SessionState } from './workspace.js';

/** What a step is given of its session. */
export function stepSessionOf(
  { context, workspace, softChecks, subject, app, signal }: SessionState & { app?: RunningApp; signal: AbortSignal },
  visual: VisualChecks | undefined,
  starts: Pick<StepSession, 'relaunch' | 'adoptSuccessor'>,
): StepSession {
  const { home, scratch, variables, seen } = workspace;
  return {
    softChecks,
    home,
    scratch,
    variables,
    seen,
    ...starts,
    visual,
    screen: app?.noFrameTimes ? undefined : app?.frames?.screen,
    directory: subject.directory,
    get marks() {
      return workspace.marks;
    },
    startCommand: (command) => workspace.start(command, app?.launch.environment),
    keepOutput: (name, output) => workspace.keepOutput(name, output),
    holdsSecret: (text) => context.secrets.redact(text) !== text,
    // An app may unmask its field later, or show the text elsewhere.
    notePassword: ({ line }, text) => context.secrets.addPassword(`password on line ${line}`, text),
    activity: () => launched(app).processes.activity(),
    requireApp: async () => app?.require(),
    requireResponsive: async (step) => (app && !app.end ? requireResponsive(app, step, softChecks, signal) : undefined),
    endedAt: async () => app?.require().then(() => app.end?.at),
    allowEnd: (purpose) => launched(app).allowEnd(purpose),
  };
}
