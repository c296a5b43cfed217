#include "faults.h"

#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

#include "helper.h"
#include "marks.h"

Faults faults;
static long openings;
static double opened_at;
static char **arguments;

static const struct {
  const char *name;
  long *value;
  long fallback;
  const char *help;
} flags[] = {
    {"--slow-start", &faults.slow_start, 100, "sleep N ms before the first window"},
    {"--slow-open", &faults.slow_open, 50, "sleep N ms before each opening"},
    {"--hot-function", &faults.hot_function, 20, "spin N ms in planted_hot_function at each opening"},
    {"--leak-heap", &faults.leak_heap, 12288, "lose a block of N bytes at each opening"},
    {"--leak-descriptors", &faults.leak_descriptors, 1, "lose N descriptors at each opening"},
    {"--leak-threads", &faults.leak_threads, 1, "lose N threads at each opening"},
    {"--leak-shared", &faults.leak_shared, 1 << 20, "lose N bytes of shared memory at each opening"},
    {"--leak-processes", &faults.leak_processes, 1, "leave a child running at each opening"},
    {"--leak-zombies", &faults.leak_zombies, 1, "leave a zombie at each opening"},
    {"--leak-pixmaps", &faults.leak_pixmaps, 1, "on Linux, lose a pixmap of 1 MiB at each opening"},
    {"--leak-objects", &faults.leak_objects, 20, "on Linux, lose N GObjects at each opening"},
    {"--helper-leak", &faults.helper_leak, 12288, "have a helper lose a block of N bytes at each opening"},
    {"--helper-crash", &faults.helper_crash, 2, "have a helper raise SIGSEGV at the Nth opening"},
    {"--helper-exit", &faults.helper_exit, 1, "have a helper exit with status 1 at the Nth opening"},
    {"--helper-spin", &faults.helper_spin, 1, "have a helper spin from the first opening on"},
    {"--helper-hot", &faults.helper_hot, 20, "have a helper spin N ms in planted_hot_function at each opening"},
    {"--swallow-key", &faults.swallow_key, 3, "ignore the key for the Nth opening"},
    {"--drop-character", &faults.drop_character, 3, "keep only 3 typed characters from the Nth opening on"},
    {"--stuck-panel", &faults.stuck_panel, 3, "keep the panel open from the Nth opening on"},
    {"--crash", &faults.crash, 3, "raise SIGSEGV at the Nth opening"},
    {"--quit", &faults.quit, 3, "exit with status 7 at the Nth opening"},
    {"--freeze", &faults.freeze, 3, "block the main thread for good at the Nth opening"},
    {"--stray-child", &faults.stray_child, 1, "start a child that ignores TERM and leaves its session"},
    {"--poll", &faults.poll, 10, "wake every N ms, whatever is on screen"},
    {"--drop-mark", &faults.drop_mark, 3, "report no marks from the Nth opening on"},
    {"--tear-mark", &faults.tear_mark, 3, "write half a mark from the Nth opening on"},
    {"--mistype-mark", &faults.mistype_mark, 3, "report numbers as strings from the Nth opening on"},
    {"--leak-observers", &faults.leak_observers, 1, "keep N more observers at each opening"},
    {"--misroute-input", &faults.misroute_input, 1, "send typed keys N sessions further on"},
    {"--wrong-version", &faults.wrong_version, 1, "show an old version in About"},
    {"--duplicate-about", &faults.duplicate_about, 1, "open About twice"},
    {"--unnamed-button", &faults.unnamed_button, 1, "leave the Activity button without a name"},
    {"--twin-button", &faults.twin_button, 1, "give both buttons one name"},
    {"--skip-tab", &faults.skip_tab, 1, "keep Tab from reaching the Activity button"},
    {"--moved-control", &faults.moved_control, 12, "move the Activity button N points down"},
    {"--ignore-dark", &faults.ignore_dark, 1, "stay light in dark mode"},
    {"--drop-event", &faults.drop_event, 1, "never show a finished task or a crash report"},
    {"--crash-alert", &faults.crash_alert, 1, "show an alert in place of the panel from the Nth opening on"},
    {"--twin-field", &faults.twin_field, 3, "leave a second search field on screen from the Nth opening on"},
    {"--splash", &faults.splash, 1000, "show a splash screen that says it is loading for N ms first"},
    {"--bare-splash", &faults.bare_splash, 1000, "show a borderless window with the app's name for N ms first"},
    {"--panic", &faults.panic, 1, "report a thread's panic at the Nth opening, and go on"},
    {"--critical", &faults.critical, 1, "log a failed precondition as GLib does at the Nth opening"},
    {"--short-crash", &faults.short_crash, 1, "run a command that crashes at once at the Nth opening"},
    {"--ignore-term", &faults.ignore_term, 1, "ignore SIGTERM"},
    {"--exit-after", &faults.exit_after, 1, "exit with status 0 just after the Nth closing"},
    {"--vanish-after", &faults.vanish_after, 1, "hide the main window just after the Nth closing"},
    {"--crash-on-quit", &faults.crash_on_quit, 1, "raise SIGSEGV when asked to quit"},
    {"--crash-after", &faults.crash_after, 1, "raise SIGSEGV just after the Nth closing"},
    {"--freeze-after", &faults.freeze_after, 1, "block the main thread for good just after the Nth closing"},
    {"--alert-after", &faults.alert_after, 1, "show an error alert just after the Nth closing"},
    {"--window-after", &faults.window_after, 1, "show the Activity window just after the Nth closing"},
    {"--error-after", &faults.error_after, 1, "show an error in a plain window with the main one's title just after the Nth closing"},
    {"--error-bar", &faults.error_bar, 1, "show an error inside the window for as long as the Nth search is open"},
    {"--fatal-start", &faults.fatal_start, 1, "show an error alert in place of the main window"},
    {"--toast-after", &faults.toast_after, 1, "no fault: show a message for half a second just after the Nth closing"},
    {"--slow-draw", &faults.slow_draw, 150, "sleep N ms while drawing each opening"},
    {"--leak-draw", &faults.leak_draw, 4096, "lose a block of N bytes while drawing each opening"},
    {"--blank-panel", &faults.blank_panel, 1, "draw only the panel's ground"},
    {"--undrawn-panel", &faults.undrawn_panel, 1, "put the panel on screen and never draw it"},
    {"--skeleton", &faults.skeleton, 250, "draw grey bars in place of the panel's contents for the first N ms"},
    {"--endless-spinner", &faults.endless_spinner, 1, "draw only a spinner in the panel"},
    {"--frozen-screen", &faults.frozen_screen, 2, "draw the main window no more from the Nth opening on"},
    {"--invisible-field", &faults.invisible_field, 1, "show the search field to accessibility only"},
    {"--scroll-stall", &faults.scroll_stall, 50, "sleep N ms in every tenth frame of the list"},
    {"--canvas", &faults.canvas, 1, "no fault: show a canvas with no accessibility in place of the main window"},
    {"--wrong-score", &faults.wrong_score, 1, "on the canvas, draw Score 421 for Score 42"},
    {"--stuck-label", &faults.stuck_label, 1, "on the canvas, keep Paused once the game has started"},
    {"--wrong-icon", &faults.wrong_icon, 1, "on the canvas, draw the pause sign with one bar"},
    {"--tinted-icon", &faults.tinted_icon, 1, "on the canvas, only tint the play sign that is clicked"},
    {"--flashed-error", &faults.flashed_error, 1, "on the canvas, show an error for a moment, again and again"},
    {"--same-pixels", &faults.same_pixels, 1, "on the canvas, repaint the lamp as it was"},
    {"--spinner", &faults.spinner, 1, "no fault: keep a spinner and a caret running"},
    {"--report-drawing", &faults.report_drawing, 1, "no fault: on Linux, report how long each opening took to draw"},
    {"--swap-field", &faults.swap_field, 3, "no fault: show a new search field in place of the old at the Nth opening"},
    {"--probes", &faults.probes, 1, "no fault: on macOS, add the menu items that try beliefs"},
    {"--helper", &faults.helper, 1, "no fault: start a helper process"},
    {"--late-helper", &faults.late_helper, 35, "no fault: start the helper only at the Nth opening, with 50 MiB"},
    {"--rows", &faults.rows, 10000, "no fault: add a table of N rows, which End and Home scroll"},
    {"--form", &faults.form, 1, "no fault: show a form of controls in place of the main window"},
    {"--tip", &faults.tip, 1, "no fault: show a tip over the form at its Nth action"},
    {"--sliding-button", &faults.sliding_button, 600, "no fault: slide Report for N ms after Sync changes"},
    {"--ignore-double-click", &faults.ignore_double_click, 1, "in the form, take a double click on Report for two clicks"},
    {"--ignore-right-click", &faults.ignore_right_click, 1, "in the form, open no context menu"},
    {"--ignore-hover", &faults.ignore_hover, 1, "in the form, show no help under the pointer"},
    {"--ignore-drop", &faults.ignore_drop, 1, "in the form, keep the card that is dropped on the bin"},
    {"--ignore-modifiers", &faults.ignore_modifiers, 1, "in the form, take no notice of modifiers held with the pointer"},
    {"--ignore-wheel", &faults.ignore_wheel, 1, "in the form, keep the rows from scrolling"},
    {"--ignore-close", &faults.ignore_close, 1, "in the form, keep the window open when it is asked to close"},
    {"--ignore-quit", &faults.ignore_quit, 1, "in the form, go on running when asked to quit"},
    {"--fail-on-quit", &faults.fail_on_quit, 1, "in the form, exit with status 7 when asked to quit"},
    {"--revert-controls", &faults.revert_controls, 1, "in the form, put Sync and Size back as they were after each change"},
    {"--stay-disabled", &faults.stay_disabled, 1, "in the form, keep Publish disabled"},
    {"--forget", &faults.forget, 1, "in the form, save nothing"},
    {"--covered-button", &faults.covered_button, 1, "in the form, lay a label over Report"},
    {"--stuck-tip", &faults.stuck_tip, 1, "in the form, keep the tip open"},
    {"--sessions", &faults.sessions, 16, "no fault: show N terminal sessions in place of the main window"},
};
static const size_t flag_count = sizeof flags / sizeof flags[0];

// It gives up its parent, group, session and environment: all that a rig could find it by.
static void start_stray_child(void) {
  if (fork() != 0) return;
  setsid();
  if (fork() != 0) _exit(0);
  signal(SIGTERM, SIG_IGN);
  signal(SIGHUP, SIG_IGN);
  execve("/bin/sleep", (char *[]){"apprig-stray-child", "600", NULL}, (char *[]){NULL});
  _exit(1);
}

static bool parse_flag(const char *argument) {
  for (size_t i = 0; i < flag_count; i++) {
    size_t length = strlen(flags[i].name);
    if (strcspn(argument, "=") != length || strncmp(argument, flags[i].name, length) != 0) continue;
    char *end = (char *)argument + length;
    *flags[i].value = *end == '=' ? strtol(end + 1, &end, 10) : flags[i].fallback;
    return *end == '\0';
  }
  return false;
}

static void *poll_for_good(void *unused) {
  for (;;) usleep((useconds_t)faults.poll * 1000);
  return unused;
}

static void crash(int unused) {
  (void)unused;
  setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
  raise(SIGSEGV);
}

static void sleep_for(long duration) {
  if (duration) nanosleep(&(struct timespec){duration / 1000, duration % 1000 * 1000000}, NULL);
}

const char *about_version(void) { return faults.wrong_version ? "1.9" : "1.10"; }

void faults_parse(int argc, char **argv) {
  for (int i = 1; i < argc; i++) {
    if (strcmp(argv[i], "--version") == 0) exit(puts("Control 1.10 (42)") < 0);
    if (parse_flag(argv[i])) continue;
    fprintf(stderr, "Unknown argument %s. Each flag takes an optional =N:\n", argv[i]);
    for (size_t f = 0; f < flag_count; f++) {
      fprintf(stderr, "  %-20s %s (default %ld)\n", flags[f].name, flags[f].help, flags[f].fallback);
    }
    exit(2);
  }
  helper_serve_if_asked();
  arguments = argv;
  bool has_helper = faults.helper || faults.helper_leak || faults.helper_crash || faults.helper_exit || faults.helper_spin || faults.helper_hot;
  if (has_helper && !faults.late_helper) helper_start(argv, false);
  if (faults.stray_child) start_stray_child();
  if (faults.crash_on_quit) signal(SIGTERM, crash);
  if (faults.ignore_term) signal(SIGTERM, SIG_IGN);
  if (faults.poll) pthread_create(&(pthread_t){0}, NULL, poll_for_good, NULL);
  sleep_for(faults.slow_start);
}

double milliseconds(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return (double)time.tv_sec * 1e3 + (double)time.tv_nsec / 1e6;
}

__attribute__((noinline)) void planted_hot_function(long duration) {
  volatile unsigned long state = 1;
  for (double end = milliseconds() + (double)duration; milliseconds() < end;) {
    for (int i = 0; i < 20000; i++) state = state * 6364136223846793005UL + 1;
  }
}

static void *sleep_for_good(void *unused) {
  for (;;) pause();
  return unused;
}

static void lose(long bytes) {
  if (!bytes) return;
  // Volatile, or the compiler would remove an allocation that nothing reads.
  char *volatile lost = malloc((size_t)bytes);
  memset(lost, 1, (size_t)bytes);
}

bool faults_on_draw(void) {
  static long drawn;
  if (drawn == openings) return false;
  drawn = openings;
  sleep_for(faults.slow_draw);
  lose(faults.leak_draw);
  return true;
}

bool faults_show_skeleton(void) { return milliseconds() - opened_at < (double)faults.skeleton; }

void faults_on_list_frame(void) {
  static long frames;
  if (++frames % 10 == 0) sleep_for(faults.scroll_stall);
}

static void leak(void) {
  lose(faults.leak_heap);
  for (long i = 0; i < faults.leak_descriptors; i++) open("/dev/null", O_RDONLY);
  for (long i = 0; i < faults.leak_threads; i++) pthread_create(&(pthread_t){0}, NULL, sleep_for_good, NULL);
}

bool faults_reached(long opening) { return opening > 0 && openings >= opening; }

bool faults_at(long opening) { return opening > 0 && openings == opening; }

bool faults_follow_closing(void) {
  return faults_at(faults.crash_after) || faults_at(faults.freeze_after) || faults_at(faults.alert_after) || faults_at(faults.window_after) ||
         faults_at(faults.error_after) || faults_at(faults.toast_after) || faults_at(faults.exit_after) || faults_at(faults.vanish_after);
}

void faults_after_closing(void) {
  if (faults.crash_after) crash(0);
  if (faults.exit_after) exit(0);
  if (faults.freeze_after) sleep_for_good(NULL);
}

static void report_opening(double took) {
  if (faults_reached(faults.drop_mark)) return;
  const char *quote = faults_reached(faults.mistype_mark) ? "\"" : "";
  const char *end = faults_reached(faults.tear_mark) ? "" : "}";
  mark("{\"name\":\"observers\",\"value\":%ld}", 2 + openings * faults.leak_observers);
  mark("{\"name\":\"prepare\",\"opening\":%s%ld%s,\"value\":%s%.3f%s%s", quote, openings, quote, quote, took, quote, end);
}

static void complain(void) {
  if (faults_at(faults.panic)) fputs("thread 'saver' panicked at src/save.rs:7:5:\nthe disk is full\n", stderr);
  if (faults_at(faults.critical)) fputs("(control:1): Gtk-CRITICAL **: 12:00:00.000: gtk_widget_show: assertion 'GTK_IS_WIDGET (widget)' failed\n", stderr);
  if (faults_at(faults.short_crash) && system("ulimit -c 0; sh -c 'kill -SEGV $$'; exit 0") != 0) abort();
}

bool faults_on_open(void) {
  double start = milliseconds();
  openings++;
  opened_at = start;
  if (openings == faults.swallow_key) return false;
  if (faults_reached(faults.quit)) exit(7);
  if (faults_reached(faults.freeze)) sleep_for_good(NULL);
  if (faults_reached(faults.crash)) crash(0);
  sleep_for(faults.slow_open);
  if (faults.hot_function) planted_hot_function(faults.hot_function);
  leak();
  complain();
  helper_on_open(arguments);
  report_opening(milliseconds() - start);
  return true;
}
