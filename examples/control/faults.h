// The faults that flags plant in the control app. They use no toolkit.
#pragma once
#include <stdbool.h>

typedef struct {
  long slow_start;
  long slow_open;
  long hot_function;
  long leak_heap;
  long leak_descriptors;
  long leak_threads;
  long leak_shared;
  long leak_processes;
  long leak_zombies;
  long leak_pixmaps;
  long leak_objects;
  long helper_leak;
  long helper_crash;
  long helper_exit;
  long helper_spin;
  long helper_hot;
  long swallow_key;
  long drop_character;
  long stuck_panel;
  long crash;
  long quit;
  long freeze;
  long stray_child;
  long poll;
  long drop_mark;
  long tear_mark;
  long mistype_mark;
  long leak_observers;
  long misroute_input;
  long wrong_version;
  long duplicate_about;
  long unnamed_button;
  long twin_button;
  long skip_tab;
  long moved_control;
  long ignore_dark;
  long drop_event;
  long crash_alert;
  long twin_field;
  long splash;
  long bare_splash;
  long panic;
  long critical;
  long short_crash;
  long ignore_term;
  long exit_after;
  long vanish_after;
  long crash_on_quit;
  long crash_after;
  long freeze_after;
  long alert_after;
  long window_after;
  long error_after;
  long error_bar;
  long fatal_start;
  // No fault: the closing after which a message box says that the notes are saved, and leaves by itself.
  long toast_after;
  long slow_draw;
  long leak_draw;
  long blank_panel;
  long undrawn_panel;
  long skeleton;
  long endless_spinner;
  long frozen_screen;
  long invisible_field;
  long scroll_stall;
  // No fault: whether the canvas takes the main window's place. Its faults follow.
  long canvas;
  long wrong_score;
  long stuck_label;
  long wrong_icon;
  long tinted_icon;
  long same_pixels;
  long flashed_error;
  // No fault: whether a spinner and a caret keep running beside the controls.
  long spinner;
  // No fault: whether the time from each opening's key to the end of its frame is reported as a mark.
  long report_drawing;
  // No fault: the opening at which the search field gives way to a new one.
  long swap_field;
  // No fault: whether the menus have the items that try beliefs about macOS.
  long probes;
  // No fault: how many rows a table in the main window has.
  long rows;
  // No fault: how many terminal sessions to show in place of the main window.
  long sessions;
  // No fault: whether the form takes the main window's place, when its tip comes, and for how long Report slides.
  long form;
  long tip;
  long sliding_button;
  // The form's faults.
  long ignore_double_click;
  long ignore_right_click;
  long ignore_hover;
  long ignore_drop;
  long ignore_modifiers;
  long ignore_wheel;
  long ignore_close;
  long ignore_quit;
  long fail_on_quit;
  long revert_controls;
  long stay_disabled;
  long forget;
  long covered_button;
  long stuck_tip;
  // No fault: whether there is a helper process, and the opening at which a large one starts.
  long helper;
  long late_helper;
} Faults;

extern Faults faults;

// Reads the flags, or prints them all and exits.
void faults_parse(int argc, char **argv);
// Call at each opening of the search bar or the panel. False means that the key is to be swallowed.
bool faults_on_open(void);
// Call while drawing what has been opened. It acts once for each opening, and says whether it did.
bool faults_on_draw(void);
// Whether grey bars still stand for what has been opened.
bool faults_show_skeleton(void);
// Call while drawing a frame of the list.
void faults_on_list_frame(void);
// Whether this is the Nth opening.
bool faults_at(long opening);
// Whether a fault is to follow this closing of the search bar or the panel. If so, call faults_after_closing 100 ms later.
bool faults_follow_closing(void);
// Crashes, exits or freezes, if that is the fault. A window is the caller's to show or hide.
void faults_after_closing(void);
// Whether a fault that starts at the Nth opening has started.
bool faults_reached(long opening);
// What the About window says.
const char *about_version(void);
double milliseconds(void);
void planted_hot_function(long duration);
