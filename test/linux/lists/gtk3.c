// Usage: gtk3 KIND ROWS. A window with a long list of one kind, which End, Home and Right scroll.
// F1 filters a list box, and F2 and F3 open dialogs.
#include <gtk/gtk.h>

static GtkWidget *window, *scrolled, *list;
static gboolean hides_most;
static const char *kind;

static gboolean is(const char *name) { return g_str_equal(kind, name); }

static GtkWidget *model_view(int rows) {
  GtkListStore *store = gtk_list_store_new(2, G_TYPE_STRING, G_TYPE_STRING);
  for (int row = 1; row <= rows; row++) {
    g_autofree char *name = g_strdup_printf("Row %d", row), *size = g_strdup_printf("Size %d", row);
    gtk_list_store_insert_with_values(store, NULL, -1, 0, name, 1, size, -1);
  }
  if (is("icons")) return g_object_new(GTK_TYPE_ICON_VIEW, "model", store, "text-column", 0, "item-width", 80, NULL);
  GtkWidget *view = gtk_tree_view_new_with_model(GTK_TREE_MODEL(store));
  // The second column is so wide that the third is out of sight.
  const char *titles[] = {"Name", "Gap", "Size"};
  for (int i = 0; i < 3; i++) {
    GtkTreeViewColumn *column = gtk_tree_view_column_new_with_attributes(
        titles[i], gtk_cell_renderer_text_new(), i == 1 ? NULL : "text", i / 2, NULL);
    gtk_tree_view_column_set_sizing(column, GTK_TREE_VIEW_COLUMN_FIXED);
    gtk_tree_view_column_set_fixed_width(column, i == 1 ? 600 : 120);
    gtk_tree_view_append_column(GTK_TREE_VIEW(view), column);
  }
  gtk_tree_view_set_fixed_height_mode(GTK_TREE_VIEW(view), TRUE);
  return view;
}

static gboolean is_kept(GtkListBoxRow *row, gpointer unused) {
  int index = gtk_list_box_row_get_index(row);
  return !hides_most || index < 3 || index % 100 == 99;
}

static GtkWidget *widgets(int rows) {
  list = is("box") ? gtk_box_new(GTK_ORIENTATION_VERTICAL, 0) : is("scattered") ? gtk_fixed_new() : gtk_list_box_new();
  for (int row = 1; row <= rows; row++) {
    g_autofree char *name = g_strdup_printf("Row %d", row);
    // The order of these says nothing of their places: row 2 is listed far down.
    if (is("scattered")) {
      int shown = row == 2 ? rows / 3 : row == rows / 3 ? 2 : row;
      g_autofree char *swapped = g_strdup_printf("Row %d", shown);
      gtk_fixed_put(GTK_FIXED(list), gtk_label_new(swapped), 0, 20 * (shown - 1));
    } else {
      gtk_container_add(GTK_CONTAINER(list), gtk_label_new(name));
    }
  }
  if (GTK_IS_LIST_BOX(list)) gtk_list_box_set_filter_func(GTK_LIST_BOX(list), is_kept, NULL, NULL);
  // A list box that is scrolled along with a heading.
  if (!is("lower")) return list;
  GtkWidget *page = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
  gtk_container_add(GTK_CONTAINER(page), g_object_new(GTK_TYPE_LABEL, "label", "Heading", "height-request", 400, NULL));
  gtk_container_add(GTK_CONTAINER(page), list);
  return page;
}

static gboolean on_key(GtkWidget *source, GdkEventKey *event) {
  GtkAdjustment *position = gtk_scrolled_window_get_vadjustment(GTK_SCROLLED_WINDOW(scrolled));
  if (event->keyval == GDK_KEY_End) gtk_adjustment_set_value(position, gtk_adjustment_get_upper(position));
  if (event->keyval == GDK_KEY_Home) gtk_adjustment_set_value(position, 0);
  if (event->keyval == GDK_KEY_Right) gtk_adjustment_set_value(gtk_scrolled_window_get_hadjustment(GTK_SCROLLED_WINDOW(scrolled)), 1e6);
  if (event->keyval == GDK_KEY_F1) hides_most = TRUE, gtk_list_box_invalidate_filter(GTK_LIST_BOX(list));
  if (event->keyval == GDK_KEY_F2)
    gtk_widget_show(gtk_message_dialog_new(GTK_WINDOW(window), 0, GTK_MESSAGE_ERROR, GTK_BUTTONS_OK, "Could not save"));
  if (event->keyval == GDK_KEY_F3) gtk_show_about_dialog(GTK_WINDOW(window), "program-name", "Lists", NULL);
  return TRUE;
}

int main(int argc, char **argv) {
  gtk_init(NULL, NULL);
  kind = argv[1];
  window = g_object_new(GTK_TYPE_WINDOW, "title", "Lists", "default-width", 400, "default-height", 300, NULL);
  g_signal_connect(window, "key-press-event", G_CALLBACK(on_key), NULL);
  scrolled = gtk_scrolled_window_new(NULL, NULL);
  gtk_container_add(GTK_CONTAINER(scrolled), (is("table") || is("icons") ? model_view : widgets)(atoi(argv[2])));
  // As Thunar does.
  if (is("icons")) atk_object_set_role(gtk_widget_get_accessible(scrolled), ATK_ROLE_DIRECTORY_PANE);
  // The space around the list is in the window, but shows no row.
  gtk_container_set_border_width(GTK_CONTAINER(window), 60);
  gtk_container_add(GTK_CONTAINER(window), scrolled);
  gtk_widget_show_all(window);
  gtk_main();
}
