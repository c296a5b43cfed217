// The window server's side of the pointer. What is down stays down, also when the process that pressed it has ended.
#include <unistd.h>

#include "objects.h"

enum { CLICK_STATE = 1, DELTA_X = 4, DELTA_Y = 5, MENU_BAR_HEIGHT = 24 };

static int deepest_at(const World *world, int index, CGPoint point) {
  const Node *node = &world->nodes[index];
  if (has_role(node, "AXScrollArea") && !contains(node->frame, point)) return NONE;
  if (world->rows && index == world->table) {
    int header = deepest_at(world, index + 2, point);
    return header != NONE ? header : row_at(world, point);
  }
  for (int i = world->count - 1; i > index; i--) {
    const Node *child = &world->nodes[i];
    int inner = child->parent == index && child->shown && !is_window(child) ? deepest_at(world, i, point) : NONE;
    if (inner != NONE) return inner;
  }
  return contains(node->frame, point) ? index : NONE;
}

int node_at(const World *world, CGPoint point) {
  if (knob("covered")) return NONE;
  int hit = deepest_at(world, EXTRAS, point);
  EACH_WINDOW(i) if (hit == NONE && world->nodes[i].layer != HELP_LEVEL) hit = deepest_at(world, i, point);
  return hit;
}

// Like a key's, a new event starts with whatever modifiers were down.
CFTypeRef CGEventCreateMouseEvent(CFTypeRef source, uint32_t type, CGPoint point, uint32_t button) {
  if (source || button != (type >= OTHER_DOWN ? 2 : type == RIGHT_DOWN || type == RIGHT_UP || type == RIGHT_DRAGGED)) violation("a mouse event with wrong arguments");
  return create((Object){.type = EVENT, .kind = (int)type, .event = {.kind = MOUSE, .code = (int)type, .at = point, .flags = COMMAND}});
}

CFTypeRef CGEventCreateScrollWheelEvent2(CFTypeRef source, uint32_t units, uint32_t wheels, int32_t up, int32_t left, int32_t third) {
  if (source || units != 1 || wheels != 2 || third) violation("a wheel event with wrong arguments");
  return create((Object){.type = EVENT, .kind = SCROLL_WHEEL, .number = left, .event = {.kind = WHEEL, .code = up, .flags = COMMAND}});
}

CFTypeRef CGEventCreate(CFTypeRef source) {
  CGPoint pointer = world_lock()->pointer;
  world_unlock();
  return source ? NULL : create((Object){.type = EVENT, .event = {.at = pointer}});
}

void CGEventSetLocation(CFTypeRef event, CGPoint point) { as(EVENT, event)->event.at = point; }

void CGEventSetIntegerValueField(CFTypeRef event, uint32_t field, int64_t value) {
  if (field == CLICK_STATE) as(EVENT, event)->event.clicks = (int)value;
  else if (field != DELTA_X && field != DELTA_Y) violation("an unknown field of an event");
}

// A file stands for each thing that is down, so that it outlives the app's world.
static void set_down(const char *name, bool is_down) {
  if (is_down) note(name, "down");
  else unlink(world_path(name));
}

static const struct {
  int code;
  uint64_t flag;
  const char *file;
} modifiers[] = {{55, COMMAND, "held-command"}, {56, SHIFT, "held-shift"}, {58, OPTION, "held-option"}, {59, CONTROL, "held-control"}};

#define EACH_MODIFIER(i) for (unsigned i = 0; i < sizeof modifiers / sizeof modifiers[0]; i++)

static void change_modifier(const Object *key) {
  EACH_MODIFIER(i) {
    if (modifiers[i].code != key->event.code) continue;
    // The event says only which flags are on now.
    set_down(modifiers[i].file, key->event.flags & modifiers[i].flag);
    World *world = world_lock();
    if (world->is_desk) post(world, (Event){.kind = FLAGS, .code = key->event.code, .flags = key->event.flags});
    return world_unlock();
  }
  violation("a key for whatever has the focus");
}

static void turn_wheel(const Object *wheel) {
  static int notches;
  note("notches", "%d %g", wheel->event.code, wheel->number);
  if (++notches == 3 && knob("covered-at-third-notch")) note("covered", "now");
}

void CGEventPost(uint32_t tap, CFTypeRef reference) {
  Object *object = as(EVENT, reference);
  Event event = object->event;
  int type = object->kind;
  if (tap != 0) violation("an event for another tap");
  if (type == KEY_DOWN || type == KEY_UP) return change_modifier(object);
  if (knob("pointer-vanishes")) return;
  World *world = world_lock();
  double across = event.at.x - world->pointer.x;
  bool is_nudge = type == MOVED && event.at.y == world->pointer.y && across * across <= 1;
  event.node = app_is_running(world) ? node_at(world, event.at) : NONE;
  world->pointer = event.at;
  // From the press to the release, events go to the window that was pressed in.
  bool is_down = type == LEFT_DOWN || type == RIGHT_DOWN || type == OTHER_DOWN, is_up = type == LEFT_UP || type == RIGHT_UP || type == OTHER_UP;
  bool follows_press = is_up || type == LEFT_DRAGGED || type == RIGHT_DRAGGED || type == OTHER_DRAGGED, is_held = knob("held-button");
  if (!follows_press) {
    if (event.node == NONE && !is_nudge) violation("a click on another app");
    if (is_held) violation("the pointer was used while its button was down");
    EACH_MODIFIER(i) if (knob(modifiers[i].file) != !!(event.flags & modifiers[i].flag)) violation("flags that differ from the keys that are down");
  }
  if (type == LEFT_UP && is_held && event.node == NONE && event.at.y >= MENU_BAR_HEIGHT) violation("a drop on another app");
  if (type == LEFT_DRAGGED && is_held) note("drags", "%g %g", event.at.x, event.at.y);
  if (type == LEFT_DRAGGED && knob("covered-in-drag")) note("covered", "now");
  if (type == SCROLL_WHEEL) turn_wheel(object);
  if (is_down || is_up) set_down("held-button", is_down);
  if (!follows_press || is_held) post(world, event);
  world_unlock();
}
