import {
  Composer,
  type CST,
  type Document,
  isAlias,
  isMap,
  isScalar,
  isSeq,
  Lexer,
  LineCounter,
  type ParsedNode,
  Parser,
  visit,
  type YAMLError,
} from 'yaml';
import { quote, unknownName } from '../base/words.js';
import type { Path } from '../model/plan.js';
import { InvalidPlan } from './problems.js';

const mostValues = 200_000;
const mostCharacters = 4_000_000;
const deepestNesting = 64;
const tooMany = 'With its aliases written out, the plan has over 200,000 values.';
const tooDeep = `The plan nests over ${deepestNesting} levels deep.`;

type Refuse = (offset: number, message: string) => never;

/** A value with the number of values, characters and levels in it once its aliases are written out. */
interface Sized {
  value: unknown;
  size: number;
  characters: number;
  depth: number;
}

export interface LocatedYaml {
  value: unknown;
  /** The line of the deepest part of `path` that exists. */
  lineOf(path: Path): number;
  isQuoted(path: Path): boolean;
}

/**
 * Reads YAML with every scalar kept as typed (`1.10` stays `1.10`), and remembers the line of every key,
 * through aliases and merges. The library's own conversion loses those lines and is quadratic in keys.
 */
export function parseYaml(text: string, file: string): LocatedYaml {
  const lineCounter = new LineCounter();
  const lineAt = (offset: number): number => lineCounter.linePos(offset).line;
  const refuse: Refuse = (offset, message) => {
    throw new InvalidPlan(file, [{ line: lineAt(offset), message }]);
  };
  const composer = new Composer({ schema: 'failsafe', uniqueKeys: false });
  const [document, second] = composer.compose(tokensOf(text, lineCounter, refuse), true, text.length);
  const error = document?.errors[0] ?? document?.warnings[0];
  if (document && error) {
    const offset = startOfMistake(error, document);
    refuse(offset, explainSyntax(error, text.split('\n')[lineAt(offset) - 1] ?? ''));
  }
  if (second) refuse(second.range[0], 'A plan is one YAML document; a second one starts here.');

  const anchors = new Map<string, Sized>();
  const lines = new WeakMap<object, Map<PropertyKey, number>>();
  const quoted = new WeakMap<object, Set<unknown>>();

  function convert(node: ParsedNode | null): Sized {
    if (node === null) return { value: null, size: 1, characters: 0, depth: 0 };
    if (isAlias(node)) {
      return anchors.get(node.source) ?? refuse(node.range[0], unknownAnchor(node.source, [...anchors.keys()]));
    }
    const sized: Sized = { value: null, size: 1, characters: 0, depth: 0 };
    const child = (inner: ParsedNode | null): unknown => {
      const { value, size, characters, depth } = convert(inner);
      sized.size += size;
      sized.characters += characters;
      sized.depth = Math.max(sized.depth, depth + 1);
      if (sized.size > mostValues) refuse(node.range[0], tooMany);
      if (sized.characters > mostCharacters)
        refuse(node.range[0], 'With its aliases written out, the plan has over 4,000,000 characters.');
      if (sized.depth > deepestNesting) refuse(node.range[0], tooDeep);
      return value;
    };
    if (isSeq(node)) {
      const items = node.items.map(child);
      lines.set(items, new Map(node.items.map((item, index) => [index, lineAt((item.range ?? node.range)[0])])));
      sized.value = items;
    } else if (isMap(node)) {
      const stray = node.flow && node.items.find(({ value }) => value === null)?.key;
      if (stray) {
        const typed = quote(text.slice(stray.range[0], stray.range[1]));
        refuse(
          stray.range[0],
          `${typed} is not "key: value". Inside { }, a value with a comma or braces needs quotes.`,
        );
      }
      const made = mapping(node.items.map(({ key, value }) => [child(key), child(value), (key ?? node).range[0]]));
      const inQuotes = node.items.filter(({ value }) => isScalar(value) && value.type !== 'PLAIN');
      quoted.set(made, new Set(inQuotes.map(({ key }) => isScalar(key) && key.source)));
      sized.value = made;
    } else {
      // YAML reads `type: Bug #12` as "Bug" and a comment, which is hardly ever what was meant.
      if (node.type === 'PLAIN' && node.source && /^ #\d/.test(text.slice(node.range[1], node.range[1] + 3))) {
        refuse(node.range[1], 'This # starts a comment. Quote the whole value, or put a space after the #.');
      }
      sized.value = node.type === 'PLAIN' && node.source === '' ? null : node.source;
      sized.characters = node.source.length;
    }
    if (node.anchor) anchors.set(node.anchor, sized);
    return sized;
  }

  function mapping(pairs: [key: unknown, value: unknown, offset: number][]): object {
    const entries = new Map<string, unknown>();
    const keyLines = new Map<PropertyKey, number>();
    for (const [key, value, offset] of pairs.filter(([name]) => name !== '<<')) {
      if (typeof key !== 'string' || key === '__proto__')
        return refuse(offset, 'This cannot be a key. Quote the value.');
      if (entries.has(key)) refuse(offset, `${quote(key)} is already set on line ${keyLines.get(key)}.`);
      entries.set(key, value);
      keyLines.set(key, lineAt(offset));
    }
    for (const [, merged, offset] of pairs.filter(([name]) => name === '<<')) {
      for (const source of [merged].flat()) {
        if (!isMapping(source)) return refuse(offset, '"<<" merges mappings only.');
        for (const [key, value] of Object.entries(source).filter(([name]) => !entries.has(name))) {
          entries.set(key, value);
          keyLines.set(key, lines.get(source)?.get(key) ?? lineAt(offset));
        }
      }
    }
    const object = Object.fromEntries(entries);
    lines.set(object, keyLines);
    return object;
  }

  const { value } = convert(document?.contents ?? null);
  return {
    value,
    isQuoted(path) {
      const owner = path.slice(0, -1).reduce<unknown>((current, key) => Reflect.get(Object(current), key), value);
      return quoted.get(Object(owner))?.has(path.at(-1)) ?? false;
    },
    lineOf(path) {
      let [current, line] = [value, 1];
      for (const key of path) {
        if (typeof current !== 'object' || current === null) break;
        line = lines.get(current)?.get(key) ?? line;
        current = Reflect.get(current, key);
      }
      return line;
    },
  };
}

export const isMapping = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** Stops at the first stray token, and at nesting that would overflow the stack, rather than read on for seconds. */
function* tokensOf(text: string, lineCounter: LineCounter, refuse: Refuse): Generator<CST.Token> {
  const parser = new Parser(lineCounter.addNewLine);
  lineCounter.addNewLine(0);
  let [documents, commas] = [0, 0];
  for (const lexeme of new Lexer().lex(text)) {
    for (const token of parser.next(lexeme)) {
      yield token;
      if (token.type === 'error' || (token.type === 'document' && ++documents > 1)) return;
    }
    if (lexeme === ',' && ++commas > mostValues) refuse(parser.offset, tooMany);
    // The stack also holds the document and the scalar that is being read.
    if (parser.stack.length > deepestNesting + 2) refuse(parser.offset, tooDeep);
  }
  yield* parser.end();
}

const unknownAnchor = (name: string, known: string[]): string =>
  `${unknownName('anchor', name, known)} An anchor must be complete before its use, and text that starts with * needs quotes.`;

/** The library reports a quote that is never closed at the end of the file. */
function startOfMistake({ code, pos: [offset] }: YAMLError, document: Document.Parsed): number {
  let start = offset;
  if (code === 'MISSING_CHAR') {
    visit(document, {
      Scalar(_, { type, range }) {
        if (type?.startsWith('QUOTE') && range?.[1] === offset) start = range[0];
      },
    });
  }
  return start;
}

/** What a line that YAML rejects looks like, and the likely cure. The first that fits is given. */
const syntaxAdvice: [RegExp, string][] = [
  [/^\s*```/, 'Remove the Markdown fence.'],
  [/[\u00a0\u202f\u3000]/, 'The line has a no-break or wide space. Type a plain one.'],
  [/"[^"]*\\/, "Put text with a backslash in 'single quotes'."],
  [/\$\{/, 'Inside { } or [ ], a value with ${…} needs quotes.'],
  [/: +([*@`%,>|]|[-?]\s*$)/, 'A value that starts with punctuation needs quotes.'],
  [/^[\s-]*\w+:\S/, 'Put a space after the colon.'],
  [/^[^{]*?: [^{:]*: /, 'A value with ": " in it needs quotes.'],
  [/[{[]/, 'Check the brackets, and quote a value that has a comma or a bracket in it.'],
];

function explainSyntax(error: YAMLError, line: string): string {
  if (error.code === 'TAB_AS_INDENT') return 'This line is indented with a tab. YAML needs spaces.';
  if (error.code === 'TAG_RESOLVE_FAILED') return 'A value that starts with "!" needs quotes.';
  const fallback = error.message.includes('quote') ? '' : 'Check the indentation and colons here and on the next line.';
  const advice = syntaxAdvice.find(([shape]) => shape.test(line.slice(0, 500)))?.[1] ?? fallback;
  return `This is not valid YAML: ${error.message.slice(0, 200)}. ${advice}`.trim();
}
