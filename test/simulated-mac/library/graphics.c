#include <signal.h>
#include <string.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

#include "objects.h"

uint32_t CGMainDisplayID(void) { return 1; }
CGRect CGDisplayBounds(uint32_t display) { return (CGRect){0, 0, 1920 * display, 1080}; }
bool CGPreflightScreenCaptureAccess(void) { return !knob("no-screen-recording"); }
bool CGPreflightPostEventAccess(void) { return !knob("no-post-events"); }
bool CGRequestPostEventAccess(void) { return unlink(world_path("no-post-events")) == 0; }
Boolean IsSecureEventInputEnabled(void) { return knob("secure-input"); }

CFTypeRef CGSessionCopyCurrentDictionary(void) {
  if (knob("no-session")) return NULL;
  CFTypeRef session = create((Object){.type = DICTIONARY});
  put(session, "kCGSSessionOnConsoleKey", kCFBooleanTrue);
  // Keys that are posted to a PID do not count as the owner's activity.
  if (knob("locked") || (knob("display-sleeps") && knob("keys") && !knob("awake"))) put(session, "CGSSessionScreenIsLocked", number(1));
  return session;
}

static void list_window(CFTypeRef list, int id, int pid, const char *owner, const Node *window, double alpha) {
  // A panel that a service draws for the app is the app's own, and its title may be read.
  CFTypeRef entry = create((Object){.type = DICTIONARY, .pid = strcmp(owner, "Control") == 0 || window->remote ? pid : -1});
  put(entry, "kCGWindowNumber", number(id));
  put(entry, "kCGWindowOwnerPID", number(pid));
  put(entry, "kCGWindowOwnerName", string(owner));
  put(entry, "kCGWindowLayer", number(window->layer));
  put(entry, "kCGWindowAlpha", number(alpha));
  put(entry, "kCGWindowBounds", create((Object){.type = DICTIONARY, .rect = window->frame}));
  if (*window->title && window->layer != HELP_LEVEL) put(entry, "kCGWindowName", string(window->title));
  append(list, entry);
}

CFTypeRef CGWindowListCopyWindowInfo(uint32_t options, uint32_t relative_to) {
  if (options != (1 | 16) || relative_to != 0) violation("a window list with other options");
  if (knob("no-session")) return NULL;
  CFTypeRef list = create((Object){.type = ARRAY});
  CGPoint pointer = world_lock()->pointer;
  world_unlock();
  list_window(list, 10, 5, "Window Server", &(Node){.title = "Cursor", .layer = 2147483630, .frame = {pointer.x - 4, pointer.y - 4, 17, 23}}, 1);
  if (knob("keychain")) list_window(list, 1, 2, "SecurityAgent", &(Node){.title = "Keychain Not Found", .frame = {600, 300, 400, 200}}, 1);
  list_window(list, 7, 3, "Dock", &(Node){.layer = 20, .frame = {0, 0, 1920, 1080}}, 1);
  if (intruder()) list_window(list, 8, 4, intruder(), &(Node){.title = "A private matter", .layer = knob("system-alert") ? 8 : 0, .frame = {900, 600, 260, 300}}, 1);
  if (knob("overlay")) list_window(list, 30, 1, "Snipper", &(Node){.layer = HELP_LEVEL, .frame = {0, 0, 1920, 1080}}, 1);
  if (knob("covered")) list_window(list, 5, 1, "Mail", &(Node){.title = "A new message", .layer = 3, .frame = {0, 0, 1920, 1080}}, 1);
  World *world = world_lock();
  if (app_is_running(world)) {
    if (world->is_dragging) list_window(list, 11, world->pid, "Control", &(Node){.layer = DRAGGING_LEVEL, .frame = {pointer.x - 40, pointer.y - 20, 80, 40}}, 1);
    // macOS marks an app that is being recorded with a window, which it credits to the app.
    if (knob("recordings") && window_behind(world, NONE) != NONE)
      list_window(list, 6, world->pid, "Control", &(Node){.title = "Window", .frame = {46, 44, 66, 20}}, 1);
    list_window(list, 2, world->pid, "Control", &(Node){.title = "Item-0", .layer = 25, .frame = {1500, 0, 60, 24}}, 1);
    list_window(list, 3, world->pid, "Control", &(Node){.frame = {0, 0, 500, 500}}, 0);
    if (knob("caps-lock") && knob("keys")) list_window(list, 9, world->pid, "Control", &(Node){.layer = 3, .frame = {60, 100, 84, 77}}, 1);
    EACH_WINDOW(i) {
      // Reports differ on whose window such a panel is.
      const Node *window = &world->nodes[i];
      if (window->remote && !knob("panel-of-app")) list_window(list, 100 + i, world->panel_service, "Open and Save Panel Service", window, 1);
      if (!window->remote || knob("panel-of-app") || knob("panel-of-both")) list_window(list, (window->remote ? 200 : 100) + i, world->pid, "Control", window, 1);
    }
  }
  world_unlock();
  list_window(list, 4, 1, "Mail", &(Node){.title = "The owner's mail", .frame = {0, 0, 1920, 1080}}, 1);
  return list;
}

bool CGRectMakeWithDictionaryRepresentation(CFTypeRef dictionary, CGRect *rect) {
  *rect = as(DICTIONARY, dictionary)->rect;
  return true;
}

void post(World *world, Event event) { world->queue[world->posted++ % QUEUE] = event; }

CFTypeRef CGEventCreateKeyboardEvent(CFTypeRef source, uint16_t code, bool down) {
  // A new event starts with whatever modifiers were down before.
  return source ? NULL : create((Object){.type = EVENT, .kind = down ? KEY_DOWN : KEY_UP, .event = {.code = code, .flags = COMMAND}});
}

void CGEventSetFlags(CFTypeRef event, uint64_t flags) { as(EVENT, event)->event.flags = flags; }

void CGEventKeyboardSetUnicodeString(CFTypeRef event, unsigned long length, const uint16_t *units) {
  bool is_pair = (units[0] & 0xfc00) == 0xd800;
  if (length != 1u + is_pair) violation("not one whole character in a key event");
  uint32_t point = is_pair ? 0x10000 + ((units[0] & 0x3ffu) << 10) + (units[1] & 0x3ffu) : units[0];
  int extra = (point >= 0x80) + (point >= 0x800) + (point >= 0x10000);
  char *text = as(EVENT, event)->event.text;
  text[0] = (char)((uint32_t[]){0, 0xc0, 0xe0, 0xf0}[extra] | point >> 6 * extra);
  for (int i = 1; i <= extra; i++) text[i] = (char)(0x80 | (point >> 6 * (extra - i) & 0x3f));
}

// With the knob, a key is lost if it comes right behind one that the app has yet to take.
static bool is_lost_in_burst(const World *world) {
  static double last;
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  double before = last;
  last = (double)time.tv_sec * 1e3 + (double)time.tv_nsec / 1e6;
  return knob("bursts-lose-keys") && world->handled < world->posted && last - before < 2;
}

void CGEventPostToPid(int pid, CFTypeRef event) {
  if (knob("native-crash")) setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0}), raise(SIGSEGV);
  if (knob("native-hang")) note("hung", "%d", getpid());
  while (knob("native-hang")) sleep(1);
  World *world = world_lock();
  if (pid != world->pid && pid != world->panel_service) violation("a key for another process");
  bool is_remote = world->key_window != NONE && world->nodes[world->key_window].remote;
  bool vanishes = knob("keys-vanish") || (has_activated && knob("activation-loses-keys")), is_lost = vanishes || is_remote == (pid == world->pid);
  if (!vanishes) pass_taps(pid, as(EVENT, event)->kind);
  // An input method goes by the key, whatever text the event carries.
  char *text = as(EVENT, event)->event.text;
  if (knob("input-method") && *text >= 'a' && *text <= 'z') strcpy(text, "あ");
  if (as(EVENT, event)->kind == KEY_DOWN) note("keys", "%d", as(EVENT, event)->event.code);
  if (as(EVENT, event)->kind == KEY_DOWN && !is_lost && !is_lost_in_burst(world)) post(world, as(EVENT, event)->event);
  Event release = as(EVENT, event)->event;
  release.kind = RELEASE;
  if (as(EVENT, event)->kind == KEY_UP && !is_lost && world->is_desk) post(world, release);
  world_unlock();
}

static Object layout_key = {.type = STRING, .references = 1, .text = "TISPropertyUnicodeKeyLayoutData"};
const CFTypeRef kTISPropertyUnicodeKeyLayoutData = &layout_key;

static Object latin_key = {.type = STRING, .references = 1, .text = "TISPropertyInputSourceIsASCIICapable"};
const CFTypeRef kTISPropertyInputSourceIsASCIICapable = &latin_key;

static CFTypeRef input_source(char *layout) {
  CFTypeRef source = create((Object){.type = SOURCE});
  if (layout) append(source, create((Object){.type = DATA, .text = layout}));
  return source;
}

CFTypeRef TISCopyCurrentKeyboardLayoutInputSource(void) { return input_source(knob("input-method") ? NULL : "current"); }
CFTypeRef TISCopyCurrentKeyboardInputSource(void) { return TISCopyCurrentKeyboardLayoutInputSource(); }
CFTypeRef TISCopyCurrentASCIICapableKeyboardLayoutInputSource(void) { return input_source("latin"); }
uint8_t LMGetKbdType(void) { return 40; }

const void *TISGetInputSourceProperty(CFTypeRef source, CFTypeRef key) {
  if (key == kTISPropertyInputSourceIsASCIICapable) return knob("input-method") || knob("cyrillic") ? kCFBooleanFalse : kCFBooleanTrue;
  return key == kTISPropertyUnicodeKeyLayoutData && as(SOURCE, source)->count > 0 ? as(SOURCE, source)->items[0] : NULL;
}

int32_t UCKeyTranslate(const char *layout, uint16_t code, uint16_t action, uint32_t modifiers, uint32_t keyboard, uint32_t options, uint32_t *dead_keys,
                       unsigned long room, unsigned long *length, uint16_t *units) {
  if (action != 0 || modifiers > 0xff || keyboard != 40 || options != 1 || *dead_keys != 0 || room < 1) violation("UCKeyTranslate with wrong arguments");
  units[0] = character_at(code, modifiers & 2, strcmp(layout, "latin") == 0);
  *length = units[0] != 0;
  return 0;
}
