/** A page runs in a process of its own, and can hang while the app around it answers. `clean` and `hang` are scenarios. */
export async function assertOnlyHangFails(t, box, plan, { clean, hang }) {
  t.timeout(300_000);
  const { result, text } = await box.run(JSON.stringify({ ...plan, scenarios: { clean, hang } }, undefined, 1));
  t.truthy(result, text);
  const [healthy, hung] = result.scenarios;
  t.is(healthy.status, 'passed', text);
  t.false(
    healthy.checks.some(({ name }) => name === 'responsiveness'),
    text,
  );
  t.like(
    hung.checks.find(({ status }) => status !== 'passed'),
    { status: 'failed', code: 'hang' },
    text,
  );
}
