#pragma once
#include "world.h"

// What the app's windows would look like if it drew them now. `panel` is the window that faults spoil.
void compose(const World *world, int panel, Scene *scene);
