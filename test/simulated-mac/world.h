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
  // The value of a checkbox or a disclosure triangle, or whether a menu item has a mark.
  int state;
  // It names its parent, which does not list it.
  bool unlisted;
  // Another process draws this window, and takes its keys.
  bool remote;
  char help[32];
  // For a field: what is selected. For a slider, `state` is its value, from 0 to 100.
  long selection[2];
  // For a window: its states, and the frame that it had before it was zoomed or made full screen.
  bool minimized, full_screen;
  CGRect normal;
} Node;

typedef struct {
  enum { KEY, PRESS, WHEEL, MOUSE, RELEASE, FLAGS } kind;
  // For the wheel, the code is the lines to go up. For the mouse it is the type, and the node what is under it.
  int code, node, clicks;
  CGPoint at;
  uint64_t flags;
  char text[8];
} Event;

enum { LEFT_DOWN = 1, LEFT_UP, RIGHT_DOWN, RIGHT_UP, MOVED, LEFT_DRAGGED, RIGHT_DRAGGED, KEY_DOWN = 10, KEY_UP, FLAGS_CHANGED };
enum { SCROLL_WHEEL = 22, OTHER_DOWN = 25, OTHER_UP, OTHER_DRAGGED };
enum { SHIFT = 0x20000, CONTROL = 0x40000, OPTION = 0x80000, COMMAND = 0x100000, NUMERIC_PAD = 0x200000, LEFT_COMMAND = 0x8 };
enum { MODAL_LEVEL = 8, MENU_LEVEL = 101, HELP_LEVEL = 103, DRAGGING_LEVEL = 500 };
// A row is three nodes after the app's own: itself, its cell and the cell's text.
enum { ROW_PARTS = 3 };
enum { NONE = -1, APPLICATION, MENU_BAR, EXTRAS, MOST_NODES = 64, ROW_HEIGHT = 20, QUEUE = 4096, MOST_BOXES = 64, SCENES = 16 };

#define PERIOD (1000.0 / 60)

typedef struct {
  CGRect area;
  uint32_t colour;
  // How many points of its top are scrolled out of view.
  int cut;
  bool is_window;
  // The window that it is in.
  int window;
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
  bool frontmost, dark, is_form, is_desk;
  int key_window, raisings, count, panel_service;
  // The table of --rows, and how many points it is scrolled down. Its rows are not kept in `nodes`.
  int table, rows, scrolled;
  // From 1 on.
  int selected_row;
  CGPoint pointer;
  bool is_dragging;
  // When a browser engine was asked for the tree of its page.
  double woken_at;
  Node nodes[MOST_NODES];
  unsigned posted, handled;
  Event queue[QUEUE];
  Scene scenes[SCENES];
  // What the canvas of --canvas shows.
  Scene canvas;
} World;

const char *world_path(const char *name);
World *world_lock(void);
void world_unlock(void);
// Tests turn a condition on by making a file of its name.
bool knob(const char *name);
void note(const char *file, const char *format, ...);
_Noreturn void violation(const char *what);

// Whether its role is one of these, which spaces separate.
bool has_role(const Node *node, const char *roles);
// A menu that pops up and a tooltip are windows too.
bool is_window(const Node *node);
bool contains(CGRect area, CGPoint point);
int row_of(int node);
// The app that has taken the keyboard, or NULL.
const char *intruder(void);
bool has_keyboard(const World *world);
// The next window on screen behind this one. Behind NONE is the frontmost.
int window_behind(const World *world, int window);
#define EACH_WINDOW(i) for (int i = window_behind(world, NONE); i != NONE; i = window_behind(world, i))
void raise_window(World *world, int window);
// What a key gives in the layout that the knobs choose, or 0.
uint16_t character_at(int code, bool shift, bool latin);
// The character of a key that is pressed with Command alone, or 0.
int shortcut_of(const Event *key);
