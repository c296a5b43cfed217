// The control app's other processes, and their faults.
#pragma once
#include <stdbool.h>

// If this process was started as a helper, it serves as one and never returns.
void helper_serve_if_asked(void);
// Starts a build of this program as a helper. It ends when the app does.
void helper_start(char **argv, bool as_orphan);
// Call at each opening.
void helper_on_open(char **argv);
