#include "helper.h"

#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include "faults.h"

static const char role[] = "CONTROL_HELPER";
static int to_helper = -1;

__attribute__((noinline)) static void planted_helper_leak(void) {
  char *lost = memset(malloc((size_t)faults.helper_leak), 1, (size_t)faults.helper_leak);
  // Or the compiler would not fill a block that nothing reads.
  __asm__ volatile("" : : "r"(lost) : "memory");
}

static void hold_shared(long bytes) {
  memset(mmap(NULL, (size_t)bytes, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANON, -1, 0), 1, (size_t)bytes);
}

void helper_serve_if_asked(void) {
  if (!getenv(role)) return;
  if (faults.late_helper) hold_shared(50 << 20);
  // Long enough to be seen.
  if (faults.late_helper && faults.helper_crash) sleep(2);
  char request;
  for (long served = 1; read(STDIN_FILENO, &request, 1) > 0; served++) {
    if (faults.helper_leak) planted_helper_leak();
    if (faults.helper_hot) planted_hot_function(faults.helper_hot);
    if (served == faults.helper_exit) exit(1);
    if (served == faults.helper_crash) {
      setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
      raise(SIGSEGV);
    }
    for (pid_t parent = getppid(); faults.helper_spin && getppid() == parent;) continue;
  }
  exit(0);
}

void helper_start(char **argv, bool as_orphan) {
  int ends[2];
  if (pipe(ends) != 0) abort();
  fcntl(to_helper = ends[1], F_SETFD, FD_CLOEXEC);
  signal(SIGPIPE, SIG_IGN);
  // As many apps do, it never asks how its children ended.
  signal(SIGCHLD, SIG_IGN);
  if (fork() == 0) {
    if (as_orphan && (setsid() < 0 || fork() != 0)) _exit(0);
    dup2(ends[0], STDIN_FILENO);
    setenv(role, "1", 1);
    execv(argv[0], argv);
    _exit(1);
  }
  close(ends[0]);
}

void helper_on_open(char **argv) {
  if (faults_at(faults.late_helper)) helper_start(argv, false);
  if (to_helper >= 0 && write(to_helper, "", 1) < 0) to_helper = -1;
  if (faults.leak_shared) hold_shared(faults.leak_shared);
  if (faults.leak_zombies && fork() == 0) _exit(0);
  if (faults.leak_processes && fork() == 0) _exit(execl("/bin/sleep", "sleep", "600", (char *)NULL));
}
