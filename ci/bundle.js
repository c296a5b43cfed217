import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { build } from 'esbuild';

/** A build that changes nothing must not disturb a command that is running from it. */
export function writeIfChanged(file, text) {
  if (existsSync(file) && readFileSync(file, 'utf8') === text) return;
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, text, { mode: text.startsWith('#!') ? 0o755 : 0o644 });
}

/**
 * Node takes longer to find, link and compile hundreds of modules than most commands take to run.
 * `outdir` must lie as deep as dist/commands, so that paths from import.meta.url still hold.
 * Returns the files that went in.
 */
export async function bundle(entryPoints, outdir) {
  const { metafile, outputFiles } = await build({
    entryPoints,
    outdir,
    entryNames: '[name]',
    bundle: true,
    splitting: true,
    format: 'esm',
    platform: 'node',
    // The first two are native, and jiti loads files of its own. The rest are asked for only on paths that the rig never takes.
    external: ['koffi', 'sharp', 'jiti', 'event-stream', 'bun:ffi'],
    // The CommonJS packages in the bundle call `require`, which a module lacks.
    banner: {
      js: "import { createRequire as requireFor } from 'node:module'; const require = requireFor(import.meta.url);",
    },
    // write-file-atomic hashes this into the name of its temporary file.
    define: { __filename: 'import.meta.url' },
    minifyWhitespace: true,
    lineLimit: 160,
    metafile: true,
    write: false,
  });
  for (const { path, text } of outputFiles) writeIfChanged(path, text);
  for (const name of readdirSync(outdir)) {
    const file = resolve(outdir, name);
    if (name.endsWith('.js') && !outputFiles.some(({ path }) => path === file)) rmSync(file);
  }
  return Object.keys(metafile.inputs);
}
