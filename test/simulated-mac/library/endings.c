// A kqueue that watches processes end. The app leaves word of how, unless it was killed.
#include <signal.h>
#include <stdio.h>
#include <time.h>

#include "objects.h"

struct kevent {
  uint64_t ident;
  int16_t filter;
  uint16_t flags;
  uint32_t fflags;
  int64_t data;
  void *udata;
};

enum { QUEUE_DESCRIPTOR = 77, EXIT_STATUS = 0x04000000, MOST_WATCHED = 512 };

static struct {
  struct kevent event;
  bool was_gone;
} watched[MOST_WATCHED];

int kqueue(void) { return QUEUE_DESCRIPTOR; }

static int attach(const struct kevent *change) {
  if (change->filter != -5 || change->flags != 1 || !(change->fflags & 0x80000000)) violation("a kevent for something other than an exit");
  if (knob("no-exit-status") || !is_running((int)change->ident)) return -1;
  for (int i = 0; i < MOST_WATCHED; i++)
    if (!watched[i].event.ident) return watched[i].event = *change, watched[i].was_gone = false, 0;
  return -1;
}

static int status_of(int pid) {
  char name[32];
  int status = SIGKILL;
  snprintf(name, sizeof name, "ending-%d", pid);
  FILE *file = fopen(world_path(name), "r");
  if (file && fscanf(file, "%d", &status) != 1) violation("an ending that cannot be read");
  if (file) fclose(file);
  return status;
}

int kevent(int queue, const struct kevent *changes, int change_count, struct kevent *events, int room, const struct timespec *wait) {
  if (queue != QUEUE_DESCRIPTOR || change_count + room != 1) violation("kevent with wrong arguments");
  if (change_count) return attach(changes);
  if (!wait || wait->tv_sec || wait->tv_nsec) violation("a kevent that waits");
  for (int i = 0; i < MOST_WATCHED; i++) {
    int pid = (int)watched[i].event.ident;
    if (!pid || is_running(pid)) continue;
    // The event comes a little after the process has left the table.
    if (!watched[i].was_gone) {
      watched[i].was_gone = true;
      continue;
    }
    *events = watched[i].event;
    events->data = events->fflags & EXIT_STATUS ? status_of(pid) : 0;
    watched[i].event.ident = 0;
    return 1;
  }
  return 0;
}
