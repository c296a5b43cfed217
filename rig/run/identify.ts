import { asFault } from '../base/fault.js';
import {
  judgeAgreement,
  judgeArchitectures,
  judgeExpected,
  judgeRequired,
  type Statement,
} from '../checks/identity.js';
import { shown } from '../checks/verdict.js';
import type { IdentitySettings } from '../model/plan.js';
import type { StagedVerdict, Verdict } from '../model/result.js';
import type { LeftOut } from '../model/scenarios-file.js';
import { appFields } from '../plan/identity-schema.js';
import type { AppPackage } from '../ports/package.js';
import type { Secrets } from '../results/secrets.js';
import { askCommand, type CommandContext, readManifest, statementsIn } from './identity-sources.js';

export interface Identity {
  /** Every field by its name as a variable. Where sources differ, the package wins, and then the manifest. */
  variables: Record<string, string>;
  /** The app's own fields, by their short names. */
  fields: Record<string, string>;
  checks: StagedVerdict[];
  leftOut: LeftOut[];
}

/** Each statement of a source once more, as one about the app's field that it gives. */
function aboutTheApp(
  statements: readonly Statement[],
  { plist }: AppPackage,
  { fields }: IdentitySettings,
): Statement[] {
  return appFields.flatMap((name) => {
    const field = `app.${name}`;
    const usual = [`plist.${plist?.keys[name]}`, `manifest.${name}`, `command.${name}`];
    const named = fields.find(([own]) => own === field)?.[1] ?? [];
    // A key that the plan names takes the place of the usual one in that source.
    const places = usual.flatMap((place) => {
      const own = named.filter((other) => other.split('.')[0] === place.split('.')[0]);
      return own.length > 0 ? own : [place];
    });
    return places.flatMap((place) => statements.filter((one) => one.field === place).map((one) => ({ ...one, field })));
  });
}

/** Reads what a build says of itself, and holds that to the plan and to what `--expect` has `demanded`. */
export async function identify(
  app: AppPackage,
  settings: IdentitySettings,
  demanded: IdentitySettings['expect'],
  context: CommandContext & { secrets: Secrets },
): Promise<Identity> {
  const { platform } = app;
  const verdicts: Verdict[] = [];
  const leftOut: LeftOut[] = [];
  const leaveOut = (what: string): number =>
    leftOut.push({ scenario: 'identity', what, reason: `not for ${platform}` });
  const attempt = <T>(name: string, work: Promise<T[]>): Promise<T[]> =>
    work.catch((error: unknown) => {
      context.signal.throwIfAborted();
      const { status, message: reason } = asFault(error);
      verdicts.push({ name, status, reason });
      return [];
    });

  const statements = statementsIn(app.plist?.values, 'plist');
  const manifest = settings.manifest[platform];
  if (manifest) statements.push(...(await attempt('manifest', readManifest(app, manifest))));
  for (const command of settings.commands) {
    const words = command.run[platform];
    if (words) statements.push(...(await attempt('command', askCommand(app, words, command, context))));
  }
  statements.push(...aboutTheApp(statements, app, settings));
  // CI has the version and the commit in its environment too.
  const expected = [...settings.expect, ...demanded].flatMap(([, test]) => ('literal' in test ? [test.literal] : []));
  const stated = statements.filter(({ field }) => field.startsWith('app.')).map(({ value }) => value);
  context.secrets.keepPublic([...stated, ...expected]);

  const isUnasked = verdicts.some(({ status }) => status === 'blocked');
  const applies = (what: string, fields: readonly string[]): boolean =>
    app.plist !== undefined || !fields.some((field) => field.startsWith('plist.')) || !leaveOut(what);
  const judge = (verdict: Verdict, fields: readonly string[], needed: number): void => {
    // What a command would have said, had it run, is not the build's fault.
    const lacks = fields.some((field) => statements.filter((one) => one.field === field).length < needed);
    verdicts.push(verdict.status === 'failed' && isUnasked && lacks ? { ...verdict, status: 'blocked' } : verdict);
  };
  const required = settings.require.filter((field) => applies(`required ${field}`, [field]));
  if (required.length > 0) judge(judgeRequired(required, statements), required, 1);
  for (const fields of settings.agree)
    if (applies(`agreement of ${fields.join(' and ')}`, fields))
      judge(judgeAgreement(fields, statements), fields, fields.length === 1 ? 2 : 1);
  for (const [field, test] of settings.expect)
    if (applies(`expected ${field}`, [field])) judge(judgeExpected(field, test, statements), [field], 1);
  for (const [field, test] of demanded) judge(judgeExpected(field, test, statements), [field], 1);

  const wanted = settings.architectures[platform];
  const built = wanted && app.architectures().then((found) => [judgeArchitectures(wanted, found)]);
  if (built) verdicts.push(...(await attempt('architectures', built)));
  const signed = shown('signature', 'The signature passes a strict check.', [app]);
  const checked = settings.signature && app.requireSignature?.().then(() => [signed]);
  if (checked) verdicts.push(...(await attempt('signature', checked)));
  else if (settings.signature) leaveOut('signature');

  const variables = Object.fromEntries(statements.toReversed().map(({ field, value }) => [field, value]));
  return {
    variables,
    fields: Object.fromEntries(
      Object.entries(variables)
        .flatMap(([name, value]) => (name.startsWith('app.') ? [[name.slice(4), value]] : []))
        .reverse(),
    ),
    checks: verdicts.map((verdict) => ({ ...verdict, stage: 'identity' })),
    leftOut,
  };
}
