// Draws what the app has last committed.
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import sharp from 'sharp';
import { fail, inWorld, knob } from './shared.js';

const file = process.argv.at(-1);
const node = /-l[12](\d\d) /.exec(process.argv.join(' '))?.[1];
if (!node || knob('capture-fails')) {
  writeFileSync(file, '\x89PNG');
  fail(`could not create image from window (${inWorld('home')}/Library)`, 0);
}
// A window comes with all that it is attached to, or that is attached to it, unless the tool is told otherwise.
const extent = process.argv.includes('-a') && !knob('capture-keeps-attached') ? 'alone' : 'family';
const app = fileURLToPath(new URL('../../test/simulated-mac/build/app', import.meta.url));
const parts = execFileSync(app, ['--drawn', node, extent], { encoding: 'utf8' })
  .trim()
  .split('\n')
  .map((line) => {
    const [kind, ...words] = line.split(' ');
    const [x, y, width, height, colour, cut] = words.map(Number);
    return { kind, x, y, width, height, colour, cut, text: words.slice(6).join(' ') };
  });
const frames = parts.filter(({ kind }) => kind === 'frame');
const left = Math.min(...frames.map(({ x }) => x));
const top = Math.min(...frames.map(({ y }) => y));
const right = Math.max(...frames.map(({ x, width }) => x + width));
const bottom = Math.max(...frames.map(({ y, height }) => y + height));

function svgOf({ kind, x, y, width, height, colour, cut, text }) {
  const ink = colour & 0x8000 ? '#111' : '#eee';
  const escaped = text.replaceAll('&', '&amp;').replaceAll('<', '&lt;');
  const words =
    text && `<text x="4" y="${15 - cut}" font-family="sans-serif" font-size="13" fill="${ink}">${escaped}</text>`;
  const fill = `<rect width="${width}" height="${height}" rx="${kind === 'window' ? 10 : 0}" fill="#${colour.toString(16).padStart(6, '0')}"/>`;
  return `<svg x="${x - left}" y="${y - top}" width="${width}" height="${height}">${fill}${words}</svg>`;
}

const isInTitleBar = ({ y, height }) => y + height <= top + 28;
const drawn = parts
  .filter(({ kind }) => kind !== 'frame' && !knob('capture-transparent'))
  .filter((part) => !knob('capture-blank') || part.kind === 'window' || isInTitleBar(part));
const svg = `<svg width="${right - left}" height="${bottom - top}">${drawn.map(svgOf).join('')}</svg>`;
// Two pixels to a point, as on a Retina display.
sharp(Buffer.from(svg), { density: 144 }).toFile(file);
