// Event taps, and the owner's hands. Each line of the file `person` is one event, which comes when the run loop runs.
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "objects.h"

typedef CFTypeRef (*Callback)(void *proxy, uint32_t type, CFTypeRef event, void *info);
enum { AUTOREPEAT = 8, BUTTON_NUMBER = 3, KEYCODE = 9, POINTS_UP = 96, POINTS_LEFT = 97, FINISHED = 1, TIMED_OUT = 3, HANDLED_SOURCE = 4 };
static const uint32_t disabled_by_timeout = 0xFFFFFFFE;

static struct {
  CFTypeRef port;
  Callback callback;
  uint64_t mask;
  int pid;
  bool is_scheduled, is_enabled, only_listens, has_release;
  long read;
} tap;

static Object default_mode = {.type = STRING, .references = 1, .text = "kCFRunLoopDefaultMode"};
const CFTypeRef kCFRunLoopDefaultMode = &default_mode;

bool CGPreflightListenEventAccess(void) { return !knob("no-input-monitoring"); }

CFTypeRef CGEventTapCreateForPid(int pid, uint32_t place, uint32_t options, uint64_t mask, Callback callback, void *info) {
  if ((options != 1 && mask != 1u << KEY_UP) || place > 1 || info) violation("an event tap that could hold up input");
  // As CGEvent.h says, a tap that may not have keys is made without them.
  if (options == 1 && knob("no-input-monitoring")) mask &= ~(1u << KEY_DOWN | 1u << KEY_UP);
  if (!mask) return NULL;
  tap.callback = callback, tap.mask = mask, tap.pid = pid, tap.is_enabled = true, tap.only_listens = options == 1;
  return tap.port = create((Object){.type = PORT});
}

// As CGEvent.h says, what is posted to a process passes through the taps on it.
void pass_taps(int pid, int type) { tap.has_release |= tap.is_scheduled && tap.pid == pid && type == KEY_UP && tap.mask >> type & 1 && !knob("secure-input"); }

void CGEventTapEnable(CFTypeRef port, bool enable) { tap.is_enabled = as(PORT, port) && enable; }
CFTypeRef CFMachPortCreateRunLoopSource(CFTypeRef allocator, CFTypeRef port, long order) {
  if (allocator || order || !as(PORT, port)) violation("a run loop source with wrong arguments");
  return create((Object){.type = SOURCE});
}
void CFMachPortInvalidate(CFTypeRef port) { tap.is_scheduled = !as(PORT, port); }
void *CFRunLoopGetCurrent(void) { return &tap; }
void CFRunLoopAddSource(void *loop, CFTypeRef source, CFTypeRef mode) {
  tap.is_scheduled = loop == &tap && as(SOURCE, source) && mode == kCFRunLoopDefaultMode;
}

uint64_t CGEventGetFlags(CFTypeRef event) { return as(EVENT, event)->event.flags; }
CGPoint CGEventGetLocation(CFTypeRef event) { return as(EVENT, event)->event.at; }

int64_t CGEventGetIntegerValueField(CFTypeRef reference, uint32_t field) {
  const Object *event = as(EVENT, reference);
  if (field == KEYCODE && event->kind >= KEY_DOWN && event->kind <= FLAGS_CHANGED) return event->event.code;
  if (field == AUTOREPEAT && event->kind == KEY_DOWN) return 0;
  if (field == BUTTON_NUMBER && (event->kind == OTHER_DOWN || event->kind == OTHER_UP)) return 2;
  if (event->kind != SCROLL_WHEEL || (field != POINTS_UP && field != POINTS_LEFT)) violation("a field that this event lacks");
  return field == POINTS_UP ? 10 * event->event.code : 0;
}

void CGEventKeyboardGetUnicodeString(CFTypeRef reference, unsigned long room, unsigned long *length, uint16_t *units) {
  const Event *key = &as(EVENT, reference)->event;
  // A shortcut has its letter too, and a named key a control code.
  uint16_t character = character_at(key->code, key->flags & SHIFT, false);
  *length = room > 0;
  if (room > 0) units[0] = character ? character : 0x1b;
}

// A line is the type, the key code or the lines to scroll, the flags, x and y. The app gets it whatever the tap does.
static bool next_event(Object *object) {
  FILE *file = fopen(world_path("person"), "r");
  char line[80];
  bool has_one = file && fseek(file, tap.read, SEEK_SET) == 0 && fgets(line, sizeof line, file) && strchr(line, '\n');
  if (has_one) tap.read = ftell(file);
  if (file) fclose(file);
  Event *event = &object->event;
  if (!has_one || sscanf(line, "%d %d %lu %lf %lf", &object->kind, &event->code, &event->flags, &event->at.x, &event->at.y) != 5) return false;
  event->kind = object->kind == KEY_DOWN ? KEY : object->kind == KEY_UP ? RELEASE : object->kind == FLAGS_CHANGED ? FLAGS : object->kind == SCROLL_WHEEL ? WHEEL : MOUSE;
  if (event->kind == MOUSE) event->code = object->kind, event->clicks = 1;
  if (event->kind == KEY && !(event->flags & COMMAND)) event->text[0] = (char)character_at(event->code, event->flags & SHIFT, true);
  World *world = world_lock();
  bool is_key = event->kind != MOUSE && event->kind != WHEEL;
  event->node = is_key ? NONE : node_at(world, event->at);
  // Pid 0 stands for any other app.
  object->pid = (is_key ? has_keyboard(world) : event->node != NONE) ? world->pid : 0;
  if (object->pid) post(world, *event);
  world_unlock();
  return true;
}

int32_t CFRunLoopRunInMode(CFTypeRef mode, double seconds, Boolean returns_after_source) {
  if (mode != kCFRunLoopDefaultMode || seconds != 0 || !returns_after_source) violation("a run loop that would hold up the helper");
  if (!tap.is_scheduled) return FINISHED;
  if (tap.has_release) {
    tap.has_release = false;
    CFTypeRef event = create((Object){.type = EVENT, .kind = KEY_UP});
    tap.callback(NULL, KEY_UP, event, NULL);
    CFRelease(event);
    return HANDLED_SOURCE;
  }
  if (!tap.only_listens) return TIMED_OUT;
  if (unlink(world_path("tap-times-out")) == 0) {
    tap.is_enabled = false;
    tap.callback(NULL, disabled_by_timeout, NULL, NULL);
    return HANDLED_SOURCE;
  }
  for (Object object = {.type = EVENT}; next_event(&object); object = (Object){.type = EVENT}) {
    bool is_hidden = object.kind == KEY_DOWN && knob("secure-input");
    if (!tap.is_enabled || is_hidden || object.pid != tap.pid || !(tap.mask >> object.kind & 1)) continue;
    CFTypeRef event = create(object);
    if (tap.callback(NULL, (uint32_t)object.kind, event, NULL) != event) violation("a tap that did not pass its event on");
    CFRelease(event);
    return HANDLED_SOURCE;
  }
  return TIMED_OUT;
}
