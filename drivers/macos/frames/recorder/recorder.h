// The recorder tells the rig what the main display shows of apps that are newer than itself.
// capture.m gets the frames from macOS, and channel.c speaks to the rig. messages.ts reads what it writes.
#pragma once
#include <stddef.h>
#include <stdint.h>

// In points. The main display starts at 0, 0.
typedef struct { int32_t x, y, width, height; } Area;
typedef struct { int32_t pid; uint32_t number; Area area; } OwnedArea;

// Call once, before any frame. The refresh rate is 0 where the display tells none.
void send_ready(int32_t width, int32_t height, double refresh_rate);
// `displayed` is in mach absolute time, and the windows are those that the capture may hold, front to back.
// Without pixels, only that list has changed.
void send_frame(uint64_t displayed, const void *pixels, size_t row_bytes, const OwnedArea *windows, uint32_t count);
// Answers the rig until it closes the channel.
_Noreturn void serve_requests(void);
_Noreturn void give_up(const char *reason);
_Noreturn void give_up_on_permission(void);

// Returns once the frames that macOS has delivered have been sent.
void capture_drain(void);
// Starts to replace the stream, since one may stop without an error. A new one begins with a whole frame.
void capture_restart(void);
// Starts to leave another app out of the capture.
void capture_exclude(int32_t pid);
