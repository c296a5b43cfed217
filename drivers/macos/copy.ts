import { cp, writeFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { build } from 'plist';
import { blocked } from '../../rig/base/fault.js';
import { hashTree } from '../../rig/base/hash.js';
import { makeWritable } from '../../rig/process/files.js';
import { type Bundle, entitlementsOf, infoFileOf, readBundle } from './bundle.js';
import type { Tools } from './mac.js';
import type { Dictionary } from './plist.js';

/** The others need a developer's identity, or tie the app to its sandbox container. */
const survivesAdHoc = /^com\.apple\.security\.(get-task-allow$|(cs|device|personal-information|automation)\.)/;
const debuggable = 'com.apple.security.get-task-allow';

/** Makes an ad-hoc signed copy, which has defaults of its own and can be profiled. */
export async function copyBundle(
  tools: Tools,
  original: Bundle,
  entitlements: Dictionary,
): Promise<{ copy: Bundle; lost: string[] }> {
  const folder = await tools.host.scratchFolder();
  const [path, entitlementsFile] = [join(folder, basename(original.path)), join(folder, 'entitlements.plist')];
  await cp(original.path, path, { recursive: true, verbatimSymlinks: true });
  const [wanted, got] = await Promise.all([original.path, path].map((tree) => hashTree(tree, 'keep links')));
  if (wanted !== got) throw blocked('The copy of the app differs from the original. Is it still being built?');
  await makeWritable(path);

  await writeFile(infoFileOf(path), build({ ...original.info, CFBundleIdentifier: `${original.id}.apprig` }));
  const kept = Object.entries(entitlements).filter(([name]) => survivesAdHoc.test(name));
  await writeFile(entitlementsFile, build({ ...Object.fromEntries(kept), [debuggable]: true }));
  await tools.output('codesign', '--force', '--sign', '-', '--entitlements', entitlementsFile, path);
  await tools.output('codesign', '--verify', '--strict', path);

  const copy = await readBundle(path);
  const signed = await entitlementsOf(tools, copy);
  if (signed[debuggable] !== true) throw blocked(`The signed copy of the app lacks ${debuggable}.`);
  return { copy, lost: Object.keys(entitlements).filter((name) => !(name in signed)) };
}
