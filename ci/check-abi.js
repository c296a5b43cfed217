// Holds every binding, variable, constant and struct offset of the macOS driver to a table made from the SDK.
// Usage: node ci/check-abi.js macos-abi.json
import { readFileSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import { functions, structs, variables } from '../dist/drivers/macos/native/abi.js';
import { constants } from '../dist/drivers/macos/native/constants.js';

const [sdk, additions] = [process.argv[2], new URL('abi-additions.json', import.meta.url)].map((file) =>
  JSON.parse(readFileSync(file, 'utf8')),
);
for (const kind of ['functions', 'variables', 'constants', 'structs']) sdk[kind] = { ...additions[kind], ...sdk[kind] };

const claims = [
  ...Object.entries(functions).map(([name, ours]) => {
    const { library, returns, args = [], symbol = name } = sdk.functions[name] ?? sdk.optional[name] ?? {};
    return [name, [name.endsWith(':') ? 'objc_msgSend' : name, ...ours], [symbol, library, returns, ...args]];
  }),
  ...Object.entries(variables).map(([name, ours]) => [
    name,
    ours,
    [sdk.variables[name]?.library, sdk.variables[name]?.use],
  ]),
  ...Object.entries(constants).map(([name, ours]) => [name, ours, sdk.constants[name]]),
  ...Object.entries(structs).flatMap(([name, { size, fields }]) => [
    [`size of ${name}`, size, sdk.structs[name]?.size],
    ...Object.entries(fields).map(([field, ours]) => [`${name}.${field}`, ours, sdk.structs[name]?.fields[field]]),
  ]),
];

const wrong = claims.filter(([, ours, theirs]) => !isDeepStrictEqual(ours, theirs));
for (const [name, ours, theirs] of wrong)
  console.error(`${name}: the driver has ${JSON.stringify(ours)}, and the SDK ${JSON.stringify(theirs)}`);
console.log(`ABI: ${claims.length - wrong.length} passed, ${wrong.length} failed`);
process.exitCode = wrong.length > 0 ? 1 : 0;
