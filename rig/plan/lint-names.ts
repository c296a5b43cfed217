// The windows and variables that a part of a plan names must exist.
import { unknownName } from '../base/words.js';
import type { Path, Plan, Scenario } from '../model/plan.js';
import { type LineOf, lazyProblem, type Problem } from '../schema/problems.js';
import { windowsNamedBy } from '../steps/windows-named.js';
import { appFields, isIdentityVariable } from './identity-schema.js';
import { located, usesOf } from './lint-steps.js';
import { type Known, type Use, unknownVariable, usesIn } from './lint-variables.js';

export class NameLint {
  /** Every scenario shares these, so they are searched once. */
  private readonly windowUses: Map<string, Use[]>;

  constructor(
    private readonly plan: Plan,
    private readonly lineOf: LineOf,
  ) {
    const windows = Object.entries(plan.windows);
    this.windowUses = new Map(windows.map(([name, selector]) => [name, usesIn(selector, ['windows', name])]));
  }

  unknownWindow(name: string | undefined, path: Path): Problem[] {
    if (name === undefined || this.windowUses.has(name)) return [];
    return [lazyProblem(this.lineOf(path), () => unknownName('window', name, [...this.windowUses.keys()]))];
  }

  /** The variables that have a value at a scenario's launch, and those given. */
  known({ vars }: Scenario, ...more: string[]): Known {
    const { app, identity } = this.plan;
    const ofApp = Object.values(app.path).some((path) => path !== undefined) ? ['path', ...appFields] : [];
    const names = [...ofApp.map((field) => `app.${field}`), ...Object.keys(vars).map((name) => `vars.${name}`)];
    return {
      names: new Set(['home', 'plan.dir', ...names, ...more]),
      alsoHas: (name) => isIdentityVariable(name, identity),
    };
  }

  inWindow(name: string, known: Known): Problem[] {
    return unknownVariable(this.windowUses.get(name) ?? [], known, this.lineOf);
  }

  inSteps(scenario: Scenario, key: 'setup' | 'steps'): Problem[] {
    const known = key === 'steps' ? this.known(scenario, 'cycle') : this.known(scenario);
    const steps = located(scenario[key], ['scenarios', scenario.writtenName, key]);
    const named = steps.flatMap(([step, at]) => windowsNamedBy(step, at));
    return [
      ...named.flatMap(([name, at]) => this.unknownWindow(name, at)),
      ...[...new Set(named.map(([name]) => name))].flatMap((name) => this.inWindow(name, known)),
      ...steps.flatMap(([step, at]) => unknownVariable(usesOf(step, at), known, this.lineOf)),
    ];
  }
}
