// Tells each press by its number, its count and its point. The argument is the file that gets them.
#include <gtk/gtk.h>

static GtkWidget *note;
static FILE *presses;

static gboolean on_press(GtkWidget *widget G_GNUC_UNUSED, GdkEventButton *event, gpointer name) {
  static int number;
  int count = event->type - GDK_BUTTON_PRESS + 1;
  fprintf(presses, "%s %d %.0f,%.0f\n", (char *)name, count, event->x_root, event->y_root);
  fflush(presses);
  g_autofree char *text = g_strdup_printf("Presses: %d", ++number);
  gtk_label_set_text(GTK_LABEL(note), text);
  return TRUE;
}

static gboolean hop(GtkWidget *widget, GdkEvent *event G_GNUC_UNUSED, gpointer fixed) {
  static int hops;
  gtk_fixed_move(fixed, widget, ++hops % 2 ? 150 : 10, 220);
  return FALSE;
}

static gboolean on_link(GtkLabel *label G_GNUC_UNUSED, char *uri) {
  GdkEventButton press = {.type = GDK_BUTTON_PRESS};
  return on_press(NULL, &press, uri);
}

static void add(GtkWidget *fixed, GtkWidget *widget, char *name, int x, int y, int width) {
  atk_object_set_name(gtk_widget_get_accessible(widget), name);
  gtk_widget_set_size_request(widget, width, 34);
  g_signal_connect(widget, "button-press-event", G_CALLBACK(on_press), name);
  gtk_fixed_put(GTK_FIXED(fixed), widget, x, y);
}

int main(int argc, char **argv) {
  gtk_init(&argc, &argv);
  presses = fopen(argv[1], "w");
  GtkWidget *window = gtk_window_new(GTK_WINDOW_TOPLEVEL), *fixed = gtk_fixed_new();
  GtkWidget *overlay = gtk_overlay_new(), *under = gtk_fixed_new(), *badge = gtk_button_new();
  gtk_window_set_title(GTK_WINDOW(window), "Form");
  gtk_container_add(GTK_CONTAINER(window), fixed);
  gtk_fixed_put(GTK_FIXED(fixed), note = gtk_label_new("Presses: 0"), 10, 10);
  add(fixed, gtk_button_new(), "Wide", 10, 40, 120);
  add(fixed, gtk_scale_new_with_range(GTK_ORIENTATION_HORIZONTAL, 0, 100, 1), "Slider", 10, 90, 120);
  GtkWidget *badged = gtk_button_new();
  add(under, badged, "Badged", 0, 0, 120);
  gtk_widget_set_size_request(badged, 120, 68);
  gtk_widget_set_name(badge, "small");
  gtk_container_add(GTK_CONTAINER(overlay), under);
  gtk_widget_set_margin_bottom(badge, 36);
  g_signal_connect(badge, "button-press-event", G_CALLBACK(on_press), "Badge");
  gtk_overlay_add_overlay(GTK_OVERLAY(overlay), badge);
  gtk_fixed_put(GTK_FIXED(fixed), overlay, 10, 140);
  GtkWidget *hopper = gtk_button_new(), *links = gtk_label_new(NULL);
  g_signal_connect(hopper, "button-release-event", G_CALLBACK(hop), fixed);
  add(fixed, hopper, "Hopper", 10, 220, 120);
  gtk_label_set_markup(GTK_LABEL(links), "<a href='back'>back</a> <a href='here'>here</a> <a href='next'>next</a>");
  g_signal_connect(links, "activate-link", G_CALLBACK(on_link), NULL);
  gtk_fixed_put(GTK_FIXED(fixed), links, 10, 280);
  GtkWidget *inset = gtk_button_new_with_label("Inset"), *list = gtk_list_box_new(), *row = gtk_list_box_row_new();
  GtkWidget *parts = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0), *title = gtk_label_new("Title"), *part = gtk_button_new();
  gtk_widget_set_name(inset, "inset");
  add(fixed, inset, "Inset", 160, 40, 60);
  gtk_widget_set_size_request(title, 80, 38);
  g_signal_connect(part, "button-press-event", G_CALLBACK(on_press), "Part");
  gtk_container_add(GTK_CONTAINER(parts), title);
  gtk_container_add(GTK_CONTAINER(parts), part);
  gtk_container_add(GTK_CONTAINER(row), parts);
  gtk_container_add(GTK_CONTAINER(list), row);
  atk_object_set_name(gtk_widget_get_accessible(row), "Row");
  add(fixed, list, "List", 160, 100, 100);
  GtkCssProvider *style = gtk_css_provider_new();
  gtk_css_provider_load_from_data(style, "#inset { margin: 14px } #inset, #small { min-height: 0; padding: 0 }", -1, NULL);
  gtk_style_context_add_provider_for_screen(gdk_screen_get_default(), GTK_STYLE_PROVIDER(style), 800);
  gtk_widget_set_size_request(fixed, 300, 320);
  gtk_widget_show_all(window);
  gtk_main();
}
