#pragma once
#include "world.h"

// Adds the table of --rows to the bottom of a window, and makes room for it.
void add_rows(World *world, int window, int rows);
// Scrolls the table down by this many points, as far as it goes.
void scroll_rows_by(World *world, int points);
// Whether the key scrolled the table.
bool scroll_rows(World *world, int key_code);
