import { type AppUnderTest, isScripted, type Plan, type Scenario } from '../model/plan.js';
import { stepsOf } from '../model/steps.js';
import { rulesBeside } from '../session/dismissals.js';
import type { SessionContext, SessionOptions } from '../session/options.js';
import { Session } from '../session/session.js';
import { usesPixels } from '../steps/pixel-uses.js';
import { moduleOf, restartsApp, startsApp } from '../steps/registry.js';

/** Opens a session with what a scenario's steps need of it. Those of a script are not known, so it provides for any. */
export function openSessionFor(
  context: SessionContext,
  plan: Plan,
  scenario: Scenario,
  { takesPictures, ...own }: Partial<SessionOptions> & Pick<SessionOptions, 'purpose'> & { takesPictures?: boolean },
): Promise<Session> {
  const steps = stepsOf(scenario);
  const needs = steps.flatMap((step) => moduleOf(step).needs?.(step.action.written) ?? []);
  const mayDoAnything = isScripted(scenario);
  const subject: AppUnderTest = {
    ...plan,
    app: { ...plan.app, args: [...plan.app.args, ...scenario.args], env: { ...plan.app.env, ...scenario.env } },
    dismiss: rulesBeside(plan.dismiss, [...scenario.setup, ...scenario.steps]),
  };
  return Session.open({ ...context, launcher: scenario.hasApp ? context.launcher : undefined }, subject, {
    name: scenario.name,
    vars: scenario.vars,
    allow: scenario.allow,
    hasMarks:
      mayDoAnything || scenario.marks.length > 0 || steps.some(({ effects }) => effects.some(({ mark }) => mark)),
    // Only frames tell when pixels changed, also where no step waits for one.
    frames: scenario.frames ? 'awaited' : usesPixels(scenario, plan) ? 'kept' : undefined,
    mayRelaunch: mayDoAnything || steps.some((step) => startsApp(step) || restartsApp(step)),
    appearance: scenario.appearanceBy === 'rig' ? scenario.appearance : undefined,
    keyboardNavigation: scenario.keyboardNavigation || needs.includes('keyboard navigation'),
    capturesCovered: takesPictures && (mayDoAnything || needs.includes('covered windows')),
    usesClipboard: mayDoAnything || needs.includes('clipboard'),
    ...own,
  });
}
