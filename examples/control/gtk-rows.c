// The table of --rows, for Linux.
#include <gtk/gtk.h>

#include "faults.h"

static gboolean on_key(GtkWindow *window, GdkEventKey *event, GtkAdjustment *position) {
  if (event->keyval != GDK_KEY_End && event->keyval != GDK_KEY_Home) return FALSE;
  if (GTK_IS_ENTRY(gtk_window_get_focus(window))) return FALSE;
  gtk_adjustment_set_value(position, event->keyval == GDK_KEY_End ? gtk_adjustment_get_upper(position) : 0);
  return TRUE;
}

static gboolean on_draw(void) {
  faults_on_list_frame();
  return FALSE;
}

void add_rows(GtkWidget *window, GtkWidget *column) {
  g_autoptr(GtkListStore) store = gtk_list_store_new(1, G_TYPE_STRING);
  for (long row = 1; row <= faults.rows; row++) {
    g_autofree char *name = g_strdup_printf("Row %ld", row);
    gtk_list_store_insert_with_values(store, NULL, -1, 0, name, -1);
  }
  GtkTreeView *table = GTK_TREE_VIEW(gtk_tree_view_new_with_model(GTK_TREE_MODEL(store)));
  gtk_tree_view_insert_column_with_attributes(table, 0, "Name", gtk_cell_renderer_text_new(), "text", 0, NULL);
  // Otherwise GTK measures every row while it is idle, and the app itself is slower for being long.
  gtk_tree_view_column_set_sizing(gtk_tree_view_get_column(table, 0), GTK_TREE_VIEW_COLUMN_FIXED);
  gtk_tree_view_set_fixed_height_mode(table, TRUE);
  g_signal_connect(table, "draw", G_CALLBACK(on_draw), NULL);
  GtkWidget *scrolled = gtk_scrolled_window_new(NULL, NULL);
  gtk_widget_set_size_request(scrolled, -1, 190);
  gtk_container_add(GTK_CONTAINER(scrolled), GTK_WIDGET(table));
  gtk_box_pack_start(GTK_BOX(column), scrolled, TRUE, TRUE, 0);
  g_signal_connect(window, "key-press-event", G_CALLBACK(on_key), gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(table)));
}
