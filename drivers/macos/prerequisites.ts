import type { Consent, Prerequisite } from '../../rig/ports/desktop.js';
import { backupsKept } from './defaults.js';
import type { Tools } from './mac.js';
import type { Session } from './native/screen.js';
import { inputMethodRemedy, regrant, secureInputRemedy } from './self-check.js';
import type { MacSystem } from './system.js';

const oldestVersion = 15;

export const isDisposable = ({ disposable }: Consent, { env } = process): boolean =>
  disposable === true || (env.GITHUB_ACTIONS === 'true' && env.RUNNER_ENVIRONMENT === 'github-hosted');

export const consentPrerequisite = (consent: Consent): Prerequisite => ({
  name: 'Consent to use this desktop',
  met: isDisposable(consent) || consent.authorizeDesktop === true,
  state: isDisposable(consent) ? 'a disposable machine' : consent.authorizeDesktop ? 'given by the owner' : 'not given',
  fix: "A run takes the keyboard focus, moves the pointer and swaps the app's defaults. On your own Mac, pass --authorize-desktop; on a throwaway machine, --disposable.",
});

const grant = (name: string, pane: string, met: boolean): Prerequisite => ({
  name: `${name} permission`,
  met,
  state: met ? 'granted' : 'not granted',
  fix: `In System Settings > Privacy & Security > ${pane}, allow the terminal or agent that starts apprig, and restart it. "apprig doctor --request" asks for it.`,
});

export const sessionPrerequisites = ({
  state,
  accessibility,
  postEvents,
  screenRecording,
  securityDialog,
}: Session): Prerequisite[] => [
  {
    name: 'Screen',
    met: state === 'open',
    state: { open: 'unlocked', locked: 'locked', none: 'this user has no desktop session in front' }[state],
    fix: 'Log in at the Mac and unlock it. An SSH session has no desktop.',
  },
  grant('Accessibility', 'Accessibility', accessibility),
  grant('Event-posting', 'Accessibility', postEvents),
  grant('Screen Recording', 'Screen & System Audio Recording', screenRecording),
  {
    name: 'Keychain or password dialog',
    met: !securityDialog,
    state: securityDialog ? 'on screen' : 'none',
    fix: 'The rig never answers such a dialog. Cancel it, and do not choose Reset. The app cannot reach the login keychain from a fresh home, so have it use the default keychain.',
  },
];

export async function hostPrerequisites(system: MacSystem, tools: Tools): Promise<Prerequisite[]> {
  const version = (await tools.output('sw_vers', '-productVersion')).trim();
  return [
    {
      name: 'macOS',
      met: Number.parseInt(version, 10) >= oldestVersion,
      state: version,
      fix: `Use macOS ${oldestVersion} or later.`,
    },
    ...sessionPrerequisites(await system.ask('session')),
  ];
}

/** A run goes ahead with either, since a plan may not be affected. */
export async function keyboardPrerequisites(system: MacSystem): Promise<Prerequisite[]> {
  const { secureInput, inputMethod } = await system.ask('keyboardState');
  return [
    {
      name: 'Secure input',
      met: !secureInput,
      optional: true,
      state: secureInput ? 'on, which can keep the app from getting the focus' : 'off',
      fix: secureInputRemedy,
    },
    {
      name: 'Input method',
      met: !inputMethod,
      optional: true,
      state: inputMethod ? 'active, so typing is blocked' : 'none',
      fix: inputMethodRemedy,
    },
  ];
}

/** What can be tried without an app. The pointer is moved, by one point, only with consent. */
export async function reachPrerequisites(system: MacSystem, consent: Consent): Promise<Prerequisite[]> {
  const { accessibility, postEvents } = await system.ask('session');
  const tried = (name: string, met: boolean | undefined, yes: string, no: string): Prerequisite[] =>
    met === undefined ? [] : [{ name, met, state: met ? yes : no, fix: regrant }];
  const answers = accessibility ? await system.ask('otherAppAnswers', []) : undefined;
  const follows = postEvents && consentPrerequisite(consent).met ? await system.ask('pointerFollows') : undefined;
  return [
    ...tried('Accessibility queries', answers, 'answered', 'not answered, even by the Dock'),
    ...tried('Pointer', follows, 'follows a move', 'does not follow a move').map((one) => ({ ...one, optional: true })),
  ];
}

export function backupPrerequisite(tools: Tools): Prerequisite {
  const domains = backupsKept(tools).map(({ domain }) => domain);
  return {
    name: 'Defaults that a run has not restored',
    met: domains.length === 0,
    state: domains.join(', ') || 'none',
    fix: 'If no run is going on, quit the app and run "apprig clean --apply".',
  };
}

interface Permissions {
  askForAccessibilityAccess(): void;
  askForScreenCaptureAccess(openPreferences: boolean): void;
}

/** Has macOS ask the user. The optional package also opens System Settings, but it may not have been built. */
export async function requestGrants(system: MacSystem, load: () => Permissions): Promise<void> {
  const { accessibility, postEvents, screenRecording } = await system.ask('session');
  if (!postEvents) await system.ask('requestPostEvents');
  try {
    if (!accessibility) load().askForAccessibilityAccess();
    if (!screenRecording) load().askForScreenCaptureAccess(true);
  } catch {
    if (!accessibility) await system.ask('requestAccessibility');
    if (!screenRecording) await system.ask('requestScreenRecording');
  }
}
