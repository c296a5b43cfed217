#include "world.h"

#include <fcntl.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <unistd.h>

static int descriptor;

const char *world_path(const char *name) {
  static char path[1024];
  snprintf(path, sizeof path, "%s/%s", getenv("SIMULATED_MAC"), name);
  return path;
}

World *world_lock(void) {
  static World *world;
  if (!world) {
    descriptor = open(world_path("world"), O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    if (ftruncate(descriptor, sizeof *world) != 0) abort();
    world = mmap(NULL, sizeof *world, PROT_READ | PROT_WRITE, MAP_SHARED, descriptor, 0);
  }
  flock(descriptor, LOCK_EX);
  return world;
}

void world_unlock(void) { flock(descriptor, LOCK_UN); }

bool knob(const char *name) { return access(world_path(name), F_OK) == 0; }

void note(const char *file, const char *format, ...) {
  FILE *stream = fopen(world_path(file), "a");
  if (!stream) return;
  va_list values;
  va_start(values, format);
  vfprintf(stream, format, values);
  va_end(values);
  fputc('\n', stream);
  fclose(stream);
}

void violation(const char *what) {
  note("violations", "%s", what);
  abort();
}

bool has_role(const Node *node, const char *roles) {
  size_t length = strlen(node->role);
  for (const char *at = roles; length && (at = strstr(at, node->role)); at += length)
    if (at[length] == ' ' || at[length] == '\0') return true;
  return false;
}

bool is_window(const Node *node) { return has_role(node, "AXWindow AXSheet AXHelpTag") || node->layer > 0; }

bool contains(CGRect area, CGPoint point) { return point.x >= area.x && point.x < area.x + area.width && point.y >= area.y && point.y < area.y + area.height; }

int row_of(int node) { return (node - MOST_NODES) / ROW_PARTS; }

const char *intruder(void) { return knob("system-alert") ? "UserNotificationCenter" : knob("thief") ? "Chat" : NULL; }

bool has_keyboard(const World *world) {
  if (intruder()) return false;
  return world->frontmost || (world->key_window != NONE && world->nodes[world->key_window].layer > 0);
}

static long rank(const Node *window) { return is_window(window) && window->shown ? window->layer * 1000000L + window->raised : 0; }

int window_behind(const World *world, int window) {
  long behind = window == NONE ? INT32_MAX : rank(&world->nodes[window]);
  int found = NONE;
  for (int i = 0; i < world->count; i++) {
    long own = rank(&world->nodes[i]);
    if (own > 0 && own < behind && (found == NONE || own > rank(&world->nodes[found]))) found = i;
  }
  return found;
}

void raise_window(World *world, int window) {
  world->nodes[window].raised = ++world->raisings;
  bool is_modal = world->key_window != NONE && world->nodes[world->key_window].layer == MODAL_LEVEL;
  if (has_role(&world->nodes[window], "AXWindow AXSheet") && !is_modal) world->key_window = window;
}

uint16_t character_at(int code, bool shift, bool latin) {
  static const char us[] = "asdfhgzxcv\0bqweryt123465=97-80]ou[ip\0lj'k;\\,/nm.\0 `";
  static const char azerty[] = "qsdfhgwxcv\0bazeryt123465-97)80$ou^ip\0lj\0km`;=n,:\0 <";
  if (code >= (int)sizeof us - 1) return 0;
  char plain = (knob("azerty") ? azerty : us)[code];
  bool letter = plain >= 'a' && plain <= 'z', digit = plain >= '0' && plain <= '9';
  if (letter && knob("cyrillic") && !latin) return (uint16_t)(0x430 + plain - 'a');
  if (digit && knob("azerty")) return shift ? plain : 0;
  return !shift ? plain : letter ? plain - 'a' + 'A' : 0;
}

// Like some real apps, it wants the bit for the side as well.
int shortcut_of(const Event *key) { return key->flags == (COMMAND | LEFT_COMMAND) ? character_at(key->code, false, true) : 0; }
