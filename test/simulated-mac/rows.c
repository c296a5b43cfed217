// The table of --rows, laid out as AppKit does it: a scroll area, and in it a table with a column and a header.
#include "rows.h"

#include <string.h>

enum { HOME = 115, END = 119, HEIGHT = 190, HEADER_HEIGHT = 28 };

static int add(World *world, int parent, const char *role, CGRect frame) {
  Node *node = &world->nodes[world->count];
  *node = (Node){.parent = parent, .frame = frame, .focus = NONE, .shown = true};
  strcpy(node->role, role);
  return world->count++;
}

void add_rows(World *world, int window, int rows) {
  CGRect *outer = &world->nodes[window].frame;
  CGRect area = {outer->x + 12, outer->y + outer->height, outer->width - 24, HEIGHT};
  CGRect all = {area.x, area.y + HEADER_HEIGHT, area.width, (double)rows * ROW_HEIGHT};
  outer->height += HEIGHT + 12;
  world->rows = rows;
  world->table = add(world, add(world, window, "AXScrollArea", area), "AXTable", all);
  add(world, world->table, "AXColumn", all);
  add(world, world->table, "AXGroup", (CGRect){area.x, area.y, area.width, HEADER_HEIGHT});
}

void scroll_rows_by(World *world, int points) {
  int beyond = world->rows * ROW_HEIGHT - (HEIGHT - HEADER_HEIGHT), scrolled = world->scrolled + points;
  if (scrolled > beyond) scrolled = beyond;
  if (scrolled < 0) scrolled = 0;
  for (int node = world->table; node < world->table + 2; node++) world->nodes[node].frame.y -= scrolled - world->scrolled;
  world->scrolled = scrolled;
}

bool scroll_rows(World *world, int key_code) {
  if (world->rows == 0 || (key_code != HOME && key_code != END)) return false;
  scroll_rows_by(world, (key_code == END ? 1 : -1) * world->rows * ROW_HEIGHT);
  return true;
}
