// Draws the model as boxes with text in them.
#include "drawing.h"

#include <stdio.h>
#include <string.h>

#include "../../examples/control/faults.h"

static int current_window;

static Box *add_box(Scene *scene, CGRect area, uint32_t colour, const char *text) {
  if (scene->count == MOST_BOXES) violation("too many boxes");
  Box *box = &scene->boxes[scene->count++];
  box->area = area;
  box->colour = colour;
  box->window = current_window;
  // A field shows the end of a long text.
  size_t length = strlen(text), room = sizeof box->text - 1;
  strcpy(box->text, text + (length > room ? length - room : 0));
  return box;
}

// Only what lies between two heights.
static void add_cut_box(Scene *scene, CGRect area, double first, double last, uint32_t colour, const char *text) {
  double top = area.y < first ? first : area.y, bottom = area.y + area.height > last ? last : area.y + area.height;
  if (bottom > top) add_box(scene, (CGRect){area.x, top, area.width, bottom - top}, colour, text)->cut = (int)(top - area.y);
}

static void add_visible_rows(const World *world, Scene *scene, uint32_t colour) {
  CGRect area = world->nodes[world->nodes[world->table].parent].frame;
  double first = area.y + world->nodes[world->table + 2].frame.height, last = area.y + area.height;
  for (int row = world->scrolled / ROW_HEIGHT; row < world->rows; row++) {
    double y = first + row * ROW_HEIGHT - world->scrolled;
    if (y >= last) return;
    char text[24];
    snprintf(text, sizeof text, "Row %d", row + 1);
    add_cut_box(scene, (CGRect){area.x, y, area.width, ROW_HEIGHT}, first, last, row + 1 == world->selected_row ? 0x3070d0 : colour, text);
  }
}

static void add_children(const World *world, int parent, uint32_t ground, Scene *scene) {
  uint32_t paper = world->dark ? 0x101010 : 0xffffff;
  uint32_t face = world->dark ? 0x555555 : 0xbbbbbb;
  const Node *outer = &world->nodes[parent];
  for (const Box *box = world->canvas.boxes; is_window(outer) && box < world->canvas.boxes + world->canvas.count; box++)
    add_box(scene, box->area, box->colour, box->text);
  bool cuts = has_role(outer, "AXScrollArea");
  double first = cuts ? outer->frame.y : 0, last = cuts ? first + outer->frame.height : 1e9;
  for (int i = 0; i < world->count; i++) {
    const Node *node = &world->nodes[i];
    if (node->parent != parent || !node->shown || is_window(node)) continue;
    bool is_field = strcmp(node->role, "AXTextField") == 0;
    if (is_field && !(faults.invisible_field && strcmp(node->description, "Search") == 0))
      add_box(scene, node->frame, paper, *node->value ? node->value : node->description);
    if (has_role(node, "AXSlider")) add_box(scene, (CGRect){node->frame.x, node->frame.y, 8 + node->state, node->frame.height}, 0x3070d0, "");
    if (node->selection[1]) add_box(scene, (CGRect){node->frame.x + (double)node->selection[0] * 6, node->frame.y, (double)node->selection[1] * 6, 4}, 0x3070d0, "");
    if (has_role(node, "AXStaticText")) add_cut_box(scene, node->frame, first, last, ground, node->value);
    else if (node->pressable)
      add_cut_box(scene, node->frame, first, last, node->state ? 0x3070d0 : node->disabled ? 0xdddddd : face, *node->value ? node->value : node->title);
    if (world->rows && i == world->table) add_visible_rows(world, scene, paper);
    else add_children(world, i, ground, scene);
  }
}

static void add_spinner(CGRect window, Scene *scene) {
  long frame = (long)(milliseconds() / PERIOD);
  double left = window.x + window.width - 60, top = window.y + window.height - 11;
  add_box(scene, (CGRect){left + (double)(frame % 8 * 4), top, 8, 8}, 0x404040, "");
  if (frame / 5 % 2) add_box(scene, (CGRect){left + 48, top, 1, 8}, 0x404040, "");
}

// Those behind it come first.
static void add_windows_from(const World *world, int window, int panel, Scene *scene) {
  if (window == NONE) return;
  add_windows_from(world, window_behind(world, window), panel, scene);
  current_window = window;
  if (window == panel && faults.undrawn_panel) return;
  uint32_t ground = world->dark ? 0x222222 : 0xeeeeee;
  add_box(scene, world->nodes[window].frame, ground, "")->is_window = true;
  if (window == panel && faults.blank_panel) return;
  CGRect frame = world->nodes[window].frame;
  if (window == panel && faults.endless_spinner) return add_spinner((CGRect){frame.x, frame.y, frame.width, frame.height - 12}, scene);
  if (window == panel && faults_show_skeleton()) return (void)add_box(scene, (CGRect){frame.x + 16, frame.y + frame.height - 30, 240, 14}, 0xbbbbbb, "");
  if (world->nodes[window].layer == HELP_LEVEL) add_box(scene, world->nodes[window].frame, ground, world->nodes[window].title);
  add_children(world, window, ground, scene);
  if (faults.spinner && !faults.canvas) add_spinner(world->nodes[window].frame, scene);
}

static void print_frame(const char *kind, CGRect area) { printf("%s %g %g %g %g\n", kind, area.x, area.y, area.width, area.height); }

void print_drawn(const World *world, int window, bool with_attached) {
  const Scene *scene = world->scenes;
  for (const Scene *one = scene; one < world->scenes + SCENES; one++)
    if (one->at > scene->at) scene = one;
  int top = has_role(&world->nodes[window], "AXSheet") ? world->nodes[window].parent : window;
  for (int i = 0; i < world->count; i++) {
    const Node *node = &world->nodes[i];
    bool is_of_family = i == top || (node->parent == top && node->shown && has_role(node, "AXSheet"));
    if (i != window && !(with_attached && is_of_family)) continue;
    print_frame("frame", node->frame);
    for (const Box *box = scene->boxes; box < scene->boxes + scene->count; box++)
      if (box->window == i)
        printf("%s %g %g %g %g %u %d %s\n", box->is_window ? "window" : "box", box->area.x, box->area.y, box->area.width, box->area.height, box->colour, box->cut, box->text);
  }
}

void compose(const World *world, int panel, Scene *scene) {
  memset(scene, 0, sizeof *scene);
  add_windows_from(world, window_behind(world, NONE), panel, scene);
}
