// The control app as the simulated Mac sees it: a real process, with the real faults, whose windows are a model.
#define _GNU_SOURCE
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#include "../../examples/control/faults.h"
#include "../../examples/control/inbox.h"
#include "canvas.h"
#include "desk.h"
#include "drawing.h"
#include "form.h"
#include "nodes.h"
#include "probes.h"
#include "rows.h"
#include "services.h"
#include "world.h"

enum { TAB = 48, ESCAPE = 53, BACKSPACE = 51 };

static int window, search, status, counter, button, panel, panel_field, about, twin, status_item;
static int activity_button, activity, alert, second_about;
static int find_item, panel_item, about_item;
static int twin_field, spare_field, error_alert;
static int open_item = NONE, open_panel;
static bool all_selected;
static double fault_due, toast_due, splash_due;
static int splash;
// While its renderer answers.
static int page = NONE;

static int add_menu(const char *title) { return add(add(MENU_BAR, "AXMenuBarItem", title, (CGRect){}), "AXMenu", "", (CGRect){}); }

// A window whose text is the next node.
static int add_notice(const char *title, const char *text, double x, double y) {
  int notice = add(APPLICATION, "AXWindow", title, (CGRect){x, y, 280, 100});
  add(notice, "AXStaticText", text, (CGRect){x + 20, y + 50, 240, 20});
  return notice;
}

static void show_notice(int notice, const char *text) {
  SET(world->nodes[notice + 1].value, "%s", text);
  if (!world->nodes[notice].shown) show(notice);
}

static void close_window(int closed) {
  if (closed == alert) inbox_dismiss();
  if (closed != panel || !faults_reached(faults.stuck_panel)) hide(closed);
}

static const char panel_service[] = "com.apple.appkit.xpc.openAndSavePanelService";

static void add_open_panel(void) {
  open_item = add(add_menu("File"), "AXMenuItem", "Open…", (CGRect){});
  // The sheet hangs over the bottom of its window.
  bool is_sheet = knob("panel-as-sheet");
  open_panel = is_sheet ? add(window, "AXSheet", "", (CGRect){100, 100, 400, 300}) : add(APPLICATION, "AXWindow", "Open", (CGRect){100, 100, 400, 200});
  SET(world->nodes[open_panel].identifier, "%s", is_sheet ? "save-panel" : "open-panel");
  world->nodes[open_panel].remote = true;
  world->nodes[open_panel].focus = add(open_panel, "AXTextField", "File name", (CGRect){120, 140, 360, 24});
  add(open_panel, "AXButton", "Cancel", (CGRect){400, 260, 80, 24});
}

static void add_main_windows(void) {
  status_item = add(EXTRAS, "AXMenuBarItem", "Control", (CGRect){1500, 0, 60, 24});
  int view = add_menu("View");
  find_item = add(view, "AXMenuItem", "Find…", (CGRect){});
  panel_item = add(view, "AXMenuItem", "Panel", (CGRect){});
  about_item = add(add_menu("Help"), "AXMenuItem", "About", (CGRect){});

  window = add(APPLICATION, "AXWindow", "Control", (CGRect){40, 40, 560, 320});
  int group = add(window, "AXGroup", "", (CGRect){40, 68, 560, 40});
  search = add(group, "AXTextField", "Search", (CGRect){52, 80, 536, 24});
  // Its container is what hides, and the field goes on answering.
  world->nodes[group].shown = false;
  twin_field = add(window, "AXTextField", "Search", (CGRect){340, 176, 200, 24});
  spare_field = add(group, "AXTextField", "Search", (CGRect){52, 80, 536, 24});
  world->nodes[twin_field].shown = world->nodes[spare_field].shown = false;
  status = add(window, "AXStaticText", "Ready", (CGRect){52, 112, 536, 20});
  counter = add(window, "AXStaticText", "Notes: 0", (CGRect){52, 144, 536, 20});
  button = add(window, "AXButton", "Add note", (CGRect){52, 176, 120, 32});
  add(button, "AXImage", "", (CGRect){52, 176, 120, 32});
  const char *title = faults.twin_button ? "Add note" : faults.unnamed_button ? "" : "Activity";
  activity_button = add(window, "AXButton", title, (CGRect){52, 216 + (double)faults.moved_control, 120, 32});
  add_close_button(window);
  if (knob("electron") || knob("chromium")) add(page = add(window, "AXWebArea", "", (CGRect){40, 260, 560, 40}), "AXStaticText", "In the page", (CGRect){52, 260, 300, 20});
  if (faults.rows) add_rows(window, (int)faults.rows);

  panel = add(APPLICATION, "AXWindow", "Quick Find", (CGRect){360, 220, 320, 60});
  world->nodes[panel].layer = knob("panel-at-menu-level") ? 101 : 3;
  world->nodes[panel].focus = panel_field = add(panel, "AXTextField", "Quick find", (CGRect){372, 244, 296, 24});
  if (faults.blank_panel || faults.skeleton || faults.endless_spinner) add(panel, "AXStaticText", "Type to find a note", (CGRect){372, 224, 296, 16});
  char version[32];
  SET(version, "Version %s (42)", about_version());
  about = add_notice("", version, 180, 140);
  second_about = add_notice("", version, 210, 170);
  activity = add_notice("Activity", "", 120, 260);
  alert = add_notice("Crash Reports", "", 200, 120);
  error_alert = add_notice("", "Could not save the notes", 190, 100);
  SET(world->nodes[error_alert].subrole, "AXDialog");
  SET(world->nodes[error_alert].description, knob("translated") ? "Hinweis" : "alert");
  if (knob("translated")) SET(world->nodes[add(error_alert, "AXButton", "OK", (CGRect){390, 170, 60, 24})].identifier, "action-button-1");
  twin = add(APPLICATION, "AXWindow", "", (CGRect){knob("twin-elsewhere") ? 700 : 180, 140, 280, 100});

  if (knob(panel_service)) add_open_panel();
  if (faults.probes) add_probes(world, add_menu("Probe"));
  world->nodes[about_item].disabled = knob("stale-menus");
  if (faults.error_after) SET(world->nodes[alert].title, "Control");
  if (faults.fatal_start) SET(world->nodes[error_alert].title, "Control");
  if (faults.fatal_start) show_notice(error_alert, "Cannot start: the database is corrupt");
  else if (faults.splash || faults.bare_splash) {
    splash = add_notice("Control", faults.splash ? "Loading notes" : "Control 1.10", 180, 140);
    splash_due = milliseconds() + (double)(faults.splash + faults.bare_splash);
    show(splash);
  } else if (!knob("accessory")) show(window);
}

static void build(char **arguments) {
  // A real app takes longer to start than its forerunner takes to leave the screen.
  if (getenv("RESTARTED")) world_unlock(), usleep(300000), world_lock();
  memset(world, 0, sizeof *world);
  world->key_window = NONE;
  add(NONE, "AXApplication", "Control", (CGRect){});
  add(APPLICATION, "AXMenuBar", "", (CGRect){});
  add(APPLICATION, "AXMenuBar", "", (CGRect){});
  world->is_desk = knob("desk");
  if (world->is_desk) add_desk(arguments);
  else if (faults.form) add_form();
  else if (faults.canvas) add_canvas();
  else add_main_windows();
  world->is_form = faults.form;
  world->frontmost = !knob("accessory") && !knob("launch-behind") && !knob("secure-input");
  world->dark = getenv("SIMULATED_DARK") && !faults.ignore_dark;
  world->pid = getpid();
}

static bool may_open(void) {
  world->busy = true;
  world_unlock();
  bool opens = faults_on_open();
  world_lock()->busy = false;
  world->openings++;
  world->leaked += (int)faults.leak_heap;
  return opens;
}

static void set_text(int field, const char *before, const char *added) {
  char text[sizeof world->nodes[0].value];
  SET(text, "%s%s", before, added);
  if (faults_reached(faults.drop_character)) text[3] = '\0';
  strcpy(world->nodes[field].value, text);
  if (field == search) SET(world->nodes[status].value, "%s%.400s", *text ? "No notes match " : "Ready", text);
  all_selected = false;
}

static void press(int node) {
  static int notes;
  if (node == NONE) return;
  if (strcmp(world->nodes[node].subrole, "AXCloseButton") == 0) close_window(world->nodes[node].parent);
  if (node == button) SET(world->nodes[counter].value, "Notes: %d", ++notes);
  if (node == find_item && may_open()) {
    if (faults_at(faults.twin_field)) world->nodes[twin_field].shown = true;
    if (faults_at(faults.swap_field)) world->nodes[search].shown = false, world->nodes[search = spare_field].shown = true;
    set_text(search, "", "");
    if (faults_at(faults.error_bar)) SET(world->nodes[status].value, "Could not save the notes");
    world->nodes[world->nodes[search].parent].shown = true;
    world->nodes[window].focus = search;
  }
  if ((node == panel_item || node == status_item) && may_open()) {
    set_text(panel_field, "", "");
    if (faults_reached(faults.crash_alert)) show_notice(alert, "The helper quit unexpectedly");
    else show(panel);
  }
  const char *answer = press_probe(node);
  if (answer) SET(world->nodes[status].value, "%s", answer);
  if (node == activity_button) show_notice(activity, inbox_activity());
  if (open_item != NONE && node == open_item) set_text(open_panel + 1, "", ""), show(open_panel);
  if (open_item != NONE && node == open_panel + 2) hide(open_panel);
  if (node != about_item || knob("about-disabled")) return;
  if (knob("twin") || knob("twin-elsewhere")) show(twin);
  show(about);
  if (faults.duplicate_about) show(second_about);
}

// AppKit sleeps when one menu shortcut follows another closely. This Mac is quicker, unless it has `slow-menus`.
static void throttle_menus(void) {
  static double last;
  double left = last + (knob("slow-menus") ? 150 : 5) - milliseconds();
  if (knob("menus-need-long-rest") && milliseconds() - last < 1500) left = 100;
  if (left > 0) {
    note("throttled", "%g", left);
    world->busy = true;
    world_unlock();
    usleep((useconds_t)(1000 * left));
    world_lock()->busy = false;
  }
  last = milliseconds();
}

static void on_key(const Event *key) {
  if (!has_keyboard(world) || world->key_window == NONE) return;
  int front = world->key_window, field = world->nodes[front].focus;
  int shortcut = shortcut_of(key);
  if (key->code == ESCAPE && (front == window || front == panel) && faults_follow_closing()) fault_due = milliseconds() + 100;
  if (shortcut) throttle_menus();
  if (shortcut == 'q') exit(0);
  if (shortcut == 'f') press(find_item);
  if (shortcut == 'k') press(panel_item);
  if (shortcut == 'a') all_selected = true;
  if (front == window && field == NONE && scroll_rows(world, key->code)) return;
  if (key->code == TAB) {
    // Without full keyboard access, Tab stops only at fields.
    if (front == window && getenv("SIMULATED_KEYBOARD_ACCESS"))
      world->nodes[window].focus = field == button && !faults.skip_tab ? activity_button : button;
  } else if (key->code == ESCAPE && front == window) {
    world->nodes[world->nodes[search].parent].shown = false;
    world->nodes[window].focus = NONE;
    if (faults.error_bar) SET(world->nodes[status].value, "Ready");
  } else if (front != window && (key->code == ESCAPE || shortcut == 'w')) {
    close_window(front);
  } else if (field != NONE && !(key->flags & COMMAND) && (*key->text || key->code == BACKSPACE)) {
    set_text(field, all_selected ? "" : world->nodes[field].value, key->text);
  }
}

static void on_event(const Event *event) {
  if (faults.form && event->kind == KEY && shortcut_of(event)) throttle_menus();
  if (world->is_desk) on_desk_event(event);
  else if (event->kind == RELEASE || event->kind == FLAGS) return;
  else if (faults.form) on_form_event(event);
  else if (faults.canvas) on_canvas_event(event);
  else if (event->kind == KEY) on_key(event);
  else if (event->kind == WHEEL && event->node >= MOST_NODES) scroll_rows_by(world, -LINE * event->code);
  else if (event->kind == PRESS) press(event->node);
  else if (event->kind == MOUSE && event->code == LEFT_UP && event->clicks > 0) press(pressable_around(event->node));
}

static void after_closing(void) {
  fault_due = 0;
  if (faults.freeze_after && knob("renderer")) return (void)(page = NONE);
  world->busy = true;
  world_unlock();
  faults_after_closing();
  world_lock()->busy = false;
  if (faults.window_after) press(activity_button);
  else if (faults.error_after) show_notice(alert, "Could not save the notes");
  else if (faults.toast_after) show_notice(error_alert, "The notes are saved"), toast_due = milliseconds() + 500;
  else if (faults.vanish_after) hide(window);
  else show(error_alert);
}

// At most once a period, on the main thread. The window server lists a window before this has drawn it.
static void draw(void) {
  static Scene drawn, next;
  static long last_period, commits, composed_in;
  static unsigned composed_after;
  static int scrolled;
  long period = (long)(milliseconds() / PERIOD);
  if (faults_reached(faults.frozen_screen)) return;
  if (period == last_period || (period == composed_in && world->handled == composed_after)) return;
  composed_in = period, composed_after = world->handled;
  compose(world, panel, &next);
  if (memcmp(&next, &drawn, sizeof next) == 0) return;
  drawn = next;
  last_period = period;
  bool has_scrolled = scrolled != world->scrolled;
  scrolled = world->scrolled;
  world->busy = true;
  world_unlock();
  bool is_opening = faults_on_draw();
  if (has_scrolled) faults_on_list_frame();
  world_lock()->busy = false;
  if (is_opening) world->leaked += (int)faults.leak_draw;
  next.at = milliseconds();
  world->scenes[commits++ % SCENES] = next;
}

// Linux tells only a parent how a process ends, so the app leaves word for the stand-in of kqueue.
static void note_ending(int status) {
  char name[32];
  SET(name, "ending-%d", getpid());
  // Without a home, the folder is being removed.
  if (knob("home")) note(name, "%d", status);
}

static void note_exit(int status, void *unused __attribute__((unused))) { note_ending(status << 8); }

static void end_by_signal(int number) {
  note_ending(number);
  signal(number, SIG_DFL);
  raise(number);
}

// The report comes late, from a process that has no tie to the app.
static void write_crash_report(int number) {
  char draft[64], script[512];
  SET(draft, "report-%d", getpid());
  note(draft, "{\"bundleID\":\"dev.apprig.control\"}\n{\"pid\":%d,\"exception\":{\"type\":\"EXC_BAD_ACCESS\",\"signal\":\"SIGSEGV\"}}", getpid());
  // The dialog that says that the app quit unexpectedly takes the focus, and stays.
  const char *dialog = "[ ! -e crash-dialog ] || grep -qsx none setting-DialogType || touch system-alert";
  SET(script, "cd \"$0\" || exit; %s; sleep %s; cp %s home/Library/Logs/DiagnosticReports/Control-%d.ips", dialog, knob("slow-reports") ? "12" : "0.5", draft, getpid());
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID);
  posix_spawn(&(pid_t){0}, "/bin/sh", NULL, &attributes, (char *[]){"sh", "-c", script, getenv("SIMULATED_MAC"), NULL}, (char *[]){"PATH=/usr/bin:/bin", NULL});
  setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
  end_by_signal(number);
}

static void report_signal(int number) { violation(number == SIGTERM ? "the owner's copy got SIGTERM" : "the owner's copy got a signal"); }

static int run_as_owners_copy(void) {
  char request[32];
  SET(request, "quit-%d", getpid());
  signal(SIGTERM, report_signal);
  while (knob("home") && (!knob(request) || knob("unsaved-work"))) usleep(10000);
  return 0;
}

static const char web_content[] = "com.apple.WebKit.WebContent";

static int serve_panels(void) {
  char client[64];
  SET(client, "/proc/%s/exe", getenv("SIMULATED_RESPONSIBLE"));
  while (access(client, F_OK) == 0) {
    world_lock()->panel_service = getpid();
    world_unlock();
    usleep(10000);
  }
  return 0;
}

int main(int argc, char **argv) {
  if (argc == 2 && strcmp(argv[1], "--panels") == 0) return serve_panels();
  if (argc == 2 && strcmp(argv[1], "--type=renderer") == 0) return pause();
  // For the stand-in of screencapture.
  if (argc == 4 && strcmp(argv[1], "--drawn") == 0) return print_drawn(world_lock(), atoi(argv[2]), strcmp(argv[3], "family") == 0), 0;
  // LaunchServices passes on nothing that the test runner happened to inherit.
  for (int descriptor = 3; descriptor < 1024; descriptor++) close(descriptor);
  signal(SIGSEGV, write_crash_report);
  signal(SIGTERM, end_by_signal);
  on_exit(note_exit, NULL);
  faults_parse(argc, argv);
  if (!getenv("CFFIXED_USER_HOME")) return run_as_owners_copy();
  if (knob(web_content)) start_service(web_content, "--helper-leak=1048576");
  if (knob(panel_service)) start_service_apart(panel_service, "--panels");
  if (knob("renderer") && fork() == 0) _exit(execv(argv[0], (char *[]){argv[0], "--type=renderer", NULL}));
  if (knob("dies-at-once")) raise(SIGSEGV);
  world = world_lock();
  build(argv);
  world_unlock();
  for (int round = 0; knob("home"); round++) {
    usleep(1000);
    const char *news = round % 6 == 0 ? inbox_alert() : NULL;
    world_lock();
    if (news) show_notice(alert, news);
    if (splash_due && milliseconds() > splash_due) splash_due = 0, hide(splash), show(window);
    if (fault_due && milliseconds() > fault_due) after_closing();
    if (toast_due && milliseconds() > toast_due) hide(error_alert), toast_due = 0;
    if (unlink(world_path("url-activity")) == 0) press(activity_button);
    if (unlink(world_path("url-panel")) == 0) press(panel_item);
    while (world->handled < world->posted) {
      Event event = world->queue[world->handled++ % QUEUE];
      on_event(&event);
    }
    if (page != NONE) world->nodes[page].frame.width = world->nodes[window].frame.width;
    if (world->is_desk) show_desk_state();
    if (faults.form) show_form_state();
    if (faults.canvas) show_canvas_state();
    draw();
    world_unlock();
  }
  return 0;
}
