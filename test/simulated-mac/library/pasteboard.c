// The general pasteboard: the file `pasteboard`, with a line for each flavor. That has its item, its type and its text.
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "objects.h"

enum { BAD_SYNC = -25130, BAD_INDEX = -25131, BAD_FLAVOR = -25133, NOT_OWNER = -25135 };
enum { SYNCHRONIZED = 1, OWNED };

typedef struct {
  long item;
  char type[64], text[512];
} Flavor;

static bool flavor_at(int index, Flavor *flavor) {
  FILE *file = fopen(world_path("pasteboard"), "r");
  bool is_there = file != NULL;
  for (int line = 0; is_there && line <= index; line++) is_there = fscanf(file, "%ld %63s %511[^\n]\n", &flavor->item, flavor->type, flavor->text) == 3;
  if (file) fclose(file);
  return is_there;
}

#define EACH_FLAVOR(one) for (struct { int index; Flavor is; } one = {0}; flavor_at(one.index, &one.is); one.index++)

int32_t PasteboardCreate(CFTypeRef name, CFTypeRef *board) {
  if (strcmp(as(STRING, name)->text, "com.apple.pasteboard.clipboard") != 0) violation("another pasteboard");
  *board = create((Object){.type = PORT});
  return 0;
}

uint32_t PasteboardSynchronize(CFTypeRef board) { return (uint32_t)(as(PORT, board)->kind = SYNCHRONIZED); }

int32_t PasteboardClear(CFTypeRef board) {
  as(PORT, board)->kind = OWNED;
  unlink(world_path("pasteboard"));
  return 0;
}

int32_t PasteboardGetItemCount(CFTypeRef board, unsigned long *count) {
  *count = 0;
  EACH_FLAVOR(one) *count = (unsigned long)one.is.item;
  return as(PORT, board)->kind ? 0 : BAD_SYNC;
}

// Items count from 1.
int32_t PasteboardGetItemIdentifier(CFTypeRef board, long index, long *item) {
  *item = index;
  return as(PORT, board) && index < 1 ? BAD_INDEX : 0;
}

int32_t PasteboardCopyItemFlavors(CFTypeRef board, long item, CFTypeRef *types) {
  *types = create((Object){.type = ARRAY});
  EACH_FLAVOR(one) if (as(PORT, board) && one.is.item == item) append(*types, string(one.is.type));
  return 0;
}

int32_t PasteboardCopyItemFlavorData(CFTypeRef board, long item, CFTypeRef type, CFTypeRef *data) {
  EACH_FLAVOR(one) {
    if (!as(PORT, board) || one.is.item != item || strcmp(one.is.type, as(STRING, type)->text) != 0) continue;
    *data = CFDataCreate(NULL, one.is.text, (long)strlen(one.is.text));
    return 0;
  }
  return BAD_FLAVOR;
}

int32_t PasteboardPutItemFlavor(CFTypeRef board, long item, CFTypeRef type, CFTypeRef data, uint32_t flags) {
  if (as(PORT, board)->kind != OWNED || flags) return NOT_OWNER;
  note("pasteboard", "%ld %s %s", item, as(STRING, type)->text, as(DATA, data)->text);
  return 0;
}
