#pragma once
#include "world.h"

// `arguments` are the program's, with which it starts itself again.
void add_desk(char **arguments);
void on_desk_event(const Event *event);
void show_desk_state(void);
