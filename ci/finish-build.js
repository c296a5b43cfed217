// The part of the build that follows tsc: the plan's JSON Schema, and bundles of the command and of the report's scripts.
import { readdirSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { bundle, writeIfChanged } from './bundle.js';
import { planJsonSchema } from './plan-schema.js';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));
writeIfChanged('dist/plan.schema.json', `${JSON.stringify(planJsonSchema(), undefined, 1)}\n`);

/** The licences of the packages that these files are of. */
function noticesFor(inputs) {
  const bundled = inputs.flatMap((file) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(file)?.[0] ?? []);
  const notices = [...new Set(bundled)].sort().map((folder) => {
    const { name, version, license, author } = JSON.parse(readFileSync(`${folder}/package.json`, 'utf8'));
    const file = readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry));
    const terms = file ? readFileSync(`${folder}/${file}`, 'utf8') : `${license}, by ${author?.name ?? author}\n`;
    return `${name} ${version}\n\n${terms}`;
  });
  return notices.join('\n\n');
}

const sheet = readFileSync('node_modules/d3-flame-graph/dist/d3-flamegraph.css', 'utf8');
const entries = ['cli', 'session', 'watchdog', 'macos-native'].map((name) => `dist/commands/${name}.js`);
writeIfChanged('dist/bin/LICENSES.txt', noticesFor(await bundle(entries, 'dist/bin')));

async function bundleForPage(name, options) {
  const { metafile, outputFiles } = await build({
    entryPoints: [`reports/browser/${name}.ts`],
    outdir: 'dist/browser',
    write: false,
    bundle: true,
    minify: true,
    metafile: true,
    ...options,
  });
  for (const { path, text } of outputFiles) writeIfChanged(path, text);
  return Object.keys(metafile.inputs);
}

await bundleForPage('trace');
const ofFlame = await bundleForPage('flame', {
  // The page is one file, so the script adds the library's style sheet to it.
  loader: { '.css': 'empty' },
  banner: {
    js: `// d3-flame-graph (Apache-2.0, Martin Spier) and parts of D3 (ISC and BSD-3-Clause, Mike Bostock)
document.head.appendChild(document.createElement('style')).textContent = ${JSON.stringify(sheet)};`,
  },
});
writeIfChanged('dist/browser/LICENSES.txt', noticesFor(ofFlame));
