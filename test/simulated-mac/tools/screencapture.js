import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import sharp from 'sharp';
import { fail, inWorld, knob } from './shared.js';

const file = process.argv.at(-1);
const node = /-l1(\d\d) /.exec(process.argv.join(' '))?.[1] ?? fail('This is not a window of the app');
if (knob('capture-fails')) {
  writeFileSync(file, '\x89PNG');
  fail(`could not create image from window (${inWorld('home')}/Library)`, 0);
}
const [[dark], [left, top, width, height], ...parts] = execFileSync(
  fileURLToPath(new URL('../../test/simulated-mac/build/app', import.meta.url)),
  ['--frames', node],
  { encoding: 'utf8' },
)
  .trim()
  .split('\n')
  .map((line) => line.split(' ').map(Number));
const boxes = parts.map(
  ([x, y, w, h]) =>
    `<rect x="${x - left}" y="${y - top}" width="${w}" height="${h}" fill="${dark ? '#555' : '#bbb'}"/>`,
);
const ground = `<rect width="${width}" height="${height}" rx="10" fill="${dark ? '#222' : '#eee'}"/>`;
const closeButton = '<circle cx="14" cy="14" r="6" fill="red"/>';
const drawn = knob('capture-transparent') ? '' : knob('capture-blank') ? ground + closeButton : ground + boxes.join('');
// Two pixels to a point, as on a Retina display.
sharp(Buffer.from(`<svg width="${width}" height="${height}">${drawn}</svg>`), { density: 144 }).toFile(file);
