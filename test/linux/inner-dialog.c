// An app whose About is a dialog inside its one window, as Libadwaita draws it.
#include <gtk/gtk.h>

static gboolean hide_on_escape(GtkWidget *window, GdkEventKey *event, GtkWidget *dialog) {
  if (event->keyval == GDK_KEY_Escape) gtk_widget_hide(dialog);
  return FALSE;
}

static GtkWidget *add_item(GtkWidget *menu, const char *label) {
  GtkWidget *item = gtk_menu_item_new_with_label(label);
  gtk_container_add(GTK_CONTAINER(menu), item);
  return item;
}

int main(void) {
  gtk_init(NULL, NULL);
  GtkWidget *window = gtk_window_new(GTK_WINDOW_TOPLEVEL), *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
  GtkWidget *bar = gtk_menu_bar_new(), *help = gtk_menu_new(), *dialog = gtk_frame_new("About");
  atk_object_set_role(gtk_widget_get_accessible(dialog), ATK_ROLE_DIALOG);
  gtk_menu_item_set_submenu(GTK_MENU_ITEM(add_item(bar, "Help")), help);
  g_signal_connect_swapped(add_item(help, "About"), "activate", G_CALLBACK(gtk_widget_show), dialog);
  g_signal_connect(window, "key-press-event", G_CALLBACK(hide_on_escape), dialog);
  gtk_container_add(GTK_CONTAINER(box), bar);
  gtk_container_add(GTK_CONTAINER(box), dialog);
  gtk_container_add(GTK_CONTAINER(window), box);
  gtk_window_set_default_size(GTK_WINDOW(window), 300, 200);
  gtk_widget_show_all(window);
  gtk_widget_hide(dialog);
  gtk_main();
}
