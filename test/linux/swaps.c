// F2 swaps what each container shows, between "NAME before" and "NAME after". F3 opens the menu.
// F4 puts a frame's child into a box, beside a new label.
// Most keep their number of children, and what they give up keeps its index.
#include <gtk/gtk.h>

typedef struct {
  GtkWidget *home, *away, *labels[2];
} Move;

static GtkWidget *page, *stack, *notebook, *revealers[2], *expanders[2], *bar, *entry, *menus[2], *frame, *framed;
static Move moves[3];
static int after;

static GtkWidget *label(const char *name, int is_after) {
  g_autofree char *text = g_strdup_printf("%s %s", name, is_after ? "after" : "before");
  GtkWidget *made = gtk_label_new(text);
  gtk_widget_show(made);
  return g_object_ref_sink(made);
}

static GtkWidget *add(GtkWidget *parent, GtkWidget *child) {
  gtk_container_add(GTK_CONTAINER(parent), child);
  return child;
}

static GtkWidget *box(int headings) {
  GtkWidget *made = add(page, gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0));
  if (headings) add(made, gtk_label_new("Heading"));
  return made;
}

static Move move(const char *name, int headings) {
  Move made = {box(headings), box(headings), {label(name, 0), label(name, 1)}};
  add(made.home, made.labels[0]);
  return made;
}

static void swap(void) {
  after = !after;
  gtk_stack_set_visible_child_name(GTK_STACK(stack), after ? "after" : "before");
  gtk_notebook_set_current_page(GTK_NOTEBOOK(notebook), after);
  gtk_menu_item_set_submenu(GTK_MENU_ITEM(entry), menus[after]);
  for (int i = 0; i < 2; i++) {
    gtk_revealer_set_reveal_child(GTK_REVEALER(revealers[i]), i == after);
    gtk_expander_set_expanded(GTK_EXPANDER(expanders[i]), i == after);
  }
  for (Move *one = moves; one < moves + G_N_ELEMENTS(moves); one++) {
    for (int i = 0; i < 2; i++) {
      GtkWidget *parent = gtk_widget_get_parent(one->labels[i]);
      if (parent) gtk_container_remove(GTK_CONTAINER(parent), one->labels[i]);
    }
    add(one->home, one->labels[after]);
    if (after) add(one->away, one->labels[0]);
  }
}

static void wrap(void) {
  gtk_container_remove(GTK_CONTAINER(frame), framed);
  GtkWidget *wrapper = add(frame, gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0));
  add(wrapper, framed);
  add(wrapper, gtk_label_new("Wrapped"));
  gtk_widget_show_all(wrapper);
}

static gboolean on_key(GtkWidget *window, GdkEventKey *event) {
  if (event->keyval == GDK_KEY_F2) swap();
  if (event->keyval == GDK_KEY_F3) gtk_widget_mnemonic_activate(entry, FALSE);
  if (event->keyval == GDK_KEY_F4) wrap();
  return FALSE;
}

int main(int argc, char **argv) {
  gtk_init(&argc, &argv);
  g_object_set(gtk_settings_get_default(), "gtk-enable-animations", FALSE, NULL);
  GtkWidget *window = gtk_window_new(GTK_WINDOW_TOPLEVEL);
  gtk_window_set_title(GTK_WINDOW(window), "Swaps");
  gtk_window_set_default_size(GTK_WINDOW(window), 400, 500);
  g_signal_connect(window, "key-press-event", G_CALLBACK(on_key), NULL);
  page = add(window, gtk_box_new(GTK_ORIENTATION_VERTICAL, 8));
  bar = add(page, gtk_menu_bar_new());
  entry = add(bar, gtk_menu_item_new_with_label("File"));
  stack = add(page, gtk_stack_new());
  notebook = add(page, gtk_notebook_new());
  for (int i = 0; i < 2; i++) {
    gtk_stack_add_named(GTK_STACK(stack), label("Stack", i), i ? "after" : "before");
    add(notebook, label("Notebook", i));
    revealers[i] = add(page, gtk_revealer_new());
    add(revealers[i], label("Revealer", i));
    expanders[i] = add(page, gtk_expander_new("More"));
    add(expanders[i], label("Expander", i));
    menus[i] = g_object_ref_sink(gtk_menu_new());
    gtk_widget_show(add(menus[i], gtk_menu_item_new_with_label(i ? "Menu after" : "Menu before")));
  }
  GtkWidget *scrolled = add(page, gtk_scrolled_window_new(NULL, NULL));
  gtk_widget_set_size_request(add(scrolled, gtk_label_new("Scrolled")), -1, 300);
  frame = add(page, gtk_frame_new(NULL));
  framed = add(frame, g_object_ref_sink(gtk_label_new("Framed")));
  moves[0] = move("Shelved", 0);
  moves[1] = move("Shelved second", 1);
  moves[2] = move("Moved", 0);
  gtk_widget_show_all(page);
  gtk_widget_hide(moves[0].away);
  gtk_widget_hide(moves[1].away);
  after = 1;
  swap();
  gtk_widget_show(window);
  gtk_main();
}
