// A GTK app that loses an object of a C++ class whenever its label is hidden.
#include <gtk/gtk.h>

#include <vector>

struct Document {
  std::vector<char> text = std::vector<char>(4000, 'x');
};

__attribute__((noinline)) Document *planted_new_leak() { return new Document; }

static gboolean on_key(GtkWidget *, GdkEventKey *key, GtkWidget *label) {
  if (key->keyval == GDK_KEY_F1) planted_new_leak();
  gtk_widget_set_visible(label, key->keyval == GDK_KEY_F2);
  return TRUE;
}

int main() {
  gtk_init(nullptr, nullptr);
  GtkWidget *window = gtk_window_new(GTK_WINDOW_TOPLEVEL), *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 4);
  gtk_container_add(GTK_CONTAINER(window), box);
  gtk_container_add(GTK_CONTAINER(box), gtk_label_new("Documents"));
  gtk_widget_show_all(window);
  GtkWidget *label = gtk_label_new("Opened");
  gtk_container_add(GTK_CONTAINER(box), label);
  g_signal_connect(window, "key-press-event", G_CALLBACK(on_key), label);
  gtk_main();
}
