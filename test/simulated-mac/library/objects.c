#include "objects.h"

#include <stdlib.h>
#include <string.h>

static const uintptr_t tag = 1ULL << 63;
static long alive, made;

static Object true_object = {.type = BOOLEAN, .references = 1, .number = 1}, false_object = {.type = BOOLEAN, .references = 1};
const CFTypeRef kCFBooleanTrue = &true_object, kCFBooleanFalse = &false_object;
const long kCFTypeArrayCallBacks[5];

__attribute__((destructor)) static void report(void) { note("objects", "%ld %ld", alive, made); }

CFTypeRef create(Object object) {
  Object *copy = malloc(sizeof object);
  *copy = object;
  copy->references = 1;
  alive++, made++;
  // As with the real ones, some pointers do not fit a double.
  return (CFTypeRef)((uintptr_t)copy | (object.type == STRING || object.type == NUMBER ? tag : 0));
}

Object *as(Type type, CFTypeRef reference) {
  Object *object = (Object *)((uintptr_t)reference & ~tag);
  if (!object) violation("NULL where an object belongs");
  if (object->references <= 0) violation("use after release");
  if (type != ANY && object->type != type) violation("an object of the wrong type");
  return object;
}

CFTypeRef string(const char *text) { return create((Object){.type = STRING, .text = strdup(text)}); }
CFTypeRef number(double value) { return create((Object){.type = NUMBER, .number = value}); }

void append(CFTypeRef collection, CFTypeRef item) {
  Object *object = as(ANY, collection);
  object->items = realloc(object->items, sizeof item * (size_t)(object->count + 1));
  object->items[object->count++] = item;
}

void put(CFTypeRef dictionary, const char *key, CFTypeRef value) {
  append(dictionary, string(key));
  append(dictionary, value);
}

CFTypeRef CFRetain(CFTypeRef reference) {
  as(ANY, reference)->references++;
  return reference;
}

// The memory is never reused, so that a later use is always caught.
void CFRelease(CFTypeRef reference) {
  Object *object = as(ANY, reference);
  if (object->type == BOOLEAN || --object->references > 0) return;
  alive--;
  for (long i = 0; i < object->count; i++) CFRelease(object->items[i]);
}

Boolean CFEqual(CFTypeRef first, CFTypeRef second) {
  Object *a = as(ANY, first), *b = as(ANY, second);
  return a == b || (a->type == ELEMENT && b->type == ELEMENT && a->pid == b->pid && a->node == b->node);
}

// Poor on purpose: unequal elements share a hash.
unsigned long CFHash(CFTypeRef reference) { return tag | (unsigned long)(as(ANY, reference)->node / 3); }

unsigned long CFGetTypeID(CFTypeRef reference) { return as(ANY, reference)->type; }
unsigned long CFStringGetTypeID(void) { return STRING; }
unsigned long CFArrayGetTypeID(void) { return ARRAY; }
unsigned long CFDictionaryGetTypeID(void) { return DICTIONARY; }
unsigned long CFNumberGetTypeID(void) { return NUMBER; }
unsigned long CFBooleanGetTypeID(void) { return BOOLEAN; }
unsigned long CFAttributedStringGetTypeID(void) { return ATTRIBUTED; }
CFTypeRef CFAttributedStringGetString(CFTypeRef text) { return as(ATTRIBUTED, text)->items[0]; }

static void require_utf8(uint32_t encoding) {
  if (encoding != 0x08000100) violation("an encoding other than UTF-8");
}

CFTypeRef CFStringCreateWithCString(CFTypeRef allocator, const char *text, uint32_t encoding) {
  require_utf8(encoding);
  return allocator ? NULL : string(text);
}

long CFStringGetLength(CFTypeRef text) {
  long units = 0;
  for (const unsigned char *byte = (void *)as(STRING, text)->text; *byte; byte++) units += ((*byte & 0xc0) != 0x80) + (*byte >= 0xf0);
  return units;
}

long CFStringGetMaximumSizeForEncoding(long length, uint32_t encoding) {
  require_utf8(encoding);
  return 3 * length;
}

Boolean CFStringGetCString(CFTypeRef text, char *buffer, long size, uint32_t encoding) {
  require_utf8(encoding);
  if ((long)strlen(as(STRING, text)->text) >= size) return 0;
  strcpy(buffer, as(STRING, text)->text);
  return 1;
}

CFTypeRef CFArrayCreate(CFTypeRef allocator, const void **values, long count, const void *callbacks) {
  if (allocator || callbacks != kCFTypeArrayCallBacks) violation("an array without the address of kCFTypeArrayCallBacks");
  CFTypeRef array = create((Object){.type = ARRAY});
  for (long i = 0; i < count; i++) append(array, CFRetain(values[i]));
  return array;
}

long CFArrayGetCount(CFTypeRef array) { return as(ARRAY, array)->count; }

const void *CFArrayGetValueAtIndex(CFTypeRef array, long index) {
  if (index < 0 || index >= CFArrayGetCount(array)) violation("an index out of range");
  return as(ARRAY, array)->items[index];
}

const void *CFDictionaryGetValue(CFTypeRef dictionary, const void *key) {
  Object *object = as(DICTIONARY, dictionary);
  const char *wanted = as(STRING, key)->text;
  if (object->pid < 0 && strcmp(wanted, "kCGWindowName") == 0) violation("the title of another app's window was read");
  for (long i = 0; i < object->count; i += 2) {
    if (strcmp(as(STRING, object->items[i])->text, wanted) == 0) return object->items[i + 1];
  }
  return NULL;
}

Boolean CFNumberGetValue(CFTypeRef value, long type, void *out) {
  if (type != 6) violation("a number type other than Float64");
  *(double *)out = as(NUMBER, value)->number;
  return 1;
}

CFTypeRef CFNumberCreate(CFTypeRef allocator, long type, const void *value) {
  if (allocator || type != 6) violation("a number type other than Float64");
  return number(*(const double *)value);
}

CFTypeRef CFDataCreate(CFTypeRef allocator, const void *bytes, long length) {
  return allocator ? NULL : create((Object){.type = DATA, .text = memcpy(calloc(1, (size_t)length + 1), bytes, (size_t)length), .number = (double)length});
}

long CFDataGetLength(CFTypeRef data) { return (long)as(DATA, data)->number; }
Boolean CFBooleanGetValue(CFTypeRef value) { return as(BOOLEAN, value)->number != 0; }
const uint8_t *CFDataGetBytePtr(CFTypeRef data) { return (void *)as(DATA, data)->text; }
