const speedBudget = /^(\w+) (p95|minRate) budget$/;

/** Whether the saved figure meets a budget on the real app's speed. Undefined for any other check. */
function meetsBudget({ metrics }, scenario, { name, stage }) {
  const [, measure, statistic] = speedBudget.exec(name) ?? [];
  if (!measure || stage !== 'timing') return undefined;
  const { p95, perSecond, budgets } = [...metrics.timings, ...metrics.quantities].find(
    (series) => series.scenario === scenario && series.name === measure,
  );
  return statistic === 'p95' ? p95 <= budgets.p95 : perSecond >= budgets.minRate;
}

/**
 * The examples have budgets that a busy host can miss. Those must agree with their figures, and all else must pass,
 * but for the scenarios that are `blocked`.
 */
export function assertPassesAtAnySpeed(t, run, blocked = []) {
  const { code, result, text } = run;
  const wanted = result.scenarios.map(({ name, checks }) => {
    if (blocked.includes(name)) return 'blocked';
    const statuses = checks.map((check) => (meetsBudget(run, name, check) === false ? 'failed' : 'passed'));
    t.deepEqual(
      checks.map(({ status }) => status),
      statuses,
      text,
    );
    return statuses.includes('failed') ? 'failed' : 'passed';
  });
  t.deepEqual(
    result.scenarios.map(({ status }) => status),
    wanted,
    text,
  );
  t.deepEqual(
    [...result.checks, result.cleanup].filter(({ status }) => status !== 'passed'),
    [],
    text,
  );
  t.is(code, wanted.includes('failed') ? 1 : wanted.includes('blocked') ? 2 : 0, text);
}
