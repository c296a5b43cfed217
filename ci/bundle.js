import { rmSync } from 'node:fs';
import { basename } from 'node:path';
import { build } from 'esbuild';
import { precompile } from './precompile.js';

/**
 * Node takes longer to find, link and compile hundreds of modules than most commands take to run.
 * The first of `entryPoints` is the command. `outdir` must lie as deep as dist/commands, so that paths from
 * import.meta.url still hold. Returns the files that went in.
 */
export async function bundle(entryPoints, outdir) {
  rmSync(outdir, { recursive: true, force: true });
  const { metafile } = await build({
    entryPoints,
    outdir,
    entryNames: '[name]',
    bundle: true,
    splitting: true,
    format: 'esm',
    platform: 'node',
    // The first two are native. The rest are asked for only on paths that the rig never takes.
    external: ['koffi', 'sharp', 'event-stream', 'bun:ffi'],
    metafile: true,
  });
  precompile(
    outdir,
    entryPoints.map((file) => basename(file)),
  );
  return Object.keys(metafile.inputs);
}
