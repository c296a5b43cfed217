// The clocks of Apple silicon, on a Mac that has slept. Node's clock is the continuous one.
#pragma once
#include <stdint.h>
#include <time.h>

typedef struct { uint32_t numer, denom; } mach_timebase_info_data_t;

#define SLEPT_TICKS 120000000

static inline int mach_timebase_info(mach_timebase_info_data_t *tick) { return *tick = (mach_timebase_info_data_t){125, 3}, 0; }

static inline uint64_t mach_continuous_time(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return ((uint64_t)time.tv_sec * 1000000000 + (uint64_t)time.tv_nsec) * 3 / 125;
}

static inline uint64_t mach_absolute_time(void) { return mach_continuous_time() - SLEPT_TICKS; }
