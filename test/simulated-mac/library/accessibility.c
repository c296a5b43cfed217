#include <string.h>
#include <time.h>
#include <unistd.h>

#include "objects.h"

enum { FAILURE = -25200, ILLEGAL_ARGUMENT = -25201 };
enum { INVALID_ELEMENT = -25202, CANNOT_COMPLETE = -25204, UNSUPPORTED = -25205, NO_ACTION = -25206, NOT_IMPLEMENTED = -25208, API_DISABLED = -25211, NO_VALUE = -25212 };
enum { POINT = 1, SIZE = 2, RANGE = 4, ERROR = 5, SYSTEM_WIDE = -2 };

// In microseconds. An app builds each row that it lists, and again each one out of sight that it is asked about.
enum { TO_LIST_ROW = 400, TO_READ_ROW = 3000 };

static float timeout = 6;
static bool is_an_app;
bool has_activated;

static CFTypeRef element(int pid, int node) { return create((Object){.type = ELEMENT, .pid = pid, .node = node}); }
static CFTypeRef value(int kind, CGRect rect) { return create((Object){.type = VALUE, .kind = kind, .rect = rect}); }
static CFTypeRef error(int code) { return create((Object){.type = VALUE, .kind = ERROR, .number = code}); }
static CFTypeRef boolean(bool truth) { return truth ? kCFBooleanTrue : kCFBooleanFalse; }

Boolean AXIsProcessTrusted(void) { return !knob("no-accessibility"); }

static const Object prompt_option = {.type = STRING, .references = 1, .text = "AXTrustedCheckOptionPrompt"};
const CFTypeRef kAXTrustedCheckOptionPrompt = &prompt_option;
const long kCFTypeDictionaryKeyCallBacks[6], kCFTypeDictionaryValueCallBacks[5];

CFTypeRef CFDictionaryCreate(CFTypeRef allocator, const CFTypeRef *keys, const CFTypeRef *values, long count, const void *for_keys, const void *for_values) {
  if (allocator || for_keys != kCFTypeDictionaryKeyCallBacks || for_values != kCFTypeDictionaryValueCallBacks) violation("a dictionary without the addresses of its callbacks");
  CFTypeRef dictionary = create((Object){.type = DICTIONARY});
  for (long i = 0; i < count; i++) put(dictionary, as(STRING, keys[i])->text, CFRetain(values[i]));
  return dictionary;
}

// A prompt grants nothing by itself.
Boolean AXIsProcessTrustedWithOptions(CFTypeRef options) {
  if (!AXIsProcessTrusted() && CFDictionaryGetValue(options, kAXTrustedCheckOptionPrompt) == kCFBooleanTrue) note("prompts", "Accessibility");
  return AXIsProcessTrusted();
}

bool CGRequestScreenCaptureAccess(void) {
  if (knob("no-screen-recording")) note("prompts", "Screen Recording");
  return !knob("no-screen-recording");
}

unsigned long AXUIElementGetTypeID(void) { return ELEMENT; }
unsigned long AXValueGetTypeID(void) { return VALUE; }
CFTypeRef AXUIElementCreateApplication(int pid) { return element(pid, APPLICATION); }
CFTypeRef AXUIElementCreateSystemWide(void) { return element(0, SYSTEM_WIDE); }
uint32_t AXValueGetType(CFTypeRef reference) { return (uint32_t)as(VALUE, reference)->kind; }

int32_t AXUIElementSetMessagingTimeout(CFTypeRef target, float seconds) {
  if (as(ELEMENT, target)->node == SYSTEM_WIDE) timeout = seconds;
  return 0;
}

CFTypeRef AXValueCreate(uint32_t kind, const void *contents) {
  if (kind == RANGE) return value(RANGE, (CGRect){(double)((long *)contents)[0], (double)((long *)contents)[1]});
  if (kind != SIZE && kind != POINT) violation("an AXValue of another kind");
  double first = ((double *)contents)[0], second = ((double *)contents)[1];
  return value((int)kind, (CGRect){first, second, first, second});
}

Boolean AXValueGetValue(CFTypeRef reference, uint32_t kind, void *out) {
  Object *object = as(VALUE, reference);
  if ((int)kind != object->kind) return 0;
  if (kind == ERROR) *(int32_t *)out = (int32_t)object->number;
  else if (kind == RANGE) ((long *)out)[0] = (long)object->rect.x, ((long *)out)[1] = (long)object->rect.y;
  else memcpy(out, kind == POINT ? &object->rect.x : &object->rect.width, 2 * sizeof(double));
  return 1;
}

int32_t AXUIElementGetPid(CFTypeRef target, int *pid) {
  *pid = as(ELEMENT, target)->pid;
  return 0;
}

// Waits for the app's main thread. On success the world is left locked.
static int32_t reach(CFTypeRef target, World **world) {
  static int refusals;
  if (!AXIsProcessTrusted()) return API_DISABLED;
  if (knob("accessibility-broken") || knob("never-answers") || (knob("slow-to-answer") && refusals++ < 25)) return CANNOT_COMPLETE;
  for (int waited = 0;; waited++) {
    *world = world_lock();
    bool there = app_is_running(*world) && (*world)->pid == as(ELEMENT, target)->pid;
    if (there && !(*world)->busy) return 0;
    world_unlock();
    if (!there || waited > timeout * 1000) return CANNOT_COMPLETE;
    usleep(1000);
  }
}

static int32_t leave(int32_t result) {
  world_unlock();
  return result;
}

static bool is_table(const World *world, int index) { return world->rows > 0 && index == world->table; }

static double seconds(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

// Chromium waits two seconds after it has been asked.
static bool is_asleep(const World *world, const Node *node) { return has_role(node, "AXWebArea") && (!world->woken_at || seconds() < world->woken_at + 2); }

// Puts `most` of the children into the array, from one of them on. Returns how many there are in all.
static long list(const World *world, int parent, bool only_windows, CFTypeRef array, long from, long most) {
  long count = 0;
  if (knob("trees-empty") && parent < MOST_NODES && is_window(&world->nodes[parent])) return 0;
#define LIST(child) if (count++ >= from && count - from <= most) append(array, element(world->pid, child))
  for (int row = 0; is_table(world, parent) && row < world->rows; row++) LIST(row_node(row));
  if (part_in(parent) != NONE) LIST(part_in(parent));
  for (int i = 0; i < world->count; i++) {
    const Node *node = &world->nodes[i];
    // AXWindows can lack a panel, and AXChildren an ordinary window.
    bool listed = is_window(node) && !has_role(node, "AXSheet") ? only_windows == (node->layer == 0) : !only_windows;
    if (node->parent == parent && (node->shown || node->minimized) && listed && !node->unlisted && !is_asleep(world, node)) LIST(i);
  }
  return count;
}

static CFTypeRef children(const World *world, int parent, bool only_windows) {
  CFTypeRef array = create((Object){.type = ARRAY});
  list(world, parent, only_windows, array, 0, INT32_MAX);
  return array;
}

// False if the caller's time runs out first.
static bool builds_rows(long rows) {
  double needed = (double)rows * TO_LIST_ROW, allowed = timeout * 1e6;
  usleep((useconds_t)(needed < allowed ? needed : allowed));
  return needed < allowed;
}

static CFTypeRef table_attribute(const World *world, const char *name) {
  if (strcmp(name, "AXHeader") == 0) return element(world->pid, world->table + 2);
  bool columns = strcmp(name, "AXColumns") == 0;
  if (!columns && (strcmp(name, "AXVisibleRows") != 0 || knob("no-visible-rows"))) return NULL;
  CFTypeRef array = create((Object){.type = ARRAY});
  if (columns) append(array, element(world->pid, world->table + 1));
  for (int row = world->scrolled / ROW_HEIGHT - 2; !columns && row < world->rows && row < world->scrolled / ROW_HEIGHT + 20; row++)
    if (row >= 0 && is_in_scroll_area(world, row_node(row))) append(array, element(world->pid, row_node(row)));
  return array;
}

static CFTypeRef state_attribute(const World *world, int index, const Node *node, const char *name) {
#define IS(wanted) (strcmp(name, wanted) == 0)
  if (IS("AXValue") && has_role(node, "AXCheckBox AXDisclosureTriangle")) return number(node->state);
  // A cell of a selected row is not selected itself.
  if (IS("AXSelected") && has_role(node, "AXRow AXCell AXMenuItem")) return boolean(has_role(node, "AXRow") && row_of(index) + 1 == world->selected_row);
  if (IS("AXMenuItemMarkChar") && has_role(node, "AXMenuItem")) return node->state ? string("✓") : error(NO_VALUE);
  if (IS("AXHelp") && *node->help) return string(node->help);
  if (has_role(node, "AXSlider") && (IS("AXValue") || IS("AXMinValue") || IS("AXMaxValue"))) return number(IS("AXValue") ? node->state : IS("AXMaxValue") * 100);
  if (IS("AXSelectedTextRange") && has_role(node, "AXTextField")) return AXValueCreate(RANGE, node->selection);
  if (!has_role(node, "AXWindow")) return NULL;
  if (IS("AXMinimized") || IS("AXFullScreen")) return boolean(IS("AXMinimized") ? node->minimized : node->full_screen);
  if (!IS("AXCloseButton") && !IS("AXZoomButton")) return NULL;
  for (int i = 0; i < world->count; i++)
    if (world->nodes[i].parent == index && strcmp(world->nodes[i].subrole, name) == 0) return element(world->pid, i);
  return error(NO_VALUE);
}

static CFTypeRef attribute(const World *world, int index, const char *name) {
  const Node copy = node_of(world, index), *node = &copy;
  CFTypeRef special = is_table(world, index) ? table_attribute(world, name) : state_attribute(world, index, node, name);
  if (special) return special;
  int key = world->key_window, focus = key == NONE ? NONE : world->nodes[key].focus;
  if (IS("AXRole")) return string(node->role);
  if (IS("AXValue") && *node->value && knob("values-fail")) return error(FAILURE);
  if (IS("AXChildren") && is_window(node) && knob("children-fail")) return error(FAILURE);
  // As in TextEdit, which is healthy.
  if (IS("AXDescription") && !*node->description && strcmp(node->role, "AXStaticText") == 0) return error(FAILURE);
  // As in Finder, which is healthy too.
  if (IS("AXValue") && has_role(node, "AXWindow AXApplication")) return error(FAILURE);
  if (IS("AXIdentifier") && *node->identifier) return string(node->identifier);
  if (IS("AXSubrole") && *node->subrole) return string(node->subrole);
  if (IS("AXTitle") && *node->title) return string(node->title);
  if (IS("AXDescription") && *node->description) return string(node->description);
  if (IS("AXValue") && strcmp(node->role, "AXTextField") == 0) return string(node->value);
  if (IS("AXValue") && *node->value) {
    CFTypeRef attributed = create((Object){.type = ATTRIBUTED});
    append(attributed, string(node->value));
    return attributed;
  }
  if (IS("AXChildren")) return children(world, index, false);
  if (IS("AXParent") && node->parent != NONE) return element(world->pid, node->parent);
  if (index != APPLICATION) {
    if (IS("AXPosition")) return value(POINT, node->frame);
    if (IS("AXSize")) return value(SIZE, node->frame);
    if (IS("AXEnabled")) return boolean(!node->disabled);
    return IS("AXFocused") ? boolean(index == focus && has_keyboard(world)) : error(UNSUPPORTED);
  }
  if (IS("AXWindows")) return children(world, index, true);
  if (IS("AXMenuBar")) return element(world->pid, MENU_BAR);
  if (IS("AXExtrasMenuBar")) return element(world->pid, EXTRAS);
  if (IS("AXFrontmost")) return knob("focus-fails") ? error(FAILURE) : boolean(world->frontmost && !intruder());
  if (IS("AXFocusedWindow") && key != NONE) return element(world->pid, key);
  if (IS("AXFocusedUIElement") && focus != NONE) return element(world->pid, focus);
  return error(NO_VALUE);
}

static bool is_gone(const World *world, int index) { return index < MOST_NODES && is_window(&world->nodes[index]) && !world->nodes[index].shown && !world->nodes[index].minimized; }

int32_t AXUIElementGetAttributeValueCount(CFTypeRef target, CFTypeRef name, long *count) {
  World *world;
  int32_t refusal = reach(target, &world);
  if (refusal) return refusal;
  if (strcmp(as(STRING, name)->text, "AXChildren") != 0) violation("a count of something other than children");
  int index = as(ELEMENT, target)->node;
  *count = list(world, index, false, NULL, 0, 0);
  return leave(is_gone(world, index) ? INVALID_ELEMENT : 0);
}

int32_t AXUIElementCopyAttributeValues(CFTypeRef target, CFTypeRef name, long from, long most, CFTypeRef *values) {
  long count;
  int32_t refusal = AXUIElementGetAttributeValueCount(target, name, &count);
  if (refusal) return refusal;
  if (from < 0 || most < 0 || from >= count) return ILLEGAL_ARGUMENT;
  World *world = world_lock();
  int index = as(ELEMENT, target)->node;
  if (is_table(world, index) && !builds_rows(most < count - from ? most : count - from)) return leave(CANNOT_COMPLETE);
  list(world, index, false, *values = create((Object){.type = ARRAY}), from, most);
  return leave(0);
}

int32_t AXUIElementCopyMultipleAttributeValues(CFTypeRef target, CFTypeRef names, uint32_t options, CFTypeRef *values) {
  // The Dock.
  if (as(ELEMENT, target)->pid == 3 && !knob("accessibility-broken")) {
    if (as(ARRAY, names)->count != 1 || strcmp(as(STRING, as(ARRAY, names)->items[0])->text, "AXRole") != 0) violation("another app was read");
    append(*values = create((Object){.type = ARRAY}), string("AXApplication"));
    return 0;
  }
  World *world;
  int32_t refusal = reach(target, &world);
  if (refusal) return refusal;
  if (options != 0) violation("a missing attribute would stop the whole read");
  int index = as(ELEMENT, target)->node;
  if (is_gone(world, index)) return leave(INVALID_ELEMENT);
  if (index == MENU_BAR && knob("menus-never-answer")) return leave(CANNOT_COMPLETE);
  if (node_of(world, index).layer > 0 && knob("panel-never-answers")) return leave(CANNOT_COMPLETE);
  if (index >= MOST_NODES && !is_in_scroll_area(world, index)) usleep(TO_READ_ROW);
  for (long i = 0; is_table(world, index) && i < as(ARRAY, names)->count; i++)
    if (strcmp(as(STRING, as(ARRAY, names)->items[i])->text, "AXChildren") == 0 && !builds_rows(world->rows)) return leave(CANNOT_COMPLETE);
  *values = create((Object){.type = ARRAY});
  for (long i = 0; i < as(ARRAY, names)->count; i++) append(*values, attribute(world, index, as(STRING, as(ARRAY, names)->items[i])->text));
  return leave(0);
}

int32_t AXUIElementIsAttributeSettable(CFTypeRef target, CFTypeRef name, Boolean *settable) {
  World *world;
  int32_t refusal = reach(target, &world);
  if (refusal) return refusal;
  *settable = strcmp(as(STRING, name)->text, "AXValue") == 0 && strcmp(node_of(world, as(ELEMENT, target)->node).role, "AXTextField") == 0;
  return leave(0);
}

static void activate(World *world, const char *route, const char *refusing_knob) {
  note("activations", "%s", route);
  if (!knob(refusing_knob) && !knob("secure-input")) world->frontmost = true;
}

// Its contents keep their places in it.
static void place_window(World *world, int window, CGRect frame) {
  CGRect was = world->nodes[window].frame;
  for (Node *node = world->nodes; node < world->nodes + world->count; node++)
    if (node->parent == window) node->frame.x += frame.x - was.x, node->frame.y += frame.y - was.y;
  world->nodes[window].frame = frame;
}

// To fill an area, or else back. A zoomed window leaves the menu bar free.
static void toggle_size(World *world, int window, double top) {
  Node *node = &world->nodes[window];
  CGRect normal = node->normal;
  node->normal = normal.width ? (CGRect){} : node->frame;
  place_window(world, window, normal.width ? normal : (CGRect){0, top, 1920, 1080 - top});
}

// False for an attribute that is none of these.
static bool change(World *world, int index, const char *name, CFTypeRef setting) {
  Node *node = &world->nodes[index];
  if (IS("AXPosition")) place_window(world, index, (CGRect){as(VALUE, setting)->rect.x, as(VALUE, setting)->rect.y, node->frame.width, node->frame.height});
  else if (IS("AXValue") && has_role(node, "AXSlider")) node->state = (int)as(NUMBER, setting)->number;
  else if (IS("AXSelectedTextRange")) AXValueGetValue(setting, RANGE, node->selection);
  else if (IS("AXFullScreen")) node->full_screen = as(BOOLEAN, setting)->number, toggle_size(world, index, 0);
  else if (IS("AXMinimized")) {
    node->shown = !(node->minimized = as(BOOLEAN, setting)->number);
    world->key_window = node->shown ? index : NONE;
  } else return false;
  return true;
}

int32_t AXUIElementSetAttributeValue(CFTypeRef target, CFTypeRef key, CFTypeRef setting) {
  World *world;
  int32_t refusal = reach(target, &world);
  if (refusal) return refusal;
  const char *name = as(STRING, key)->text;
  int index = as(ELEMENT, target)->node, window = index;
  if (index >= MOST_NODES) return leave(UNSUPPORTED);
  Node *node = &world->nodes[index];
  if (IS("AXSize")) {
    node->frame.width = as(VALUE, setting)->rect.width, node->frame.height = as(VALUE, setting)->rect.height;
    return leave(0);
  }
  if (change(world, index, name, setting)) return leave(0);
  if (!as(BOOLEAN, setting)->number) violation("an attribute was set to false");
  if (IS("AXEnhancedUserInterface") && !knob("chromium")) violation("an app was told that VoiceOver runs, and has no need of that");
  if (IS("AXEnhancedUserInterface") || (IS("AXManualAccessibility") && knob("electron"))) {
    world->woken_at = seconds();
    return leave(IS("AXManualAccessibility") ? 0 : NOT_IMPLEMENTED);
  }
  if (IS("AXFrontmost")) activate(world, "AXFrontmost", "refuse-AXFrontmost");
  else if (!IS("AXFocused") && !IS("AXMain")) return leave(UNSUPPORTED);
  else if (is_window(node)) raise_window(world, index);
  else {
    while (!is_window(&world->nodes[window])) window = world->nodes[window].parent;
    world->nodes[window].focus = index;
  }
  return leave(0);
}

int32_t AXUIElementCopyActionNames(CFTypeRef target, CFTypeRef *names) {
  World *world;
  int32_t refusal = reach(target, &world);
  if (refusal) return refusal;
  *names = create((Object){.type = ARRAY});
  if (node_of(world, as(ELEMENT, target)->node).pressable) append(*names, string("AXPress"));
  return leave(0);
}

// Opening a menu is what validates its items.
static void open_menu(World *world, int menu) {
  note("menus", "opened");
  world->nodes[menu].open = true;
  for (int i = 0; i < world->count && !knob("menus-validate-late"); i++)
    if (world->nodes[i].parent == menu) world->nodes[i].disabled = knob("about-disabled") && strcmp(world->nodes[i].title, "About") == 0;
}

int32_t AXUIElementPerformAction(CFTypeRef target, CFTypeRef action) {
  World *world;
  int32_t refusal = reach(target, &world);
  if (refusal) return refusal;
  const char *name = as(STRING, action)->text;
  int index = as(ELEMENT, target)->node;
  if (knob("actions-fail")) return leave(FAILURE);
  if (IS("AXRaise")) raise_window(world, index);
  else if (IS("AXZoomWindow")) toggle_size(world, node_of(world, index).parent, 24);
  else if (IS("AXPress") && node_of(world, index).parent == MENU_BAR) open_menu(world, index + 1);
  else if (IS("AXCancel") && node_of(world, index).open) world->nodes[index].open = false, note("menus", "closed");
  else if (IS("AXPress")) post(world, (Event){.kind = PRESS, .node = index});
  else return leave(NO_ACTION);
  // An action can report a time-out and have happened all the same.
  return leave(IS("AXPress") ? CANNOT_COMPLETE : 0);
}

int32_t AXUIElementCopyElementAtPosition(CFTypeRef target, float x, float y, CFTypeRef *hit) {
  if (as(ELEMENT, target)->node != SYSTEM_WIDE) violation("a hit test that cannot see other apps");
  if (knob("bare-process") && !is_an_app) return CANNOT_COMPLETE;
  World *world = world_lock();
  int node = node_at(world, (CGPoint){x, y});
  if (knob("no-hit-test")) return leave(NOT_IMPLEMENTED);
  // A row answers with its cell, and not with the text in that.
  if (node >= MOST_NODES) node--;
  *hit = node == NONE ? element(1, APPLICATION) : element(world->pid, node);
  return leave(0);
}

int32_t TransformProcessType(const uint32_t *serial_number, uint32_t state) { return serial_number[1] == 2 && state == 4 ? 0 : -50; }
Boolean NSApplicationLoad(void) { return is_an_app = true; }

int32_t GetProcessForPID(int pid, uint32_t *serial_number) {
  serial_number[1] = (uint32_t)pid;
  return 0;
}

int32_t SetFrontProcessWithOptions(const uint32_t *serial_number, uint32_t options) {
  World *world = world_lock();
  if (options != 1 || (int)serial_number[1] != world->pid) violation("another process was brought to the front");
  has_activated = true;
  activate(world, "SetFrontProcess", "refuse-SetFrontProcess");
  return leave(0);
}

static const char running_application[] = "NSRunningApplication";
static int pools;

const void *objc_getClass(const char *name) { return IS(running_application) ? running_application : NULL; }
const void *sel_registerName(const char *name) { return strdup(name); }
void *objc_autoreleasePoolPush(void) { return (void *)(intptr_t)++pools; }

void objc_autoreleasePoolPop(void *token) {
  if ((intptr_t)token != pools--) violation("an autorelease pool out of order");
}

intptr_t objc_msgSend(const void *receiver, const char *name, intptr_t argument) {
  if (pools == 0) violation("a message outside an autorelease pool");
  if (receiver == running_application && IS("runningApplicationWithProcessIdentifier:")) return (int)argument;
  World *world = world_lock();
  if (!IS("activateWithOptions:") || (intptr_t)receiver != world->pid) violation("an unknown message");
  has_activated = true;
  activate(world, "NSRunningApplication", "refuse-NSRunningApplication");
  return leave(1);
}
