// Runs the bundled command from the bytecode that the build saved: compiling takes longer than most commands do.
import fs = require('node:fs');
import path = require('node:path');
import vm = require('node:vm');

type Part = (module: { exports: object }, load: (id: string) => object, file: string) => void;

const parts = new Map<string, { exports: object; script: vm.Script }>();

/** Bytecode fits only the Node that made it. Any other compiles the source. */
const bytecodeOf = (file: string): string => `${file}.${process.version}-${process.platform}-${process.arch}`;

function compile(file: string): vm.Script {
  const cachedData = fs.existsSync(bytecodeOf(file)) ? fs.readFileSync(bytecodeOf(file)) : undefined;
  return new vm.Script(fs.readFileSync(file, 'utf8'), { filename: file, cachedData });
}

/** Loads a part of the bundle by its name, or else a package. */
function load(id: string): object {
  if (!id.startsWith('./')) return require(id);
  const file = path.join(__dirname, id);
  let part = parts.get(file);
  if (!part) {
    part = { exports: {}, script: compile(file) };
    parts.set(file, part);
    (part.script.runInThisContext() as Part)(part, load, file);
  }
  return part.exports;
}

/** For the build. It holds every function that has run so far. */
function saveBytecode(id: string): void {
  const file = path.join(__dirname, id);
  fs.writeFileSync(bytecodeOf(file), (parts.get(file)?.script ?? compile(file)).createCachedData());
}

export = { load, saveBytecode };
