// What the control app does as it draws on macOS: its faults, and motion that has nothing to do with a step.
#import <Cocoa/Cocoa.h>

#include "faults.h"

// Draws nothing. AppKit calls it in the same transaction as the views around it, so its delay is theirs.
@interface DrawingProbe : NSView
@end

@implementation DrawingProbe
- (void)drawRect:(NSRect)__unused dirty {
  faults_on_draw();
}
@end

// Call after each opening, with the window that shows it.
void watch_drawing(NSWindow *window) {
  static DrawingProbe *probe;
  if (!faults.slow_draw && !faults.leak_draw) return;
  if (!probe) probe = [[DrawingProbe alloc] initWithFrame:NSMakeRect(0, 0, 4, 4)];
  if (probe.window != window) [window.contentView addSubview:probe];
  probe.needsDisplay = YES;
}

@interface Spinner : NSView
@end

@implementation Spinner
- (void)drawRect:(NSRect)__unused dirty {
  double time = milliseconds();
  [NSColor.labelColor set];
  NSBezierPath *arc = [NSBezierPath bezierPath];
  CGFloat angle = fmod(time, 360);
  [arc appendBezierPathWithArcWithCenter:NSMakePoint(8, 8) radius:5 startAngle:angle endAngle:angle + 170];
  arc.lineWidth = 3;
  [arc stroke];
  if ((long)(time / 90) % 2) NSRectFill(NSMakeRect(40, 1, 1, 14));
}
@end

void add_spinner(NSWindow *window) {
  Spinner *spinner = [[Spinner alloc] initWithFrame:NSMakeRect(12, 1, 48, 16)];
  [window.contentView addSubview:spinner];
  [NSTimer scheduledTimerWithTimeInterval:1.0 / 60 repeats:YES block:^(NSTimer *__unused timer) { spinner.needsDisplay = YES; }];
}

// Lies over the panel's contents.
@interface Placeholder : Spinner
@end

@implementation Placeholder
- (void)drawRect:(NSRect)dirty {
  if (!faults.endless_spinner && !faults_show_skeleton()) return;
  [NSColor.windowBackgroundColor set];
  NSRectFill(self.bounds);
  if (faults.endless_spinner) return [super drawRect:dirty];
  [NSColor.lightGrayColor set];
  for (int bar = 0; bar < 2; bar++) NSRectFill(NSMakeRect(16, 14 + 22 * bar, 240, 14));
}
@end

static void add_hint(NSPanel *panel) {
  NSTextField *hint = [NSTextField labelWithString:@"Type to find a note"];
  hint.frame = NSMakeRect(12, 42, 296, 16);
  [panel.contentView addSubview:hint];
}

void add_placeholder(NSPanel *panel) {
  if (!faults.skeleton && !faults.endless_spinner) return;
  add_hint(panel);
  for (NSView *view in panel.contentView.subviews) view.focusRingType = NSFocusRingTypeNone;
  Placeholder *placeholder = [[Placeholder alloc] initWithFrame:panel.contentView.bounds];
  [panel.contentView addSubview:placeholder];
  [NSTimer scheduledTimerWithTimeInterval:1.0 / 60 repeats:YES block:^(NSTimer *__unused timer) { placeholder.needsDisplay = YES; }];
}

// AppKit cannot be told to stop drawing, so a picture of the window is laid over it.
void freeze_screen(NSWindow *window) {
  NSView *content = window.contentView;
  NSBitmapImageRep *pixels = [content bitmapImageRepForCachingDisplayInRect:content.bounds];
  [content cacheDisplayInRect:content.bounds toBitmapImageRep:pixels];
  NSImage *picture = [[NSImage alloc] initWithSize:content.bounds.size];
  [picture addRepresentation:pixels];
  NSImageView *cover = [NSImageView imageViewWithImage:picture];
  cover.frame = content.bounds;
  for (NSView *view in content.subviews) {
    view.alphaValue = 0;
    view.focusRingType = NSFocusRingTypeNone;
  }
  [content addSubview:cover];
}

// The panel's contents stay in the accessibility tree, and are not drawn.
void spoil_panel(NSPanel *panel) {
  if (!faults.blank_panel && !faults.undrawn_panel) return;
  add_hint(panel);
  for (NSView *view in panel.contentView.subviews) {
    view.alphaValue = 0;
    view.focusRingType = NSFocusRingTypeNone;
  }
  if (!faults.undrawn_panel) return;
  // AppKit itself would draw a title bar and a ground.
  panel.styleMask = NSWindowStyleMaskBorderless | NSWindowStyleMaskNonactivatingPanel;
  panel.opaque = panel.hasShadow = NO;
  panel.backgroundColor = NSColor.clearColor;
}
