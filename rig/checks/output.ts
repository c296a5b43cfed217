// What an app's output says of its health. The output is private, so only a kind and a class or function is told.
import { redact } from '../base/redact.js';

export interface OutputFinding {
  /** `crash`: a shell has reported its child's. `logged`: an error that the app went on from, as many healthy apps do. */
  kind: 'uncaught' | 'crash' | 'logged';
  what: string;
}

type Reader = [pattern: RegExp, read: (match: RegExpMatchArray, output: string) => OutputFinding | undefined];

const uncaught = (what: string, name?: string): OutputFinding => ({
  kind: 'uncaught',
  what: name ? `${what} (${redact(name)})` : what,
});

/** The rig has turned accessibility on, and its questions may be what a toolkit complains of. */
const ofAccessibility = /accessib|\batk|at[-_]?spi|_at_context|dbind/i;
/** Every event passes through the wrapper's `dispatchEvent`. */
const inJavaWrapper = /\sat org\.GNOME\.Accessibility\.(?![\w$]+\.dispatchEvent)/;
const logRecord = /\b(DEBUG|INFO|WARN(ING)?|ERROR|CRITICAL)\b(?! \*\*)|^Exception ignored/;

const lineBefore = (output: string, index = 0): string =>
  output.slice(output.lastIndexOf('\n', Math.max(0, index - 2)) + 1, index);

/** The `logging` module prints an exception that was handled in the same form, under a line of its own. */
function readTraceback({ 1: name = '', index }: RegExpMatchArray, output: string): OutputFinding | undefined {
  const before = lineBefore(output, index);
  const isChained = /exception( occurred)?:\n\n$/.test(output.slice(Math.max(0, (index ?? 0) - 30), index));
  if (isChained || /^(KeyboardInterrupt|SystemExit)$/.test(name)) return undefined;
  // An app's own hook logs one that nothing has handled, and says so.
  return logRecord.test(before) && !/\bun(caught|handled)\b/i.test(before)
    ? { kind: 'logged', what: `a Python exception (${redact(name)})` }
    : uncaught('an uncaught Python exception', name);
}

const readers: Reader[] = [
  [
    /^Exception (?:in thread ".{0,200}?" |occurred during event dispatching:\n)([\w.$]{1,120}).*(?:\n\s+at .*){0,50}/gm,
    ([trace, name]) => (inJavaWrapper.test(trace) ? undefined : uncaught('an uncaught Java exception', name)),
  ],
  [/^Traceback \(most recent call last\):\n(?:[ \t].*\n){1,4000}([\w.]{1,120})/gm, readTraceback],
  [/^thread '.{0,200}?'(?: \(\d+\))? panicked at /gm, () => uncaught('a Rust panic')],
  [/^(?:panic|fatal error): .*\n(?:.*\n){0,5}?goroutine \d+ /gm, () => uncaught('a Go panic')],
  [
    /^(?:(\w{0,60}Error)\b.*\n(?:.*\n){0,40}?)?Node\.js v\d+\.\d+\.\d+$/gm,
    ([, name]) => uncaught('an uncaught JavaScript exception', name),
  ],
  [
    /(?:^Uncaught Exception:\n|UnhandledPromiseRejectionWarning: |:CONSOLE[(:]\d+\)?\] "Uncaught (?:\(in promise\) )?|JS ERROR: )(\w{0,60}Error\b)?/gm,
    ([, name]) => uncaught('an uncaught JavaScript exception', name),
  ],
  [
    /Terminating app due to uncaught exception '(\w{1,120})'|An uncaught exception was raised/g,
    ([, name]) => uncaught('an uncaught Objective-C exception', name),
  ],
  [/\.swift:\d+: Fatal error/g, () => uncaught('a fatal error in Swift')],
  [
    /terminate called after throwing an instance of '([\w:]{1,120})|due to uncaught exception of type ([\w:]{1,120}\w)/g,
    ([, gnu, llvm]) => uncaught('an uncaught C++ exception', gnu ?? llvm),
  ],
  [
    /^Unhandled [eE]xception[.:]\s+([\w.]{1,120}Exception)/gm,
    ([, name]) => uncaught('an unhandled .NET exception', name),
  ],
  [/ERROR: AddressSanitizer: ([\w-]{1,60})/g, ([, name]) => uncaught('a memory error', name)],
  [
    /^(?:\S{1,200}: line \d+: +\d+ (?=\w)|(?!Aborted$))(Segmentation fault|Bus error|Illegal instruction|Floating point exception|Aborted)(?:$|: \d+| +\(core dumped\)| {2})/gm,
    ([, cause = '']) => ({ kind: 'crash', what: cause }),
  ],
  [
    /\b([\w-]{1,40})-CRITICAL \*\*: (?:[\d:.]+: )?(?:(\w{1,120}): assertion)?.{0,200}/g,
    ([line, domain = '', name]) =>
      ofAccessibility.test(line)
        ? undefined
        : { kind: 'logged', what: `a ${redact(domain)}-CRITICAL${name ? ` in ${redact(name)}` : ''}` },
  ],
  [
    /\.qml:\d+(?::\d+)?: (\w{1,60}Error):/g,
    ([, name = '']) => ({ kind: 'logged', what: `a QML error (${redact(name)})` }),
  ],
];

/** Each distinct finding once. */
export function findingsIn(output: string): OutputFinding[] {
  const all = readers.flatMap(([pattern, read]) =>
    [...output.matchAll(pattern)].flatMap((match) => read(match, output) ?? []),
  );
  return [...new Map(all.map((finding) => [finding.what, finding])).values()];
}
