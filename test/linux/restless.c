// F2 moves a label to the same index of another box, and puts a new one in its place. F3 shows an alert, and F4 exits soon.
#include <gtk/gtk.h>

static GtkWidget *window, *boxes[2], *label;

static gboolean on_key(GtkWidget *widget G_GNUC_UNUSED, GdkEventKey *event) {
  if (event->keyval == GDK_KEY_F2) {
    gtk_container_remove(GTK_CONTAINER(boxes[0]), g_object_ref(label));
    gtk_container_add(GTK_CONTAINER(boxes[1]), label);
    gtk_container_add(GTK_CONTAINER(boxes[0]), gtk_label_new("Disk full"));
    gtk_widget_show_all(window);
  } else if (event->keyval == GDK_KEY_F3) {
    gtk_label_set_text(GTK_LABEL(label), "Saving");
    gtk_widget_show(gtk_message_dialog_new(NULL, 0, GTK_MESSAGE_ERROR, GTK_BUTTONS_OK, "Could not save"));
  } else if (event->keyval == GDK_KEY_F4) {
    gtk_widget_hide(window);
    g_timeout_add(200, G_SOURCE_FUNC(gtk_main_quit), NULL);
  }
  return TRUE;
}

int main(int argc, char **argv) {
  gtk_init(&argc, &argv);
  window = gtk_window_new(GTK_WINDOW_TOPLEVEL);
  gtk_window_set_title(GTK_WINDOW(window), "Main");
  GtkWidget *column = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
  for (int i = 0; i < 2; i++) gtk_container_add(GTK_CONTAINER(column), boxes[i] = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0));
  gtk_container_add(GTK_CONTAINER(boxes[0]), label = gtk_label_new("Ready"));
  gtk_container_add(GTK_CONTAINER(window), column);
  g_signal_connect(window, "key-press-event", G_CALLBACK(on_key), NULL);
  gtk_widget_show_all(window);
  gtk_main();
}
