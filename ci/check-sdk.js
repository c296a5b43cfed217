// Holds the macOS driver's bindings and both Objective-C programs to the SDK, as objc2-generated describes it.
import { readdirSync, readFileSync } from 'node:fs';
import { functions, structs, variables } from '../dist/drivers/macos/native/abi.js';
import { constants } from '../dist/drivers/macos/native/constants.js';
import { checkBindings } from './evidence/check-bindings.js';
import { checkObjectiveC } from './evidence/check-objective-c.js';
import { Findings, folderArgument } from './evidence/findings.js';
import { Sdk } from './evidence/objc2.js';

const programs = ['examples/control', 'drivers/macos/frames/recorder'];

function filesIn(program, extension) {
  const folder = new URL(`../${program}/`, import.meta.url);
  const files = readdirSync(folder).filter((file) => file.endsWith(extension));
  return Object.fromEntries(files.map((file) => [file, readFileSync(new URL(file, folder), 'utf8')]));
}

const sdk = new Sdk(folderArgument('node ci/check-sdk.js objc2-generated'));
const findings = new Findings();
if (sdk.names.size > 0) {
  checkBindings(sdk, findings, { functions, variables, constants, structs });
  for (const program of programs)
    checkObjectiveC(sdk, findings, filesIn(program, '.m'), Object.values(filesIn(program, '.h')));
} else findings.skip("the folder has none of objc2-generated's frameworks", 'everything');
process.exitCode = findings.print();
