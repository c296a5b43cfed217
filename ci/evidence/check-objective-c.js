// Holds the names and selectors in an Objective-C program to the SDK. It reads the text, and infers no types.
import { isHandWritten } from './objc2.js';

const applesName = /^(?:(?:NS|CA|CF|CG|CM|CV|SC|IO|AX)[A-Z]\w*[a-z]|Sec[A-Z]|errSec|k(?:[A-Z]{2}|Sec))/;

const pragma = /#pragma clang diagnostic ignored "-Wdeprecated-declarations".*?(?:#pragma clang diagnostic pop|$)/gs;

const withoutText = (source) =>
  source.replace(/"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])+'|\/\/[^\n]*|\/\*.*?\*\/|^#(?:import|include)[^\n]*/gms, ' 0 ');
const allOf = (code, pattern) => [...code.matchAll(pattern)].map(([, found]) => found);

/** The selectors of the messages that are sent. */
function messagesIn(code) {
  const selectors = allOf(code, /@selector\(([\w:]+)\)/g);
  const tokens = code.replace(/@selector\([\w:]+\)/g, '0').match(/@\[|\w+|\S/g) ?? [];
  const open = [];
  for (const [index, token] of tokens.entries()) {
    const inner = open.at(-1);
    const before = tokens[index - 1];
    if (['[', '@[', '(', '{'].includes(token)) open.push({ token, start: index, selector: '', conditions: 0 });
    else if (token === '?' && inner) inner.conditions += 1;
    else if (token === ':' && inner?.conditions > 0) inner.conditions -= 1;
    else if (token === ':' && inner) inner.selector += `${before}:`;
    else if ([']', ')', '}'].includes(token) && open.pop()?.token === '[') {
      // Unlike an index, a message without arguments ends in a word that follows a whole expression.
      const isMessage = index - inner.start > 2 && /^[A-Za-z]/.test(before) && /[\w\])]$/.test(tokens[index - 2]);
      if (inner.selector || isMessage) selectors.push(inner.selector || before);
    }
  }
  return selectors;
}

/** The selectors of the methods that are defined. */
const methodsIn = (code) =>
  allOf(code, /^[-+] ?(\([^{;]*)/gm).map((head) => {
    const bare = head.replace(/\((?:[^()]|\([^()]*\))*\)/g, ' ');
    return bare.match(/\w+:/g)?.join('') ?? bare.trim();
  });

const capitalised = (word) => word[0].toUpperCase() + word.slice(1);

/** Each use is its name and the selectors that it may stand for. */
function selectorsIn(code) {
  const properties = [...code.matchAll(/[\w\])]\.([A-Za-z]\w*)(\s*=(?!=))?/g)].map(([, name, isSet]) =>
    isSet ? [name, `set${capitalised(name)}:`] : [name, name, `is${capitalised(name)}`],
  );
  return [...[...messagesIn(code), ...methodsIn(code)].map((selector) => [selector, selector]), ...properties];
}

/** `sources` are the text of each .m file by its name, and `headers` that of the program's own headers. */
export function checkObjectiveC(sdk, findings, sources, headers = []) {
  const whole = withoutText(Object.values(sources).join('\n'));
  const named = sdk.withAncestors(whole.match(/\w+/g));
  const own = new Set([...methodsIn(whole), ...allOf(whole, /@property[^;]*?(\w+);/g)]);
  const fields = new Set([
    ...sdk.fields,
    'origin',
    'size',
    'x',
    'y',
    ...(withoutText(headers.join('\n')).match(/\w+/g) ?? []),
  ]);
  const judged = new Set();

  function judge(kind, file, name, declarations, mayBeDeprecated) {
    if (judged.has(`${name} ${mayBeDeprecated}`)) return;
    judged.add(`${name} ${mayBeDeprecated}`);
    const deprecated = declarations.filter(({ isDeprecated }) => isDeprecated);
    if (isHandWritten(name)) findings.skip('objc2 does not generate it', name);
    else if (declarations.length === 0) findings.judge(kind, `${file}: ${name} is not in the SDK.`);
    else if (deprecated.length === 0) findings.judge(kind);
    else if (mayBeDeprecated) findings.skip('deprecated, under a pragma that allows it', name);
    else if (deprecated.length === declarations.length) findings.judge(kind, `${file}: ${name} is deprecated.`);
    else
      findings.skip(
        'deprecated in one class that has it, which may not be the receiver',
        `${name} (${deprecated.map(({ owner }) => owner).join(' ')})`,
      );
  }

  function checkCode(file, code, mayBeDeprecated) {
    for (const name of (code.match(/\w+/g) ?? []).filter((word) => applesName.test(word)))
      judge('classes, types, functions and constants', file, name, [sdk.names.get(name) ?? []].flat(), mayBeDeprecated);
    for (const [name, ...selectors] of selectorsIn(code)) {
      const all = selectors.flatMap((selector) => sdk.methods.get(selector) ?? []);
      // A receiver is most likely of a class that the program names.
      const likely = all.filter(({ owner }) => named.has(owner));
      if (likely.length === 0 && (own.has(name) || fields.has(name))) continue;
      judge('selectors', file, selectors[0], likely.length > 0 ? likely : all, mayBeDeprecated);
    }
  }

  for (const [file, source] of Object.entries(sources)) {
    checkCode(file, withoutText(source.replace(pragma, '')), false);
    for (const allowed of source.match(pragma) ?? []) checkCode(file, withoutText(allowed), true);
  }
}
