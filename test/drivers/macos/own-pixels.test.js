import test from 'ava';
import { OwnPixels } from '../../../dist/drivers/macos/frames/own-pixels.js';
import { blankImage, paste } from '../../../dist/rig/model/image.js';

const screen = { x: 0, y: 0, width: 8, height: 1 };
const span = (pid, x, width) => ({ pid, rect: { ...screen, x, width } });
const [own, other] = [1, 2];

/** Takes frames of one row, a digit a pixel, and gives what the rig then sees. The desktop is 12345678. */
function viewer() {
  const [pixels, seen] = [new OwnPixels(screen), blankImage(screen)];
  const show = (row, ...windows) => {
    const changes = row ? [{ ...screen, pixels: Uint32Array.from(row) }] : [];
    paste(
      seen,
      pixels.patchesOf({ at: 0, windows, changes }, (pid) => pid === own),
    );
    return seen.pixels.join('');
  };
  show('12345678');
  return show;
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
