// The leaks that take a toolkit.
#include <gtk/gtk.h>

#include "faults.h"

__attribute__((noinline)) static void planted_object_leak(void) {
  for (long i = 0; i < faults.leak_objects; i++) g_object_ref_sink(gtk_adjustment_new(0, 0, 1, 1, 1, 0));
}

void leak_in_toolkit(GtkWidget *window) {
  if (faults.leak_objects) planted_object_leak();
  if (faults.leak_pixmaps) gdk_window_create_similar_surface(gtk_widget_get_window(window), CAIRO_CONTENT_COLOR, 512, 512);
}
