#include "canvas.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "faults.h"

enum { GROUND = 0x202830, INK = 0xf0f0f0, BUTTON = 0x3060a0, TINTED = 0x5c8ccc, SLIDE_TIME = 600 };

static const Shape start_button = {20, 20, 110, 32, BUTTON, ""}, play_button = {160, 20, 32, 32, BUTTON, ""};
static bool has_started, is_playing, is_lit, must_repaint;
static char typed[24];
static double slide_end;

static Shape text_at(int x, int y, const char *text) {
  Shape shape = {x, y, 0, 0, INK, ""};
  snprintf(shape.text, sizeof shape.text, "%s", text);
  return shape;
}

static Shape *add_play_button(Shape *next) {
  int x = play_button.x, y = play_button.y;
  *next++ = play_button;
  if (is_playing && faults.tinted_icon) next[-1].colour = TINTED;
  if (!is_playing || faults.tinted_icon)
    for (int step = 0; step < 4; step++) *next++ = (Shape){x + 9 + 4 * step, y + 8 + 2 * step, 4, 16 - 4 * step, INK, ""};
  else
    for (int bar = 0; bar < (faults.wrong_icon ? 1 : 2); bar++) *next++ = (Shape){x + 9 + 9 * bar, y + 8, 5, 16, INK, ""};
  return next;
}

int canvas_shapes(Shape *shapes) {
  double time = milliseconds(), left = slide_end - time;
  Shape *next = shapes;
  memset(shapes, 0, MOST_SHAPES * sizeof *shapes);
  *next++ = (Shape){0, 0, CANVAS_WIDTH, CANVAS_HEIGHT, GROUND, ""};
  *next++ = start_button;
  *next++ = text_at(34, 41, "Start game");
  next = add_play_button(next);
  *next++ = (Shape){230, 24, 24, 24, is_lit ? 0xffd040 : 0x504820, ""};
  *next++ = text_at(20, 84, !has_started ? "Score 0" : faults.wrong_score ? "Score 421" : "Score 42");
  if (!has_started || faults.stuck_label) *next++ = text_at(160, 84, "Paused");
  *next++ = text_at(20, 116, "Left player");
  *next++ = text_at(160, 116, "Right player");
  if (faults.flashed_error && (long)(time / 200) % 4 == 0) *next++ = text_at(160, 148, "Error");
  if (*typed) *next++ = text_at(20, 148, typed);
  if ((long)(time / 530) % 2) *next++ = (Shape){290, 134, 2, 18, INK, ""};
  *next++ = (Shape){20 + (left > 0 ? (int)(160 * left / SLIDE_TIME) : 0), 184, 20, 20, 0x40c080, ""};
  if (faults.spinner) *next++ = (Shape){270 + (int)((long)(time / 50) % 6 * 4), 190, 10, 10, 0xc04080, ""};
  return (int)(next - shapes);
}

bool canvas_is_stale(void) {
  static Shape last[MOST_SHAPES];
  Shape shapes[MOST_SHAPES];
  canvas_shapes(shapes);
  bool is_stale = must_repaint || memcmp(last, shapes, sizeof last) != 0;
  memcpy(last, shapes, sizeof last);
  must_repaint = false;
  return is_stale;
}

static bool is_inside(Shape shape, int x, int y) {
  return x >= shape.x && x < shape.x + shape.width && y >= shape.y && y < shape.y + shape.height;
}

void canvas_click(int x, int y) {
  if (is_inside(start_button, x, y) && faults_on_open()) has_started = true;
  if (is_inside(play_button, x, y)) is_playing = !is_playing;
}

void canvas_key(int character) {
  size_t length = strlen(typed);
  must_repaint = true;
  if (character == CANVAS_ESCAPE) has_started = is_playing = false, memset(typed, 0, sizeof typed);
  else if (character == ' ') is_lit ^= !faults.same_pixels;
  else if (character == '\r') slide_end = milliseconds() + SLIDE_TIME;
  else if (character < 128 && isalnum(character) && length + 1 < sizeof typed) typed[length] = (char)character;
}
