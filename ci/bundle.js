import { rmSync } from 'node:fs';
import { build } from 'esbuild';

/**
 * Node takes longer to find and link hundreds of modules than most commands take to run.
 * `outdir` must lie as deep as dist/commands, so that paths from import.meta.url still hold.
 */
export async function bundle(entryPoints, outdir, banner = '') {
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
    banner: { js: banner },
    metafile: true,
  });
  return Object.keys(metafile.inputs);
}
