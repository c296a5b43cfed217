// Reads what Apple's SDK declares from objc2-generated, the Rust that is made of its headers.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { getOrInsert } from '../../dist/rig/base/maps.js';

const frameworks = [
  ...['AppKit', 'ApplicationServices', 'Carbon', 'CoreFoundation', 'CoreGraphics', 'CoreMedia', 'CoreServices'],
  ...['CoreVideo', 'Foundation', 'IOKit', 'QuartzCore', 'ScreenCaptureKit', 'Security'],
];

/** Rust's own types, and those that objc2 writes by hand, by their names in abi.ts. */
const basicTypes = {
  void: '()',
  bool: 'bool',
  u8: 'u8 c_uchar Boolean Bool',
  i16: 'i16 c_short',
  u16: 'u16 c_ushort UniChar',
  i32: 'i32 c_int OSStatus libc::pid_t',
  u32: 'u32 c_uint OptionBits',
  i64: 'i64 isize c_long CFIndex NSInteger',
  u64: 'u64 usize c_ulong CFTypeID CFHashCode CFOptionFlags NSUInteger UniCharCount',
  f32: 'f32 c_float',
  f64: 'f64 c_double CGFloat',
  CGPoint: 'CGPoint',
  CGRect: 'CGRect',
};

/** What objc2 writes by hand: the basic types, reference counting, NSObject's own methods and variadic ones. */
export const isHandWritten = (name) =>
  /^(CGFloat|(CG|NS)(Point|Rect|Size)|NSU?Integer|NSApp|NSObject|C[FGV]\w*(Retain|Release))$/.test(name) ||
  ['alloc', 'class', 'isEqual:', 'isKindOfClass:', 'stringWithFormat:'].includes(name);

const syntax = new RegExp(
  [
    /\/\/ TODO: pub fn (?<inline>\w+)/,
    /\/\/[^\n]*/,
    /#\[(?<attribute>(?:"(?:\\.|[^"\\])*"|[^\]"])*)\]/,
    /\bimpl(?:<[^>]*>)?\s+(?<implemented>\w+)(?:<[^>]*>)?(?:\s+for\s+(?<implementer>\w+))?[^{;]*\{/,
    /\btrait (?<trait>\w+)(?<parents>[^{]*)\{/,
    /\bstruct (?<struct>\w+)(?:\(pub (?<wrapped>[^)]+)\)| \{(?<fields>[^}]*)\})?/,
    /\btype (?<type>\w+) =\s*(?<aliased>[^;]+);/,
    /\b(?<storage>const|static) (?<constant>\w+)(?::\s*(?<declared>[^=;]+?))?(?:\s*=\s*(?<value>[^;]+))?;/,
    /(?<isPublic>\bpub (?:unsafe )?)?\bfn (?<fn>\w+)(?<signature>[^;{]*)(?<end>[;{])/,
    /\buse [^;]*;/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'gs',
);

/** The result's type, and then each parameter's. `self` is left out. */
function typesIn(signature) {
  const parameters = [''];
  const text = signature.replaceAll('->', '→');
  let index = text.indexOf('(') + 1;
  for (let depth = 0; depth > 0 || (text[index] ?? ')') !== ')'; index += 1) {
    depth += Number('(<['.includes(text[index])) - Number(')>]'.includes(text[index]));
    if (depth === 0 && text[index] === ',') parameters.push('');
    else parameters[parameters.length - 1] += text[index];
  }
  const result = /→(.*)/s.exec(text.slice(index))?.[1] ?? '()';
  const types = parameters.flatMap((parameter) => /:(.*)/s.exec(parameter)?.[1] ?? []);
  return [result, ...types].map((type) => type.trim());
}

export class Sdk {
  /** By their names in C: classes, protocols, types, constants, variables and functions. */
  names = new Map();
  /** By selector, each with its class, protocol or category. */
  methods = new Map();
  /** A class's superclasses and protocols, and a protocol's own. */
  parents = new Map();
  fields = new Set();

  constructor(folder) {
    for (const framework of frameworks.filter((name) => existsSync(join(folder, name))))
      for (const file of readdirSync(join(folder, framework), { recursive: true }))
        if (file.endsWith('.rs')) this.read(readFileSync(join(folder, framework, file), 'utf8'), framework);
  }

  /** As abi.ts would name it. Undefined for one that cannot be resolved. */
  abiType(type) {
    if (/^(\*|&|Option<|NonNull<|Retained<)/.test(type)) return 'ptr';
    const basic = Object.keys(basicTypes).find((name) => basicTypes[name].split(' ').includes(type));
    const underlying = this.names.get(type)?.underlying;
    return basic ?? (underlying && this.abiType(underlying));
  }

  /** Of a number, a name, or two of those with an operator. Undefined for anything else. */
  evaluate(expression = '') {
    const bare = expression.replace(/^Self\((.*)\)$/, '$1').replace(/ as \w+$/, '');
    if (/^-?(0x[\da-f]+|\d+)$/i.test(bare)) return Number(bare);
    if (/^\w+$/.test(bare)) return this.evaluate(this.names.get(bare)?.value);
    const [, left, operator, right] = /^(\w+) ?(<<|\+|-) ?(\w+)$/.exec(bare) ?? [];
    const [a, b] = operator ? [this.evaluate(left), this.evaluate(right)] : [];
    return a === undefined || b === undefined ? undefined : { '<<': a * 2 ** b, '+': a + b, '-': a - b }[operator];
  }

  /** These classes and protocols, and all that they inherit from. */
  withAncestors(names) {
    const all = new Set(names);
    for (const name of all) for (const parent of this.parents.get(name) ?? []) all.add(parent);
    return all;
  }

  read(text, framework) {
    let attributes = [];
    let owner;
    let isInDeprecatedFunction = false;
    const inherit = (child, parents) => getOrInsert(this.parents, child, () => []).push(...parents);
    for (const { groups: found } of text.matchAll(syntax)) {
      if (found.attribute) attributes.push(found.attribute);
      if (found.attribute || !Object.values(found).some(Boolean)) continue;
      const attribute = (pattern) => attributes.map((one) => pattern.exec(one)).find(Boolean)?.[1];
      const isDeprecated = attribute(/^(deprecated)/) !== undefined;
      const alias = attribute(/^doc\(alias = "(\w+)"/);
      const selector = attribute(/^unsafe\(method\(([\w:]+?)_?\)/);
      const declare = (name, more) => this.names.set(name, { framework, isDeprecated, ...more });
      if (found.inline) declare(found.inline, { isDeprecated: false });
      else if (found.implementer) inherit(found.implementer, [found.implemented]);
      else if (found.implemented) owner = found.implemented;
      else if (found.trait) {
        owner = found.trait;
        declare(owner);
        inherit(owner, found.parents.match(/\w+/g) ?? []);
        // A category on NSObject serves every class.
        if (/^NSObject./.test(owner)) inherit('NSObject', [owner]);
      } else if (found.struct) {
        for (const name of [found.struct, alias ?? found.struct]) declare(name, { underlying: found.wrapped });
        inherit(found.struct, attribute(/^unsafe\(super\((.*)\)/s)?.match(/\w+/g) ?? []);
        for (const [, field] of found.fields?.matchAll(/\bpub (\w+):/g) ?? []) this.fields.add(field);
      } else if (found.type) declare(found.type, { underlying: found.aliased });
      else if (found.constant) {
        const isVariable = found.storage === 'static' && !found.value;
        declare(alias ?? found.constant, { value: found.value, variableType: isVariable ? found.declared : undefined });
      } else if (selector)
        getOrInsert(this.methods, selector, () => []).push({ owner, isDeprecated, signature: found.signature });
      // A C function is declared inside the Rust function that wraps it, which has the attributes.
      else if (found.end === '{') isInDeprecatedFunction = isDeprecated;
      else if (found.fn)
        declare(found.fn, {
          signature: found.signature,
          isDeprecated: found.isPublic ? isDeprecated : isInDeprecatedFunction,
        });
      attributes = [];
    }
  }

  /** The result and the parameters of a function or a method, as abi.ts would name them. */
  abiSignature({ signature }) {
    return typesIn(signature).map((type) => this.abiType(type));
  }
}
