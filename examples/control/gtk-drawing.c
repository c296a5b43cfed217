// What the control app does as it draws: its faults, its own clock, and motion that has nothing to do with a step.
#include <gtk/gtk.h>

#include "faults.h"
#include "marks.h"

static double key_at;
static gboolean is_drawing;

void note_key(void) { key_at = milliseconds(); }

static void after_paint(void) {
  if (is_drawing) mark("{\"name\":\"drawn\",\"value\":%.3f}", milliseconds() - key_at);
  is_drawing = FALSE;
}

static gboolean on_draw(void) {
  is_drawing |= faults_on_draw();
  return FALSE;
}

static void on_realize(GtkWidget *widget) {
  g_signal_connect(gtk_widget_get_frame_clock(widget), "after-paint", after_paint, NULL);
}

void watch_drawing(GtkWidget *opened) {
  g_signal_connect(opened, "draw", G_CALLBACK(on_draw), NULL);
  if (faults.report_drawing) g_signal_connect(opened, "realize", G_CALLBACK(on_realize), NULL);
}

static gboolean draw_motion(GtkWidget *area G_GNUC_UNUSED, cairo_t *cairo) {
  double time = milliseconds();
  cairo_set_source_rgb(cairo, 0, 0, 0);
  cairo_set_line_width(cairo, 4);
  cairo_arc(cairo, 12, 12, 9, time / 60, time / 60 + 3);
  cairo_stroke(cairo);
  if ((long)(time / 90) % 2) cairo_rectangle(cairo, 40, 3, 1, 18);
  cairo_fill(cairo);
  return TRUE;
}

static gboolean redraw(GtkWidget *area, GdkFrameClock *clock G_GNUC_UNUSED, gpointer unused G_GNUC_UNUSED) {
  gtk_widget_queue_draw_area(area, 0, 0, 48, 24);
  return G_SOURCE_CONTINUE;
}

// Drawn by hand, since the app turns the toolkit's own animations off.
void add_spinner(GtkWidget *column) {
  GtkWidget *area = gtk_drawing_area_new();
  gtk_widget_set_size_request(area, 48, 24);
  g_signal_connect(area, "draw", G_CALLBACK(draw_motion), NULL);
  gtk_widget_add_tick_callback(area, redraw, NULL, NULL);
  gtk_box_pack_end(GTK_BOX(column), area, FALSE, FALSE, 0);
}

static gboolean draw_placeholder(GtkWidget *column, cairo_t *cairo) {
  if (faults.endless_spinner) return draw_motion(column, cairo);
  if (!faults_show_skeleton()) return FALSE;
  cairo_set_source_rgb(cairo, 0.8, 0.8, 0.8);
  for (int bar = 0; bar < 2; bar++) cairo_rectangle(cairo, 16, 16 + 22 * bar, 240, 14);
  cairo_fill(cairo);
  return TRUE;
}

static gboolean redraw_all(GtkWidget *column, GdkFrameClock *clock G_GNUC_UNUSED, gpointer unused G_GNUC_UNUSED) {
  gtk_widget_queue_draw(column);
  return G_SOURCE_CONTINUE;
}

// The panel's contents are in the accessibility tree, while something else is drawn.
void add_placeholder(GtkWidget *column) {
  gtk_container_add(GTK_CONTAINER(column), gtk_label_new("Type to find a note"));
  g_signal_connect(column, "draw", G_CALLBACK(draw_placeholder), NULL);
  gtk_widget_add_tick_callback(column, redraw_all, NULL, NULL);
}
