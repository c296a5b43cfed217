// The state of a simulated Mac, in a file that the library and the app both map.
#pragma once
#include <stdbool.h>
#include <stdint.h>

typedef struct { double x, y; } CGPoint;
typedef struct { double x, y, width, height; } CGRect;

typedef struct {
  char role[24], subrole[24], title[64], description[64], identifier[24], value[512];
  int parent;
  bool shown;
  CGRect frame;
  // For windows: the level, the place in the stack, and the field that has the focus.
  int layer, raised, focus;
  bool pressable;
  // For a menu item: what its last validation said. For a menu: whether it is open.
  bool disabled, open;
  // Another process draws this window, and takes its keys.
  bool remote;
} Node;

typedef struct {
  enum { KEY, PRESS, WHEEL } kind;
  // For the wheel, the code is the lines to go up.
  int code, node;
  uint64_t flags;
  char text[8];
} Event;

enum { NONE = -1, APPLICATION, MENU_BAR, EXTRAS, MOST_NODES = 64, ROW_HEIGHT = 20, QUEUE = 4096, MOST_BOXES = 64, SCENES = 16 };

#define PERIOD (1000.0 / 60)

typedef struct {
  CGRect area;
  uint32_t colour;
  // How many points of its top are scrolled out of view.
  int cut;
  bool is_window;
  char text[36];
} Box;

// What the app has drawn, back to front, and when it committed that.
typedef struct {
  double at;
  int count;
  Box boxes[MOST_BOXES];
} Scene;

typedef struct {
  int pid;
  // For the stand-in tools, which read the file.
  int openings, leaked;
  // While the app's main thread is busy, accessibility gets no answer.
  volatile bool busy;
  bool frontmost, dark;
  int key_window, raisings, count, panel_service;
  // The table of --rows, and how many points it is scrolled down. Its rows are not kept in `nodes`.
  int table, rows, scrolled;
  Node nodes[MOST_NODES];
  unsigned posted, handled;
  Event queue[QUEUE];
  Scene scenes[SCENES];
} World;

const char *world_path(const char *name);
World *world_lock(void);
void world_unlock(void);
// Tests turn a condition on by making a file of its name.
bool knob(const char *name);
void note(const char *file, const char *format, ...);
_Noreturn void violation(const char *what);

bool is_window(const Node *node);
// The app that has taken the keyboard, or NULL.
const char *intruder(void);
bool has_keyboard(const World *world);
// The next window on screen behind this one. Behind NONE is the frontmost.
int window_behind(const World *world, int window);
void raise_window(World *world, int window);
// What a key gives in the layout that the knobs choose, or 0.
uint16_t character_at(int code, bool shift, bool latin);
