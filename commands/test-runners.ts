// How each test runner tells that a test has ended, and how it went.
import { InvalidInput } from '../rig/base/fault.js';

export type TestOutcome = 'passed' | 'unknown' | { failure: unknown };

type OnEnd = (outcome: TestOutcome) => Promise<void>;

interface NodeContext {
  readonly passed?: boolean;
  readonly error?: Error | null;
  after(hook: () => Promise<void>): void;
  afterEach(hook: (subtest: object) => void): void;
}

interface AvaContext {
  readonly passed: boolean;
  teardown(hook: () => Promise<void>): void;
}

interface VitestContext {
  readonly task: { readonly result?: { state: string; errors?: readonly unknown[] } };
  onTestFinished(hook: () => Promise<void>, timeout?: number): void;
}

/** What `node:test`, ava or Vitest passes to a test's function. */
export type TestContext = NodeContext | AvaContext | VitestContext;

/** Closing takes longer than the 10 s that Vitest gives a hook if the app is slow to quit. */
const hookLimit = 600_000;

function afterNodeTest(test: NodeContext, onEnd: OnEnd): void {
  const errors: Error[] = [];
  const note = ({ error }: Pick<NodeContext, 'error'>): void => {
    if (error) errors.push(error);
  };
  // A subtest counts against its parent only after the parent's hooks.
  test.afterEach(note);
  test.after(() => {
    note(test);
    const [error] = errors;
    if (error) return onEnd({ failure: error.cause ?? error });
    return onEnd(test.passed ? 'passed' : 'unknown');
  });
}

function afterAvaTest(test: AvaContext, onEnd: OnEnd): void {
  // ava keeps the error to itself.
  const failure = { name: 'AssertionError', message: "The test failed. ava's output says why." };
  test.teardown(() => onEnd(test.passed ? 'passed' : { failure }));
}

function afterVitestTest(test: VitestContext, onEnd: OnEnd): void {
  test.onTestFinished(() => {
    const { state, errors = [] } = test.task.result ?? {};
    // A test that is retried keeps the errors of its earlier tries.
    if (state === 'fail') return onEnd({ failure: errors.at(-1) ?? new Error('The test failed.') });
    return onEnd(state === 'pass' ? 'passed' : 'unknown');
  }, hookLimit);
}

/** The test fails if `onEnd` rejects. */
export function afterTest(test: TestContext, onEnd: OnEnd): void {
  const known: TestContext = Object(test);
  if ('onTestFinished' in known) afterVitestTest(known, onEnd);
  else if ('teardown' in known) afterAvaTest(known, onEnd);
  else if ('afterEach' in known) afterNodeTest(known, onEnd);
  else
    throw new InvalidInput(
      '"test" is what node:test, ava or Vitest passes to the function of a test. With another runner, use withApp.',
    );
}
