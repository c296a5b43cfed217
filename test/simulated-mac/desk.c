// The app of the knob `desk`, which is test/fixtures/desk.py as AppKit would show it.
#include "desk.h"

#include <math.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "../../examples/control/faults.h"
#include "nodes.h"

enum { SPACE = 49, OPTION_KEY = 58, KEYPAD_7 = 89, LEFT = 40, TOP = 68, LONG_PRESS = 400 };

extern char **environ;
static char **program;
static int window, status, preview, pad, volume, field, pause_button, copy, restart, pressed = NONE;
static CGPoint pressed_at, farthest;
static double pressed_since;

#define NODE(index) world->nodes[index]
#define SAY(...) SET(NODE(status).value, __VA_ARGS__)

static int placed(const char *role, const char *name, double y, double width, double height) {
  return add(window, role, name, (CGRect){LEFT + 12, TOP + y, width, height});
}

void add_desk(char **arguments) {
  program = arguments;
  // The window server gives no number twice.
  if (getenv("RESTARTED")) add(NONE, "AXGroup", "", (CGRect){});
  window = add(APPLICATION, "AXWindow", "Desk", (CGRect){LEFT, TOP - 28, 400, 428});
  add_close_button(window);
  SET(NODE(add(window, "AXButton", "", (CGRect){LEFT + 47, TOP - 22, 14, 16})).subrole, "AXZoomButton");
  status = placed("AXStaticText", getenv("RESTARTED") ? "Restarted" : "Ready", 8, 360, 20);
  preview = placed("AXStaticText", "Preview", 32, 160, 20);
  NODE(preview).shown = false;
  pad = placed("AXButton", "Pad", 56, 200, 100);
  volume = placed("AXSlider", "Volume", 164, 120, 20);
  NODE(volume).state = 50;
  field = placed("AXTextField", "Note", 192, 300, 24);
  SET(NODE(field).value, "hello wide world");
  pause_button = placed("AXButton", "", 224, 40, 32);
  SET(NODE(pause_button).help, "Pause the playback");
  copy = placed("AXButton", "Copy", 264, 80, 32);
  restart = placed("AXButton", "Restart", 304, 80, 32);
  show(window);
}

void show_desk_state(void) {
  if (knob("stubborn")) NODE(volume).state = 50, NODE(field).selection[1] = 0;
}

static void paste(void) {
  char text[128];
  FILE *file = fopen(world_path("pasteboard"), "r");
  if (file && fscanf(file, "1 public.utf8-plain-text %127[^\n]", text) == 1) SAY("Pasted %s", text);
  if (file) fclose(file);
}

static void press(int node) {
  if (node == pause_button) SAY("Paused");
  if (node == copy && !knob("stubborn")) unlink(world_path("pasteboard")), note("pasteboard", "1 public.utf8-plain-text hello");
  if (node != restart) return;
  setenv("RESTARTED", "1", 1);
  NODE(window).shown = false;
  if (!knob("stubborn")) posix_spawn(&(pid_t){0}, program[0], NULL, NULL, program, environ);
  exit(0);
}

static void on_mouse(const Event *event) {
  int type = event->code;
  if (type == LEFT_DOWN || type == OTHER_DOWN) {
    pressed = event->node, pressed_at = farthest = event->at, pressed_since = milliseconds();
    CGRect area = NODE(pad).frame;
    const char *side = event->at.x - area.x > area.width / 2 + 5 ? " on the right" : "";
    if (pressed == pad) SAY("%s %d%s%s", type == LEFT_DOWN ? "Left" : "Middle", event->clicks, side, event->flags & SHIFT ? " with Shift" : "");
  }
  if (type == LEFT_DRAGGED) farthest = (CGPoint){fmax(farthest.x, event->at.x), fmax(farthest.y, event->at.y)};
  if (type != LEFT_UP) return;
  if (pressed != pad) press(pressed == event->node ? pressed : NONE);
  else if (farthest.x - pressed_at.x > 20) SAY("Drew a %s", farthest.y - pressed_at.y > 20 ? "bend" : "line");
  else if (milliseconds() - pressed_since > LONG_PRESS) SAY("Long press");
}

void on_desk_event(const Event *event) {
  if (event->kind == MOUSE) on_mouse(event);
  else if (event->kind == PRESS) press(event->node);
  else if (event->kind == FLAGS && event->code == OPTION_KEY && !(event->flags & OPTION)) SAY("Alt tapped");
  else if (event->code == SPACE) NODE(preview).shown = event->kind == KEY;
  else if (event->kind == KEY && event->code == KEYPAD_7 && event->flags & NUMERIC_PAD) SAY("Keypad 7");
  else if (event->kind == KEY && shortcut_of(event) == 'v') paste();
}
