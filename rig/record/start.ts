import { parseDocument, visit } from 'yaml';
import { pick } from '../base/pick.js';
import type { Plan, Scenario } from '../model/plan.js';

type Mapping = Record<string, unknown>;

/** All that a recorded plan holds besides what was recorded. */
export interface Start {
  /** `app`, `windows` and the like. */
  plan: Mapping & { windows?: Mapping };
  /** `setup`, `args` and the like. */
  scenario: Mapping & { vars?: Mapping };
}

/** What launches the app as this scenario does and runs its setup, as the plan wrote it. */
export function startOf(plan: Plan, { name }: Scenario): Start | undefined {
  const document = parseDocument(plan.lines.join('\n'), { merge: true });
  const defaults = document.getIn(['app', 'defaults'], true);
  // A plan keeps values as typed, so 1.10 must not become 1.1. Only in defaults is it a number.
  visit(document, {
    Map: (_, node) => (node === defaults ? visit.SKIP : undefined),
    Scalar(_, node) {
      if (typeof node.value === 'number' && String(node.value) !== node.source) node.value = node.source;
    },
  });
  const written: Mapping & { scenarios: Record<string, Mapping> } = document.toJS({ maxAliasCount: -1 });
  const scenario = written.scenarios[name];
  return (
    scenario && {
      plan: pick(written, ['app', 'identity', 'windows', 'dismiss']),
      scenario: pick(scenario, ['args', 'env', 'appearance', 'vars', 'setup']),
    }
  );
}
