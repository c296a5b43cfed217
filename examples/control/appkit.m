// The control app for macOS: the twin of gtk.c, with a status item, a non-activating panel, a URL scheme and signposts.
#import <Cocoa/Cocoa.h>
#import <os/signpost.h>

#include "faults.h"
#include "inbox.h"

void add_rows(NSWindow *window);
void show_sessions(void);
void show_form(void);
void watch_drawing(NSWindow *window);
void show_canvas(void);
void add_spinner(NSWindow *window);
void spoil_panel(NSPanel *panel);
void add_placeholder(NSPanel *panel);
void freeze_screen(NSWindow *window);
void add_probes(NSTextField *status);

@interface QuickPanel : NSPanel
@end

@implementation QuickPanel
- (BOOL)canBecomeKeyWindow {
  return YES;
}

- (void)cancelOperation:(id)sender {
  [self performClose:sender];
}
@end

@interface Control : NSObject <NSApplicationDelegate, NSTextFieldDelegate, NSWindowDelegate>
@end

@implementation Control {
  NSWindow *_window;
  QuickPanel *_panel, *_activity, *_alert, *_secondAbout;
  dispatch_source_t _crashes;
  NSTextField *_search, *_panelField, *_status, *_counter;
  NSStatusItem *_statusItem;
  os_log_t _signposts;
  long _notes;
}

- (NSTextField *)fieldNamed:(NSString *)name frame:(NSRect)frame in:(NSWindow *)window {
  NSTextField *field = [[NSTextField alloc] initWithFrame:frame];
  field.accessibilityLabel = name;
  field.delegate = self;
  field.automaticTextCompletionEnabled = NO;
  [window.contentView addSubview:field];
  return field;
}

- (NSTextField *)label:(NSString *)text top:(CGFloat)top {
  NSTextField *label = [NSTextField labelWithString:text];
  label.frame = NSMakeRect(12, top, 536, 20);
  label.autoresizingMask = NSViewMinYMargin;
  [_window.contentView addSubview:label];
  return label;
}

- (QuickPanel *)noticeTitled:(NSString *)title left:(CGFloat)left {
  QuickPanel *notice = [[QuickPanel alloc] initWithContentRect:NSMakeRect(left, 420, 300, 60)
                                                     styleMask:NSWindowStyleMaskTitled | NSWindowStyleMaskClosable
                                                       backing:NSBackingStoreBuffered
                                                         defer:NO];
  notice.title = title;
  notice.delegate = self;
  notice.releasedWhenClosed = notice.hidesOnDeactivate = NO;
  notice.animationBehavior = NSWindowAnimationBehaviorNone;
  NSTextField *label = [NSTextField labelWithString:@""];
  label.frame = NSMakeRect(20, 20, 260, 20);
  [notice.contentView addSubview:label];
  return notice;
}

- (void)show:(QuickPanel *)notice saying:(NSString *)text {
  ((NSTextField *)notice.contentView.subviews.firstObject).stringValue = text;
  [notice makeKeyAndOrderFront:nil];
}

- (void)watchCrashReports {
  uintptr_t folder = (uintptr_t)open(inbox_crash_folder(), O_EVTONLY);
  _crashes = dispatch_source_create(DISPATCH_SOURCE_TYPE_VNODE, folder, DISPATCH_VNODE_WRITE, dispatch_get_main_queue());
  dispatch_source_set_event_handler(_crashes, ^{
    const char *text = inbox_alert();
    if (text) [self show:self->_alert saying:@(text)];
  });
  dispatch_resume(_crashes);
}

- (void)buildWindows {
  NSWindowStyleMask framed = NSWindowStyleMaskTitled | NSWindowStyleMaskClosable;
  _window = [[NSWindow alloc] initWithContentRect:NSMakeRect(40, 300, 560, 320)
                                        styleMask:framed | NSWindowStyleMaskResizable
                                          backing:NSBackingStoreBuffered
                                            defer:NO];
  _window.title = @"Control";
  _search = [self fieldNamed:@"Search" frame:NSMakeRect(12, 284, 536, 24) in:_window];
  _search.autoresizingMask = NSViewMinYMargin;
  _search.hidden = YES;
  if (faults.invisible_field) {
    _search.alphaValue = 0;
    _search.focusRingType = NSFocusRingTypeNone;
  }
  _status = [self label:@"Ready" top:252];
  _counter = [self label:@"Notes: 0" top:220];
  NSButton *button = [NSButton buttonWithTitle:@"Add note" target:self action:@selector(addNote:)];
  button.frame = NSMakeRect(12, 176, 120, 32);
  button.autoresizingMask = NSViewMinYMargin;
  [_window.contentView addSubview:button];
  NSString *title = faults.twin_button ? @"Add note" : faults.unnamed_button ? @"" : @"Activity";
  button = [NSButton buttonWithTitle:title target:self action:@selector(openActivity:)];
  button.frame = NSMakeRect(12, 136 - faults.moved_control, 120, 32);
  button.autoresizingMask = NSViewMinYMargin;
  button.refusesFirstResponder = faults.skip_tab != 0;
  [_window.contentView addSubview:button];
  if (faults.rows) add_rows(_window);
  _window.autorecalculatesKeyViewLoop = YES;
  _activity = [self noticeTitled:@"Activity" left:120];
  _alert = [self noticeTitled:@"Crash Reports" left:200];
  _secondAbout = [self noticeTitled:@"About Control" left:280];

  _panel = [[QuickPanel alloc] initWithContentRect:NSMakeRect(360, 320, 320, 60)
                                         styleMask:framed | NSWindowStyleMaskNonactivatingPanel
                                           backing:NSBackingStoreBuffered
                                             defer:NO];
  _panel.title = @"Quick Find";
  _panel.level = NSFloatingWindowLevel;
  _panel.hidesOnDeactivate = NO;
  _panel.delegate = self;
  _panelField = [self fieldNamed:@"Quick find" frame:NSMakeRect(12, 18, 296, 24) in:_panel];
  spoil_panel(_panel);
  add_placeholder(_panel);
  for (NSWindow *window in @[ _window, _panel ]) {
    if (faults.spinner) add_spinner(window);
    window.releasedWhenClosed = NO;
    window.animationBehavior = NSWindowAnimationBehaviorNone;
  }
}

- (void)buildMenus {
  NSMenu *bar = [NSMenu new];
  void (^add)(NSString *, NSString *, SEL, NSString *) = ^(NSString *menu, NSString *title, SEL action, NSString *key) {
    if (![bar itemWithTitle:menu]) {
      [bar addItemWithTitle:menu action:NULL keyEquivalent:@""].submenu = [[NSMenu alloc] initWithTitle:menu];
    }
    [[bar itemWithTitle:menu].submenu addItemWithTitle:title action:action keyEquivalent:key];
  };
  add(@"Control", @"About Control", @selector(openAbout:), @"");
  add(@"Control", @"Quit Control", @selector(terminate:), @"q");
  add(@"File", @"Close", @selector(performClose:), @"w");
  add(@"Edit", @"Select All", @selector(selectAll:), @"a");
  add(@"View", @"Find…", @selector(openSearch:), @"f");
  add(@"View", @"Panel", @selector(openPanel:), @"k");
  add(@"View", @"Activity", @selector(openActivity:), @"l");
  // Here too, so that one plan serves both platforms.
  add(@"Help", @"About", @selector(openAbout:), @"");
  NSApp.mainMenu = bar;

  _statusItem = [NSStatusBar.systemStatusBar statusItemWithLength:NSVariableStatusItemLength];
  _statusItem.button.title = @"Control";
  _statusItem.button.target = self;
  _statusItem.button.action = @selector(openPanel:);
}

- (void)endSplash:(NSWindow *)splash {
  [splash orderOut:nil];
  [_window makeKeyAndOrderFront:nil];
}

- (void)showSplash {
  NSWindow *splash = [[NSWindow alloc] initWithContentRect:NSMakeRect(180, 420, 280, 100)
                                                 styleMask:NSWindowStyleMaskBorderless
                                                   backing:NSBackingStoreBuffered
                                                     defer:NO];
  splash.title = @"Control";
  NSTextField *label = [NSTextField labelWithString:faults.splash ? @"Loading notes" : @"Control 1.10"];
  label.frame = NSMakeRect(20, 40, 240, 20);
  [splash.contentView addSubview:label];
  [splash orderFront:nil];
  [self performSelector:@selector(endSplash:) withObject:splash afterDelay:(faults.splash + faults.bare_splash) / 1000.0];
}

- (void)applicationDidFinishLaunching:(NSNotification *)__unused note {
  // Instruments records this category without being told the subsystem.
  _signposts = os_log_create("dev.apprig.control", OS_LOG_CATEGORY_POINTS_OF_INTEREST);
  [self buildWindows];
  [self buildMenus];
  [self watchCrashReports];
  if (faults.probes) add_probes(_status);
  if (faults.ignore_dark) NSApp.appearance = [NSAppearance appearanceNamed:NSAppearanceNameAqua];
  if (faults.sessions) show_sessions();
  else if (faults.form) show_form();
  else if (faults.canvas) show_canvas();
  else if (faults.fatal_start) [self performSelector:@selector(refuseToStart) withObject:nil afterDelay:0];
  else if (faults.splash || faults.bare_splash) [self showSplash];
  else [_window makeKeyAndOrderFront:nil];
}

- (void)refuseToStart {
  NSAlert *alert = [NSAlert new];
  alert.messageText = @"Cannot start: the database is corrupt";
  [alert runModal];
}

- (BOOL)applicationSupportsSecureRestorableState:(NSApplication *)__unused application {
  return YES;
}

- (void)application:(NSApplication *)__unused application openURLs:(NSArray<NSURL *> *)urls {
  if ([urls.firstObject.host isEqualToString:@"panel"]) [self openPanel:nil];
  if ([urls.firstObject.host isEqualToString:@"activity"]) [self openActivity:nil];
}

- (void)openAbout:(id)__unused sender {
  [NSApp orderFrontStandardAboutPanelWithOptions:@{NSAboutPanelOptionApplicationVersion : @(about_version())}];
  if (faults.duplicate_about) [self show:_secondAbout saying:[NSString stringWithFormat:@"Version %s (42)", about_version()]];
}

- (void)openActivity:(id)__unused sender {
  [self show:_activity saying:@(inbox_activity())];
}

- (void)openSearch:(id)__unused sender {
  os_signpost_id_t interval = os_signpost_id_generate(_signposts);
  os_signpost_interval_begin(_signposts, interval, "SearchOpen");
  if (faults_on_open()) {
    if (faults_at(faults.frozen_screen)) freeze_screen(_window);
    if (faults_at(faults.twin_field)) [self fieldNamed:@"Search" frame:NSMakeRect(300, 176, 200, 24) in:_window];
    if (faults_at(faults.swap_field)) _search = [self fieldNamed:@"Search" frame:_search.frame in:_window];
    _search.stringValue = @"";
    _status.stringValue = faults_at(faults.error_bar) ? @"Could not save the notes" : @"Ready";
    _search.hidden = NO;
    [_window makeFirstResponder:_search];
    watch_drawing(_window);
  }
  os_signpost_interval_end(_signposts, interval, "SearchOpen");
}

- (void)openPanel:(id)__unused sender {
  os_signpost_id_t interval = os_signpost_id_generate(_signposts);
  os_signpost_interval_begin(_signposts, interval, "PanelOpen");
  BOOL opens = faults_on_open();
  if (faults_reached(faults.crash_alert)) {
    [self show:_alert saying:@"The helper quit unexpectedly"];
  } else if (opens) {
    _panelField.stringValue = @"";
    [_panel makeKeyAndOrderFront:nil];
    [_panel makeFirstResponder:_panelField];
    watch_drawing(_panel);
  }
  os_signpost_interval_end(_signposts, interval, "PanelOpen");
}

- (void)addNote:(id)__unused sender {
  _counter.stringValue = [NSString stringWithFormat:@"Notes: %ld", ++_notes];
}

- (void)controlTextDidChange:(NSNotification *)note {
  NSTextField *field = note.object;
  if (faults_reached(faults.drop_character) && field.stringValue.length > 3) {
    field.stringValue = [field.stringValue substringToIndex:3];
  }
  if (field != _search) return;
  _status.stringValue = field.stringValue.length ? [@"No notes match " stringByAppendingString:field.stringValue] : @"Ready";
}

- (void)afterClosing {
  faults_after_closing();
  if (faults.vanish_after) {
    [_window orderOut:nil];
    return;
  }
  if (faults.window_after) {
    [self openActivity:nil];
    return;
  }
  if (faults.error_after) {
    _alert.title = @"Control";
    [self show:_alert saying:@"Could not save the notes"];
    return;
  }
  NSAlert *alert = [NSAlert new];
  alert.messageText = faults.toast_after ? @"The notes are saved" : @"Could not save the notes";
  [alert beginSheetModalForWindow:_window completionHandler:nil];
  if (faults.toast_after) [_window performSelector:@selector(endSheet:) withObject:alert.window afterDelay:0.5];
}

- (BOOL)control:(NSControl *)field textView:(NSTextView *)__unused editor doCommandBySelector:(SEL)command {
  if (command != @selector(cancelOperation:)) return NO;
  if (field == _search) {
    [_window makeFirstResponder:nil];
    _search.hidden = YES;
    if (faults.error_bar) _status.stringValue = @"Ready";
  } else if ([self windowShouldClose:_panel]) {
    os_signpost_id_t interval = os_signpost_id_generate(_signposts);
    os_signpost_interval_begin(_signposts, interval, "PanelClose");
    [_panel orderOut:nil];
    os_signpost_interval_end(_signposts, interval, "PanelClose");
  }
  if (faults_follow_closing()) [self performSelector:@selector(afterClosing) withObject:nil afterDelay:0.1];
  return YES;
}

- (BOOL)windowShouldClose:(NSWindow *)window {
  if (window == _alert) inbox_dismiss();
  return window != _panel || !faults_reached(faults.stuck_panel);
}
@end

int main(int argc, char **argv) {
  // The application does not retain its delegate.
  static Control *control;
  faults_parse(argc, argv);
  @autoreleasepool {
    // On macOS 26, AutoFill watches each focused field, and has kept a core busy. That is no fault of this app's.
    [NSUserDefaults.standardUserDefaults registerDefaults:@{@"NSAutoFillHeuristicControllerEnabled" : @NO}];
    control = [Control new];
    NSApplication.sharedApplication.delegate = control;
    [NSApp run];
  }
  return 0;
}
