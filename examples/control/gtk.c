// The control app for Linux: a search bar inside its window, a separate panel, About, Activity and an alert.
#include <gtk/gtk.h>

#include "faults.h"
#include "inbox.h"

void add_rows(GtkWidget *window, GtkWidget *column);
void show_sessions(void);
void show_form(void);
void show_canvas(void);
void note_key(void);
void add_placeholder(GtkWidget *column);
void watch_drawing(GtkWidget *opened);
void add_spinner(GtkWidget *column);
void leak_in_toolkit(GtkWidget *window);

static GtkWidget *window, *search, *status, *counter, *panel, *panel_field, *abouts[2];
static GtkWidget *activity, *activity_text, *alert, *alert_text, *error_bar;

static GtkWidget *named(GtkWidget *widget, const char *name) {
  atk_object_set_name(gtk_widget_get_accessible(widget), name);
  return widget;
}

static GtkWidget *packed(GtkWidget *box, GtkWidget *widget) {
  gtk_box_pack_start(GTK_BOX(box), widget, FALSE, FALSE, 0);
  return widget;
}

static GtkWidget *column_in(GtkWidget *container, guint border) {
  GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 12);
  gtk_container_set_border_width(GTK_CONTAINER(box), border);
  gtk_container_add(GTK_CONTAINER(container), box);
  return box;
}

static void reset_field(GtkWidget *field) {
  gtk_entry_set_text(GTK_ENTRY(field), "");
  gtk_entry_set_max_length(GTK_ENTRY(field), faults_reached(faults.drop_character) ? 3 : 0);
  gtk_widget_grab_focus(field);
}

static void on_search_changed(GtkEntry *entry) {
  const char *query = gtk_entry_get_text(entry);
  g_autofree char *text = *query ? g_strdup_printf("No notes match %s", query) : g_strdup("Ready");
  gtk_label_set_text(GTK_LABEL(status), text);
}

static GtkWidget *add_search_field(GtkWidget *column) {
  GtkWidget *field = packed(column, named(gtk_entry_new(), "Search"));
  g_signal_connect(field, "changed", G_CALLBACK(on_search_changed), NULL);
  watch_drawing(field);
  if (faults.invisible_field) gtk_widget_set_opacity(field, 0);
  return field;
}

// Inside the window, because GTK loses 128 bytes each time that it shows a window again.
static void open_search(void) {
  if (!faults_on_open()) return;
  leak_in_toolkit(gtk_widget_get_toplevel(search));
  if (faults_at(faults.frozen_screen)) gdk_window_freeze_updates(gtk_widget_get_window(window));
  if (faults_at(faults.twin_field)) gtk_widget_show(add_search_field(gtk_widget_get_parent(search)));
  if (faults_at(faults.swap_field)) search = add_search_field(gtk_widget_get_parent(search));
  if (faults_at(faults.error_bar)) gtk_widget_show_all(error_bar);
  gtk_widget_show(search);
  reset_field(search);
}

static void show_alert(const char *text) {
  gtk_label_set_text(GTK_LABEL(alert_text), text);
  gtk_widget_show(alert);
}

static void open_panel(void) {
  if (!faults_on_open()) return;
  leak_in_toolkit(gtk_widget_get_toplevel(search));
  reset_field(panel_field);
  if (faults_reached(faults.crash_alert)) show_alert("The helper quit unexpectedly");
  else gtk_widget_show(panel);
  if (faults.undrawn_panel) gdk_window_freeze_updates(gtk_widget_get_window(panel));
}

static void open_about(void) {
  for (int i = 0; i < (faults.duplicate_about ? 2 : 1); i++) gtk_widget_show(abouts[i]);
}

static void open_activity(void) {
  gtk_label_set_text(GTK_LABEL(activity_text), inbox_activity());
  gtk_widget_show(activity);
}

static void on_crash_report(void) {
  const char *text = inbox_alert();
  if (text) show_alert(text);
}

static void add_note(void) {
  static int notes;
  g_autofree char *text = g_strdup_printf("Notes: %d", ++notes);
  gtk_label_set_text(GTK_LABEL(counter), text);
}

static GtkWidget *show_message(GtkMessageType type, const char *text) {
  GtkWidget *box = gtk_message_dialog_new(GTK_WINDOW(window), 0, type, GTK_BUTTONS_OK, "%s", text);
  if (faults.fatal_start) gtk_window_set_title(GTK_WINDOW(box), "Control");
  gtk_widget_show(box);
  return box;
}

static gboolean destroy(gpointer widget) {
  gtk_widget_destroy(widget);
  return G_SOURCE_REMOVE;
}

static gboolean after_closing(gpointer unused G_GNUC_UNUSED) {
  faults_after_closing();
  if (faults.window_after) open_activity();
  else if (faults.vanish_after) gtk_widget_hide(window);
  else if (faults.error_after) gtk_window_set_title(GTK_WINDOW(alert), "Control"), show_alert("Could not save the notes");
  else if (faults.toast_after) g_timeout_add(500, destroy, show_message(GTK_MESSAGE_INFO, "The notes are saved"));
  else show_message(GTK_MESSAGE_ERROR, "Could not save the notes");
  return G_SOURCE_REMOVE;
}

static gboolean on_key(GtkWidget *source, GdkEventKey *event) {
  note_key();
  gboolean control = (event->state & GDK_CONTROL_MASK) != 0;
  if (event->keyval == GDK_KEY_Escape && source == window) {
    gtk_widget_hide(search);
    if (error_bar) gtk_widget_hide(error_bar);
  } else if (source != window && (event->keyval == GDK_KEY_Escape || (control && event->keyval == GDK_KEY_w))) {
    if (source != panel || !faults_reached(faults.stuck_panel)) gtk_widget_hide(source);
  } else {
    return FALSE;
  }
  if ((source == window || source == panel) && faults_follow_closing()) g_timeout_add(100, after_closing, NULL);
  return TRUE;
}

static GtkWidget *new_window(const char *title, int width, int height, int x, int y) {
  GtkWidget *made = gtk_window_new(GTK_WINDOW_TOPLEVEL);
  gtk_window_set_title(GTK_WINDOW(made), title);
  gtk_window_set_default_size(GTK_WINDOW(made), width, height);
  gtk_window_move(GTK_WINDOW(made), x, y);
  g_signal_connect(made, "key-press-event", G_CALLBACK(on_key), NULL);
  g_signal_connect(made, "delete-event", window ? G_CALLBACK(gtk_widget_hide_on_delete) : gtk_main_quit, NULL);
  return made;
}

static GtkWidget *add_menu(GtkWidget *bar, const char *label) {
  GtkWidget *item = gtk_menu_item_new_with_mnemonic(label), *menu = gtk_menu_new();
  gtk_menu_item_set_submenu(GTK_MENU_ITEM(item), menu);
  gtk_menu_shell_append(GTK_MENU_SHELL(bar), item);
  return menu;
}

static void add_item(GtkWidget *menu, const char *label, GtkAccelGroup *keys, guint key, GCallback action) {
  GtkWidget *item = gtk_menu_item_new_with_mnemonic(label);
  if (key) gtk_widget_add_accelerator(item, "activate", keys, key, GDK_CONTROL_MASK, GTK_ACCEL_VISIBLE);
  g_signal_connect(item, "activate", action, NULL);
  gtk_menu_shell_append(GTK_MENU_SHELL(menu), item);
}

static void build_main_window(void) {
  window = new_window("Control", 560, 320, 40, 40);
  GtkAccelGroup *keys = gtk_accel_group_new();
  gtk_window_add_accel_group(GTK_WINDOW(window), keys);
  GtkWidget *outer = column_in(window, 0), *bar = packed(outer, gtk_menu_bar_new());
  GtkWidget *view = add_menu(bar, "_View");
  add_item(view, "_Find…", keys, GDK_KEY_f, open_search);
  add_item(view, "_Panel", keys, GDK_KEY_k, open_panel);
  add_item(view, "_Activity", keys, GDK_KEY_l, open_activity);
  add_item(add_menu(bar, "_Help"), "_About", keys, 0, open_about);

  GtkWidget *column = column_in(outer, 12);
  search = add_search_field(column);
  status = packed(column, gtk_label_new("Ready"));
  gtk_label_set_ellipsize(GTK_LABEL(status), PANGO_ELLIPSIZE_END);
  counter = packed(column, gtk_label_new("Notes: 0"));
  g_signal_connect(packed(column, gtk_button_new_with_label("Add note")), "clicked", add_note, NULL);
  GtkWidget *button = gtk_button_new_with_label(faults.twin_button ? "Add note" : faults.unnamed_button ? "" : "Activity");
  g_signal_connect(packed(column, button), "clicked", open_activity, NULL);
  gtk_widget_set_can_focus(button, !faults.skip_tab);
  gtk_widget_set_margin_top(button, (int)faults.moved_control);
  if (faults.rows) add_rows(window, column);
  if (faults.spinner) add_spinner(column);
  gtk_widget_show_all(outer);
  gtk_widget_hide(search);
  if (!faults.error_bar) return;
  error_bar = packed(column, g_object_new(GTK_TYPE_INFO_BAR, "message-type", GTK_MESSAGE_ERROR, NULL));
  packed(gtk_info_bar_get_content_area(GTK_INFO_BAR(error_bar)), gtk_label_new("Could not save the notes"));
}

static void build_other_windows(void) {
  panel = new_window("Quick Find", 320, 60, 360, 220);
  GtkWidget *column = column_in(panel, 12);
  panel_field = packed(column, named(gtk_entry_new(), "Quick find"));
  watch_drawing(panel_field);
  if (faults.spinner) add_spinner(column);
  if (faults.skeleton || faults.endless_spinner) add_placeholder(column);
  if (faults.blank_panel) packed(column, gtk_label_new("Type to find a note")), gtk_widget_set_opacity(column, 0);
  gtk_widget_show_all(column);

  g_autofree char *version = g_strdup_printf("Version %s (42)", about_version());
  for (int i = 0; i < 2; i++) {
    abouts[i] = new_window("About Control", 280, 100, 180 + 30 * i, 140 + 30 * i);
    column = column_in(abouts[i], 20);
    packed(column, gtk_label_new("apprig control app"));
    packed(column, gtk_label_new(version));
    gtk_widget_show_all(column);
  }

  activity = new_window("Activity", 280, 60, 120, 260);
  activity_text = packed(column_in(activity, 20), gtk_label_new(""));
  alert = new_window("Crash Reports", 300, 60, 200, 120);
  alert_text = packed(column_in(alert, 20), gtk_label_new(""));
  gtk_widget_show_all(gtk_widget_get_parent(activity_text));
  gtk_widget_show_all(gtk_widget_get_parent(alert_text));
  g_signal_connect(alert, "hide", inbox_dismiss, NULL);
  GFileMonitor *crashes = g_file_monitor_directory(g_file_new_for_path(inbox_crash_folder()), 0, NULL, NULL);
  g_signal_connect(crashes, "changed", on_crash_report, NULL);
}

static gboolean end_splash(gpointer splash) {
  gtk_widget_destroy(splash);
  gtk_widget_show(window);
  return G_SOURCE_REMOVE;
}

static void show_splash(void) {
  GtkWidget *splash = new_window("Control", 280, 100, 180, 140);
  if (faults.splash) gtk_window_set_type_hint(GTK_WINDOW(splash), GDK_WINDOW_TYPE_HINT_SPLASHSCREEN);
  else gtk_window_set_decorated(GTK_WINDOW(splash), FALSE);
  packed(column_in(splash, 20), gtk_label_new(faults.splash ? "Loading notes" : "Control 1.10"));
  gtk_widget_show_all(splash);
  g_timeout_add((guint)(faults.splash + faults.bare_splash), end_splash, splash);
}

int main(int argc, char **argv) {
  faults_parse(argc, argv);
  // An idle thread of GLib's would end after 15 s, in the middle of a slow memory pass, and free 3 KiB.
  g_thread_pool_set_max_unused_threads(0);
  gtk_init(NULL, NULL);
  if (faults.ignore_dark) g_object_set(gtk_settings_get_default(), "gtk-application-prefer-dark-theme", FALSE, NULL);
  // Their timers and styles fill caches for a hundred cycles, which would blur a small planted leak.
  g_object_set(gtk_settings_get_default(), "gtk-enable-animations", FALSE, "gtk-cursor-blink", FALSE, NULL);
  build_main_window();
  build_other_windows();
  if (faults.sessions) show_sessions();
  else if (faults.form) show_form();
  else if (faults.canvas) show_canvas();
  else if (faults.fatal_start) show_message(GTK_MESSAGE_ERROR, "Cannot start: the database is corrupt");
  else if (faults.splash || faults.bare_splash) show_splash();
  else gtk_widget_show(window);
  gtk_main();
  return 0;
}
