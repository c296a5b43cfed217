// Runs the bundled command from the bytecode that the build saved: compiling takes longer than most commands do.
import fs = require('node:fs');
import path = require('node:path');
import vm = require('node:vm');
import zlib = require('node:zlib');

type Part = (module: { exports: object }, load: (id: string) => object, file: string) => void;

const parts = new Map<string, { exports: object; script: vm.Script }>();

const fileOf = (id: string): string => path.join(__dirname, id);

/** Bytecode fits only the Node that made it. */
const bytecodeOf = (id: string): string => `${fileOf(id)}.${process.version}-${process.platform}-${process.arch}`;

/** V8 runs damaged bytecode, and that of any source of the same length. So a file of it ends with this. */
const sealOf = (source: Buffer, bytecode: Buffer): Buffer =>
  Buffer.from(Uint32Array.of(zlib.crc32(bytecode, zlib.crc32(source))).buffer);

/** Node 21 to 22.1 cannot check a seal, so they get no bytecode. */
const canSeal = typeof zlib.crc32 === 'function';

function compile(id: string): vm.Script {
  const source = fs.readFileSync(fileOf(id));
  const saved = fs.existsSync(bytecodeOf(id)) ? fs.readFileSync(bytecodeOf(id)) : Buffer.alloc(0);
  const [bytecode, seal] = [saved.subarray(0, -4), saved.subarray(-4)];
  // The name goes into the bytecode, so it must not be the builder's path.
  return new vm.Script(source.toString(), {
    filename: `apprig:${id}`,
    cachedData: canSeal && seal.equals(sealOf(source, bytecode)) ? bytecode : undefined,
  });
}

/** Loads a part of the bundle by its name, or else a package. */
function load(id: string): object {
  if (!id.startsWith('./')) return require(id);
  let part = parts.get(id);
  if (!part) {
    part = { exports: {}, script: compile(id) };
    parts.set(id, part);
    (part.script.runInThisContext() as Part)(part, load, fileOf(id));
  }
  return part.exports;
}

/** For the build. It holds every function that has run so far. */
function saveBytecode(id: string): void {
  if (!canSeal) return;
  const bytecode = (parts.get(id)?.script ?? compile(id)).createCachedData();
  fs.writeFileSync(bytecodeOf(id), Buffer.concat([bytecode, sealOf(fs.readFileSync(fileOf(id)), bytecode)]));
}

export = { compile, load, saveBytecode };
