// Core Foundation's objects, with every retain and release counted.
#pragma once
#include "../world.h"

typedef const void *CFTypeRef;
typedef unsigned char Boolean;
typedef enum { ANY, STRING = 7, ARRAY, DICTIONARY, NUMBER, BOOLEAN, ATTRIBUTED, DATA, ELEMENT, VALUE, EVENT, SOURCE, PORT } Type;

typedef struct {
  Type type;
  int references;
  char *text;
  // An array's items, or a dictionary's keys and values in turn.
  CFTypeRef *items;
  long count;
  double number;
  int pid, node, kind;
  CGRect rect;
  Event event;
} Object;

extern const CFTypeRef kCFBooleanTrue, kCFBooleanFalse;

CFTypeRef create(Object object);
// Aborts unless the object is alive and of this type.
Object *as(Type type, CFTypeRef reference);
CFTypeRef string(const char *text);
CFTypeRef number(double value);
// These take over the reference that they are given.
void append(CFTypeRef collection, CFTypeRef item);
void put(CFTypeRef dictionary, const char *key, CFTypeRef value);
CFTypeRef CFDataCreate(CFTypeRef allocator, const void *bytes, long length);
CFTypeRef CFRetain(CFTypeRef reference);
const void *CFDictionaryGetValue(CFTypeRef dictionary, const void *key);
void CFRelease(CFTypeRef reference);

bool is_running(int pid);
bool app_is_running(const World *world);
void post(World *world, Event event);
void pass_taps(int pid, int type);
int node_at(const World *world, CGPoint point);

// Any node, also one of the table's rows.
Node node_of(const World *world, int index);
int row_node(int row);
// The one child of a row or a cell.
int part_in(int index);
int row_at(const World *world, CGPoint point);
bool is_in_scroll_area(const World *world, int index);
// Whether this process has activated another.
extern bool has_activated;
