// Requests come as lines on standard input. Messages go to standard output, each as its kind, its length and a body.
#include <mach/mach_time.h>
#include <pthread.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "recorder.h"

enum { READY = 1, FRAME, FLUSHED, MOST_WAITING_BYTES = 256 << 20 };

typedef struct { char *bytes; size_t length, room; } Bytes;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t has_output = PTHREAD_COND_INITIALIZER;
static Bytes output;
static size_t body_start;
// The screen as the rig knows it.
static uint32_t *known;
static int32_t screen_width, screen_height;

void give_up(const char *reason) {
  fprintf(stderr, "%s\n", reason);
  _exit(1);
}

void give_up_on_permission(void) {
  give_up("macOS refused to record the screen. In System Settings > Privacy & Security > Screen & System Audio "
          "Recording, allow the terminal or agent that starts apprig, and choose Allow if macOS asks again.");
}

static void add(const void *bytes, size_t length) {
  if (output.length + length > MOST_WAITING_BYTES) give_up("The app drew more than the rig could read.");
  if (output.length + length > output.room) output.bytes = realloc(output.bytes, output.room = 2 * (output.length + length));
  if (!output.bytes) give_up("There is no memory left for frames.");
  if (length > 0) memcpy(output.bytes + output.length, bytes, length);
  output.length += length;
}

static void begin_message(uint32_t kind) {
  pthread_mutex_lock(&lock);
  add((uint32_t[]){kind, 0}, 8);
  body_start = output.length;
}

static void end_message(void) {
  uint32_t length = (uint32_t)(output.length - body_start);
  memcpy(output.bytes + body_start - sizeof length, &length, sizeof length);
  pthread_cond_signal(&has_output);
  pthread_mutex_unlock(&lock);
}

// On a thread of its own: if a busy rig held up the capture, macOS would drop frames, and that would read as a hitch.
static void *write_output(void *unused) {
  for (;;) {
    pthread_mutex_lock(&lock);
    while (output.length == 0) pthread_cond_wait(&has_output, &lock);
    Bytes taken = output;
    output = (Bytes){NULL, 0, 0};
    pthread_mutex_unlock(&lock);
    if (fwrite(taken.bytes, 1, taken.length, stdout) != taken.length || fflush(stdout) != 0) _exit(0);
    free(taken.bytes);
  }
  return unused;
}

// The rig's clock is mach continuous time, which is ahead of absolute time by all that the Mac has slept.
static void add_time(uint64_t absolute) {
  mach_timebase_info_data_t tick;
  mach_timebase_info(&tick);
  uint64_t awake = mach_absolute_time();
  double milliseconds = (double)(absolute + (mach_continuous_time() - awake)) * tick.numer / tick.denom / 1e6;
  add(&milliseconds, sizeof milliseconds);
}

void send_ready(int32_t width, int32_t height, double refresh_rate) {
  screen_width = width;
  screen_height = height;
  known = calloc((size_t)width * (size_t)height, sizeof *known);
  pthread_t writer;
  if (!known || pthread_create(&writer, NULL, write_output, NULL) != 0) give_up("There is no memory left for frames.");
  begin_message(READY);
  add((double[]){width, height, refresh_rate}, 3 * sizeof(double));
  end_message();
}

static uint32_t *known_row(int32_t y) { return known + (size_t)y * (size_t)screen_width; }

// Takes in one row. If it has changed, `left` and `right` widen to hold the change.
static bool update_row(int32_t y, const uint32_t *row, int32_t *left, int32_t *right) {
  uint32_t *old = known_row(y);
  size_t size = (size_t)screen_width * sizeof *old;
  if (memcmp(old, row, size) == 0) return false;
  int32_t first = 0, end = screen_width;
  while (first < *left && old[first] == row[first]) first++;
  while (end > *right && old[end - 1] == row[end - 1]) end--;
  *left = first;
  *right = end;
  memcpy(old, row, size);
  return true;
}

// One area for each run of changed rows. The system's dirty rectangles would miss what a dropped frame changed.
static void add_changes(const char *pixels, size_t row_bytes) {
  for (int32_t y = 0; y < screen_height; y++) {
    int32_t top = y, left = screen_width, right = 0;
    while (y < screen_height && update_row(y, (const void *)(pixels + (size_t)y * row_bytes), &left, &right)) y++;
    if (y == top) continue;
    add(&(Area){left, top, right - left, y - top}, sizeof(Area));
    for (int32_t row = top; row < y; row++) add(known_row(row) + left, (size_t)(right - left) * sizeof *known);
  }
}

void send_frame(uint64_t displayed, const void *pixels, size_t row_bytes, const OwnedArea *windows, uint32_t count) {
  begin_message(FRAME);
  add_time(displayed);
  add(&count, sizeof count);
  add(windows, count * sizeof *windows);
  if (pixels) add_changes(pixels, row_bytes);
  end_message();
}

void serve_requests(void) {
  char line[64];
  while (fgets(line, sizeof line, stdin)) {
    int pid;
    if (sscanf(line, "exclude %d", &pid) == 1) capture_exclude(pid);
    if (strcmp(line, "restart\n") == 0) capture_restart();
    if (strcmp(line, "flush\n") != 0) continue;
    capture_drain();
    begin_message(FLUSHED);
    add_time(mach_absolute_time());
    end_message();
  }
  _exit(0);
}
