import { pathToFileURL } from 'node:url';
import test from 'ava';
import sharp from 'sharp';
import { PaddleReader } from '../../../dist/drivers/ocr/reader.js';
import { findText } from '../../../dist/rig/checks/text-match.js';
import { fromPng } from '../../../dist/rig/model/image-codec.js';
import { inProject, sandbox } from '../../support/sandbox.js';

test('without its packages the reader is blocked, and names the command that installs them', async (t) => {
  const reader = new PaddleReader(pathToFileURL(sandbox(t).path('worker.js')));
  t.like(reader.prerequisite(), { met: false, optional: true });
  t.like(await t.throwsAsync(reader.start(), { message: /npm install .*onnxruntime-web.*ocr-models/ }), {
    status: 'blocked',
  });
});

test('a caret, a block cursor, an underlined letter and a last 1 do not spoil a reading', async (t) => {
  const text = (y, words, family = 'DejaVu Sans') =>
    `<text x="100" y="${y}" text-anchor="end" font-family="${family}, Menlo" font-size="14">${words}</text>`;
  const drawing = `<svg width="160" height="128"><rect width="160" height="128" fill="white"/>
    ${text(22, 'apples')}<rect x="101" y="8" width="1" height="19"/>
    ${text(52, 'make test', 'DejaVu Sans Mono')}<rect x="100" y="38" width="8" height="18"/>
    ${text(82, 'Options')}<rect x="46" y="83.9" width="11" height="1.1"/>
    ${text(112, 'note1', 'DejaVu Sans Mono')}</svg>`;
  const reader = new PaddleReader(pathToFileURL(inProject('dist/drivers/ocr/worker.js')));
  const lines = await reader.read(await fromPng(await sharp(Buffer.from(drawing)).png().toBuffer()), 1);
  for (const literal of ['apples', 'make test', 'Options', 'note1'])
    t.deepEqual(
      findText({ literal }, lines, {}).map(({ doubt }) => doubt),
      [undefined],
      literal,
    );
});
