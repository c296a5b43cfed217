import test from 'ava';
import { OwnPixels } from '../../../dist/drivers/macos/frames/own-pixels.js';
import { blankImage, paste } from '../../../dist/rig/model/image.js';

const screen = { x: 0, y: 0, width: 8, height: 1 };
const span = (kind, x, width) => ({ ...kind, rect: { ...screen, x, width } });
const own = { isOwn: true, isPrivate: false };
const other = { isOwn: false, isPrivate: false };
const panel = { isOwn: true, isPrivate: true };

/** Takes frames of one row, a digit a pixel, and gives what the rig then sees. The desktop is 12345678. */
function viewer() {
  const pixels = new OwnPixels(screen);
  const seen = blankImage(screen);
  const see = (patches) => paste(seen, patches).pixels.join('');
  let frames = 0;
  const show = (row, ...windows) => {
    const changes = row ? [{ ...screen, pixels: Uint32Array.from(row) }] : [];
    return see(pixels.patchesOf({ at: 0, windows, changes }, frames++));
  };
  show('12345678');
  return Object.assign(show, { caughtUpWith: (frame) => see(pixels.unmask(frame, 0)) });
}

test('the desktop is black, also in the corners of a window and through one that is not drawn', (t) => {
  const show = viewer();
  t.is(show('12345678', span(own, 1, 6)), '00000000');
  t.is(show('92999979', span(own, 1, 6)), '00999900');
});

test('a pixel inside a window stays, although the desktop has the same there', (t) => {
  t.is(viewer()('19949998', span(own, 1, 6)), '09949990');
});

test("another app's window is black where it is in front, until it has gone", (t) => {
  const show = viewer();
  t.is(show('19997777', span(other, 4, 4), span(own, 1, 5)), '09990000');
  t.is(show('19999977', span(own, 1, 5), span(other, 4, 4)), '09999900');
  t.is(show('19999978', span(other, 4, 4), span(own, 1, 5)), '09990000');
  t.is(show(undefined, span(own, 1, 5)), '09999900');
});

test('a window that has left the list is seen until it has left the pixels', (t) => {
  const show = viewer();
  show('19995678', span(own, 1, 3));
  t.is(show('19995678'), '09990000');
  t.is(show('12345678'), '00000000');
});

test('a private window is black, and so is its place until the pixels have caught up with its closing', (t) => {
  const show = viewer();
  t.is(show('99777799', span(panel, 2, 4), span(own, 0, 8)), '99000099');
  t.is(show('99777799', span(own, 0, 8)), '99000099');
  t.is(show('99777799', span(own, 0, 8)), '99000099');
  t.is(show.caughtUpWith(1), '99000099');
  t.is(show('99999999', span(own, 0, 8)), '99000099');
  t.is(show.caughtUpWith(2), '99999999');
});

test('its place stays black for as long as a stream that trails shows it', (t) => {
  const show = viewer();
  show('99999999', span(own, 0, 8));
  show('99777799', span(panel, 2, 4), span(own, 0, 8));
  show('99777799', span(own, 0, 8));
  t.is(show.caughtUpWith(100), '99000099');
  show('99888899', span(own, 0, 8));
  t.is(show.caughtUpWith(100), '99888899');
});

test('a private window shows neither where it has moved from, nor through a window that is yet to cover it', (t) => {
  const moving = viewer();
  moving('77999999', span(panel, 0, 2), span(own, 0, 8));
  t.is(moving('77999999', span(panel, 4, 2), span(own, 0, 8)), '00990099');
  const covering = viewer();
  covering('77999999', span(panel, 0, 2), span(own, 0, 8));
  t.is(covering('77999999', span(own, 0, 8), span(panel, 0, 2)), '00999999');
});
