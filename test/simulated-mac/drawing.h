#pragma once
#include "world.h"

// What the app's windows would look like if it drew them now. `panel` is the window that faults spoil.
void compose(const World *world, int panel, Scene *scene);
// Prints each box in a window: its frame, its colour, how much of its top is cut off, and its text.
void print_drawn(const World *world, int window, bool with_attached);
