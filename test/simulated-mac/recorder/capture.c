// Stands in for capture.m, beside the real channel.c: a display at 60 Hz that shows what the app has committed.
#include <mach/mach_time.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "../../../drivers/macos/frames/recorder/recorder.h"
#include "../world.h"

// Rows are padded, as those of a surface are.
enum { WIDTH = 1920, HEIGHT = 1080, STRIDE = WIDTH + 16, QUEUE_DEPTH = 8, NEWCOMER = 2 };
// In milliseconds: from a commit to the first refresh that can show it, from there to delivery, and to change a filter.
static const double compositing = 4, delivery = 3, filter_change = 150;
// With the knob "newcomer", another app puts this window over the main one.
static const Box newcomer = {.area = {300, 200, 400, 100}, .colour = 0xff00ff};

static uint32_t surface[HEIGHT][STRIDE];
static _Atomic long delivered;
static _Atomic double excluded_at = 1e300;

// Whether the current stream has yet to give its first frame, and how many streams there have been.
static _Atomic bool is_fresh = true;
static _Atomic int streams = 1;

// A stream may go silent without an error: for good, after its first frame, or until it is replaced.
static bool is_silent(const World *world) {
  if (knob("frames-silent") || (knob("frames-die") && world->openings > 1)) return true;
  if (!is_fresh && knob("frames-stall-in-motion") && streams == 1 && world->scrolled > 100) return true;
  return !is_fresh && (knob("frames-stall") || (knob("frames-stall-once") && streams == 1 && world->openings > 1));
}

static double clock_time(void) { return (double)mach_continuous_time() * 125 / 3e6; }

// The SDK says that a filter that excludes apps holds the desktop all the same.
static uint32_t wallpaper(int x, int y) { return 0xff008000 | (uint32_t)(x * 7 + y * 3) % 128; }

static void paint(const Box *box, bool erases) {
  CGRect area = box->area;
  int length = (int)strlen(box->text), round = box->is_window ? 4 : 0;
  for (int y = 0; y < area.height; y++) {
    int inset = y < round ? round - y : 0, row = (int)area.y + y;
    for (int x = inset; row >= 0 && row < HEIGHT && x < area.width - inset; x++) {
      int column = (int)area.x + x, letter = (x - 4) / 8, line = y + box->cut - 4;
      if (column < 0 || column >= WIDTH) continue;
      // A letter is its own bits, as bars.
      bool is_ink = x >= 4 && letter < length && line >= 0 && line < 12 && (box->text[letter] * 37 >> (x + line / 4) % 8 & 1);
      bool is_outline = box->is_window && (x == inset || y == 0 || x == area.width - inset - 1 || y == area.height - 1);
      uint32_t ink = box->colour & 0x80 ? 0x101010 : 0xf0f0f0;
      surface[row][column] = erases ? wallpaper(column, row) : 0xff000000 | (is_outline ? 0x808080 : is_ink ? ink : box->colour);
    }
  }
}

// The list is that of the moment of delivery, so it is ahead of the pixels.
static uint32_t list_windows(const World *world, OwnedArea *windows) {
  uint32_t count = 0;
  for (int i = window_behind(world, NONE); i != NONE; i = window_behind(world, i)) {
    CGRect frame = world->nodes[i].frame;
    int owner = world->nodes[i].remote && !knob("panel-of-app") ? world->panel_service : world->pid;
    uint32_t number = (uint32_t)i + (world->nodes[i].remote && owner == world->pid ? 200 : 100);
    windows[count++] = (OwnedArea){owner, number, {(int)frame.x, (int)frame.y, (int)frame.width, (int)frame.height}};
  }
  return count;
}

// When its end was first seen, since a frame that is delivered late must not show that too early.
static double end_of_app(const World *world) {
  static double ended_at = 1e300;
  static int pid;
  char executable[32];
  // Its successor has windows again.
  if (pid != world->pid) pid = world->pid, ended_at = 1e300;
  snprintf(executable, sizeof executable, "/proc/%d/exe", world->pid);
  if (ended_at == 1e300 && access(executable, F_OK) != 0) ended_at = clock_time();
  return ended_at;
}

static void refresh(double time, double started) {
  static Scene shown, next;
  static bool had_newcomer;
  OwnedArea windows[MOST_NODES + 1] = {{NEWCOMER, 12, {300, 200, 400, 100}}};
  World *world = world_lock();
  if (is_silent(world)) return world_unlock();
  const Scene *latest = NULL;
  for (const Scene *one = world->scenes; one < world->scenes + SCENES; one++)
    if (one->at > started && one->at + compositing <= time && (!latest || one->at > latest->at)) latest = one;
  next = latest ? *latest : shown;
  // The windows of an app go with it.
  if (next.at > 0 && time >= end_of_app(world)) next = (Scene){.at = end_of_app(world)};
  uint32_t count = next.at > 0 && time < end_of_app(world) ? list_windows(world, windows + 1) : 0;
  world_unlock();
  if (knob("frames-repeat")) {
    double at = next.at;
    next = shown, next.at = at;
  }
  bool has_newcomer = next.at > 0 && knob("newcomer") && time < excluded_at;
  // An idle frame has no surface.
  if (!atomic_exchange(&is_fresh, false) && next.at == shown.at && has_newcomer == had_newcomer) return;
  for (int i = 0; i < shown.count; i++)
    if (shown.boxes[i].is_window) paint(&shown.boxes[i], true);
  if (had_newcomer) paint(&newcomer, true);
  for (int i = 0; i < next.count; i++) paint(&next.boxes[i], false);
  if (has_newcomer) paint(&newcomer, false);
  shown = next, had_newcomer = has_newcomer;
  // Under Rosetta, a process has other ticks than the window server.
  uint64_t displayed = ((uint64_t)(time * 3e6 / 125) - SLEPT_TICKS) * (knob("other-clock") ? 41 : 1);
  send_frame(displayed, surface, sizeof surface[0], windows + !has_newcomer, count + has_newcomer);
}

static long last_due(void) { return (long)((clock_time() - delivery) / PERIOD); }

static void *run_display(void *unused) {
  double started = clock_time();
  while (knob("home")) {
    double wait = (double)(delivered + 1) * PERIOD + delivery - clock_time();
    if (wait > 0) usleep((useconds_t)(1000 * wait));
    if (knob("capture-stops") && world_lock()->openings > 1) give_up("ScreenCaptureKit says: The user stopped the stream (-3817).");
    world_unlock();
    // Frames that the queue cannot hold are dropped.
    long next = last_due() - delivered > QUEUE_DEPTH ? last_due() - QUEUE_DEPTH : delivered + 1;
    refresh((double)next * PERIOD, started);
    delivered = next;
  }
  exit(0);
  return unused;
}

void capture_drain(void) {
  for (long due = last_due(); delivered < due;) usleep(1000);
}

void capture_restart(void) {
  note("restarts", "%d", streams++);
  is_fresh = true;
}

void capture_exclude(int32_t pid) {
  if (pid != NEWCOMER) violation("the app itself was left out of the capture");
  note("excluded", "%d", pid);
  excluded_at = clock_time() + filter_change;
}

int main(void) {
  if (knob("no-screen-recording") || knob("capture-declined")) give_up_on_permission();
  note("recordings", "%d", getpid());
  for (int y = 0; y < HEIGHT; y++)
    for (int x = 0; x < WIDTH; x++) surface[y][x] = wallpaper(x, y);
  send_ready(WIDTH, HEIGHT, 60);
  delivered = last_due();
  pthread_create(&(pthread_t){0}, NULL, run_display, NULL);
  serve_requests();
}
