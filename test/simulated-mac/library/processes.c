// libproc and sysctl, over Linux's real processes.
#define _GNU_SOURCE
#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "objects.h"

struct proc_bsdinfo {
  uint32_t flags, status, xstatus, pid, ppid, uid, gid, ruid, rgid, svuid, svgid, rfu_1;
  char comm[16], name[32];
  uint32_t nfiles, pgid, pjobc, tdev, tpgid;
  int32_t nice;
  uint64_t start_tvsec, start_tvusec;
};

static size_t read_proc(int pid, const char *name, char *buffer, size_t size) {
  char path[64];
  snprintf(path, sizeof path, "/proc/%d/%s", pid, name);
  FILE *file = fopen(path, "r");
  size_t length = file ? fread(buffer, 1, size - 1, file) : 0;
  if (file) fclose(file);
  buffer[length] = '\0';
  return length;
}

// With this knob, the app's PID looks as if it had gone to a later process of the same executable.
static bool is_reused(int pid) {
  char name[32];
  snprintf(name, sizeof name, "reused-%d", pid);
  return knob(name);
}

static int executable_of(int pid, void *buffer, uint32_t size) {
  char link[64];
  snprintf(link, sizeof link, "/proc/%d/exe", pid);
  ssize_t length = readlink(link, buffer, size - 1);
  ((char *)buffer)[length < 0 ? 0 : length] = '\0';
  // The apps of other tests run on other Macs.
  if (strstr(buffer, ".app/") && !strstr(buffer, getenv("SIMULATED_MAC"))) return snprintf(buffer, size, "/elsewhere");
  return length < 0 ? 0 : (int)length;
}

int proc_pidpath(int pid, void *buffer, uint32_t size) {
  int length = size < 1024 || size > 4096 ? 0 : executable_of(pid, buffer, size);
  return length && strstr(buffer, " (deleted)") ? 0 : length;
}

static int entries_in(int pid, const char *name) {
  char path[64];
  snprintf(path, sizeof path, "/proc/%d/%s", pid, name);
  DIR *folder = opendir(path);
  int count = 0;
  while (folder && readdir(folder)) count++;
  if (folder) closedir(folder);
  return folder ? count - 2 : 0;
}

static uint64_t kilobytes(int pid, const char *name) {
  char status[4096];
  read_proc(pid, "status", status, sizeof status);
  return strstr(status, name) ? strtoull(strstr(status, name) + strlen(name), NULL, 10) : 0;
}

int responsibility_get_pid_responsible_for_pid(int pid) {
  char environment[8192], name[] = "SIMULATED_RESPONSIBLE=";
  char *found = memmem(environment, read_proc(pid, "environ", environment, sizeof environment), name, sizeof name - 1);
  return found && !knob("no-responsibility") ? atoi(found + sizeof name - 1) : pid;
}

int proc_pid_rusage(int pid, int flavor, void *buffer) {
  if (flavor != 4) violation("another version of rusage_info");
  memset(buffer, 0, 296);
  World *world = world_lock();
  bool is_app = pid == world->pid;
  uint64_t own = is_app ? 90000000 + (uint64_t)world->leaked : 1024 * kilobytes(pid, "RssAnon:");
  world_unlock();
  ((uint64_t *)buffer)[9] = own + 1024 * kilobytes(pid, "RssShmem:");
  clockid_t clock;
  struct timespec used;
  if (!is_app && clock_getcpuclockid(pid, &clock) == 0 && clock_gettime(clock, &used) == 0)
    ((uint64_t *)buffer)[2] = ((uint64_t)used.tv_sec * 1000000000 + (uint64_t)used.tv_nsec) * 3 / 125;
  // The simulated app spins, so its figures are modelled: with --poll, 4% of a core and 100 wake-ups a second.
  char line[4096];
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  uint64_t nanoseconds = (uint64_t)time.tv_sec * 1000000000 + (uint64_t)time.tv_nsec;
  if (memmem(line, read_proc(pid, "cmdline", line, sizeof line), "--poll", 6)) {
    ((uint64_t *)buffer)[2] = ((uint64_t *)buffer)[3] = nanoseconds / 50 * 3 / 125;
    ((uint64_t *)buffer)[5] = nanoseconds / 10000000;
  }
  return entries_in(pid, "task") ? 0 : -1;
}

// As on Apple silicon.
int mach_timebase_info(uint32_t *ratio) { return ratio[0] = 125, ratio[1] = 3, 0; }

// A notification is a file, and a token the place of its name.
static char notifications[8][128];
static bool checked[8];

uint32_t notify_register_check(const char *name, int *token) {
  for (*token = 0; *notifications[*token]; ++*token) continue;
  snprintf(notifications[*token], sizeof notifications[0], "%s", name);
  checked[*token] = false;
  note(name, "listening");
  return 0;
}

uint32_t notify_check(int token, int *posted) {
  if (!*notifications[token]) violation("a token that was cancelled");
  *posted = !checked[token] || !knob(notifications[token]);
  checked[token] = true;
  return 0;
}

uint32_t notify_cancel(int token) { return *notifications[token] = 0; }

int proc_pidinfo(int pid, int flavor, uint64_t argument, void *buffer, int size) {
  if (flavor == 1) return 8 * (entries_in(pid, "fd") + (buffer ? 0 : 20));
  if (flavor == 4 && size == 96) return (((int32_t *)buffer)[21] = entries_in(pid, "task")) ? size : 0;
  if (flavor != 3 || argument > 1 || size != sizeof(struct proc_bsdinfo)) violation("proc_pidinfo with wrong arguments");
  char line[1024], state;
  unsigned long ticks;
  struct proc_bsdinfo *info = buffer;
  if (!read_proc(pid, "stat", line, sizeof line)) return 0;
  sscanf(strrchr(line, ')') + 2, "%c %u %u %*s %*s %*s %*s %*s %*s %*s %*s %*s %*s %*s %*s %*s %*s %*s %*s %lu", &state, &info->ppid, &info->pgid, &ticks);
  // Only with an argument does the kernel look among its zombies.
  if (state == 'X' || (state == 'Z' && !argument)) return 0;
  info->status = state == 'Z' ? 5 : 2;
  info->xstatus = (uint32_t)atoi(strrchr(line, ' '));
  sscanf(strchr(line, '(') + 1, "%15[^)]", info->comm);
  info->start_tvsec = 1790000000 + ticks / 100 + is_reused(pid);
  info->start_tvusec = ticks % 100 * 10000;
  return size;
}

bool is_running(int pid) { return proc_pidinfo(pid, 3, 0, &(struct proc_bsdinfo){}, sizeof(struct proc_bsdinfo)); }
bool app_is_running(const World *world) { return world->pid && is_running(world->pid); }

int proc_listpids(uint32_t type, uint32_t user, void *buffer, int size) {
  if (type != 4 || user != getuid()) violation("a list of other users' processes");
  char name[32], kernel_threads[8192] = " ";
  read_proc(2, "comm", name, sizeof name);
  if (strcmp(name, "kthreadd\n") == 0) read_proc(2, "task/2/children", kernel_threads + 1, sizeof kernel_threads - 1);
  DIR *folder = opendir("/proc");
  int count = 0;
  for (struct dirent *entry; (entry = readdir(folder)) && count < size / 4;) {
    int pid = atoi(entry->d_name);
    char executable[4096];
    char word[16];
    snprintf(word, sizeof word, " %d ", pid);
    if (!pid || strstr(kernel_threads, word)) continue;
    // A zombie has no executable, and is listed.
    if (executable_of(pid, executable, sizeof executable) || (read_proc(pid, "stat", executable, sizeof executable) && strstr(executable, ") Z ")))
      ((int *)buffer)[count++] = pid;
  }
  closedir(folder);
  return 4 * count;
}

int sysctl(int *name, unsigned length, void *out, size_t *size, void *in, size_t in_size) {
  if (length != 3 || name[0] != 1 || name[1] != 49 || in || in_size) violation("a sysctl other than KERN_PROCARGS2");
  char *start = out, *end = start + 4;
  int path_length = executable_of(name[2], end, 4096), count = 0;
  if (!path_length) return -1;
  if (strstr(end, " (deleted)")) path_length -= 10;
  memset(end += path_length, 0, 5);
  size_t arguments = read_proc(name[2], "cmdline", end += 5, *size / 4);
  for (size_t i = 0; i < arguments; i++) count += *end++ == '\0';
  memcpy(start, &count, 4);
  if (!knob("environment-withheld") && !is_reused(name[2])) end += read_proc(name[2], "environ", end, *size / 4);
  *size = (size_t)(end - start);
  return 0;
}
