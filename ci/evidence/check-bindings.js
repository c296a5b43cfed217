// Holds the driver's functions, variables and constants to the SDK.
import { basename } from 'node:path';
import { isHandWritten } from './objc2.js';

/** The last of the ways to activate an app, which has no successor in C. */
const knownDeprecated = ['GetProcessForPID', 'SetFrontProcessWithOptions'];

const notInFramework = 'not part of a framework';

function problemWith(name, declared, library) {
  if (!declared) return `${name} is not in the SDK.`;
  if (declared.isDeprecated && !knownDeprecated.includes(name)) return `${name} is deprecated.`;
  if (library && declared.framework !== basename(library))
    return `${name} is in ${declared.framework}, and the driver looks in ${basename(library)}.`;
  return undefined;
}

const difference = (name, ours, theirs) =>
  String(ours) !== String(theirs) && `${name}: the driver has ${ours}, and the SDK ${theirs}.`;

function checkFunction(sdk, findings, name, [library, ...ours]) {
  const isMessage = name.endsWith(':');
  if (!isMessage && !library.includes('.framework/')) return findings.skip(notInFramework, name);
  if (isHandWritten(name)) return findings.skip('objc2 does not generate it', name);
  const declared = isMessage ? sdk.methods.get(name)?.[0] : sdk.names.get(name);
  const problem = problemWith(name, declared, isMessage ? undefined : library);
  if (problem) return findings.judge('functions', problem);
  if (!declared.signature) return findings.judge('functions', `${name} is not a function that a library exports.`);
  const [result, ...parameters] = sdk.abiSignature(declared);
  if ([result, ...parameters].includes(undefined)) return findings.skip('a type that could not be resolved', name);
  // A message also takes its receiver and its selector, and its BOOL is a byte.
  const ofMessage = [result, 'ptr', 'ptr', ...parameters].map((type) => (type === 'bool' ? 'u8' : type));
  findings.judge('functions', difference(name, ours, isMessage ? ofMessage : [result, ...parameters]));
}

function checkVariable(sdk, findings, name, [library, use]) {
  const declared = sdk.names.get(name);
  const theirs = declared?.variableType && (sdk.abiType(declared.variableType) === 'ptr' ? 'value' : 'address');
  findings.judge('variables', problemWith(name, declared, library) ?? difference(name, use, theirs));
}

function checkConstant(sdk, findings, name, ours) {
  const declared = sdk.names.get(name);
  // objc2 leaves out the strings that are macros, and has no value for those that are variables.
  if (typeof ours === 'string' && !declared?.isDeprecated) return findings.skip('the text of a string', name);
  if (!declared && !/^k[A-Z]/.test(name)) return findings.skip(notInFramework, name);
  const problem = problemWith(name, declared);
  const theirs = sdk.evaluate(declared?.value);
  if (!problem && theirs === undefined) return findings.skip('a value that could not be worked out', name);
  findings.judge('constants', problem ?? difference(name, ours, theirs));
}

export function checkBindings(sdk, findings, { functions = {}, variables = {}, constants = {}, structs = {} }) {
  for (const entry of Object.entries(functions)) checkFunction(sdk, findings, ...entry);
  for (const entry of Object.entries(variables)) checkVariable(sdk, findings, ...entry);
  for (const entry of Object.entries(constants)) checkConstant(sdk, findings, ...entry);
  for (const name of Object.keys(structs)) findings.skip('the layout of a struct', name);
}
