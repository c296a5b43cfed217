/** `wanted` is a code, or a list where the moment decides which. */
export function assertCode(t, { code, reason }, wanted) {
  // A real Mac may tell of a crash only in a report that comes too late.
  const isUntoldCrash = process.platform === 'darwin' && wanted === 'crash' && reason === 'The app exited.';
  t.true([isUntoldCrash ? 'exit' : wanted].flat().includes(code), `${code} instead of ${wanted}: ${reason}`);
}
