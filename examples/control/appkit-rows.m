// The table of --rows, for macOS.
#import <Cocoa/Cocoa.h>

#include "faults.h"

@interface Rows : NSObject <NSTableViewDataSource, NSTableViewDelegate>
@end

@implementation Rows
- (NSInteger)numberOfRowsInTableView:(NSTableView *)__unused table {
  return faults.rows;
}

- (NSView *)tableView:(NSTableView *)__unused table viewForTableColumn:(NSTableColumn *)__unused column row:(NSInteger)row {
  return [NSTextField labelWithString:[NSString stringWithFormat:@"Row %ld", (long)row + 1]];
}
@end

// A scroll view that handles the wheel itself scrolls on the main thread, where a stall holds up its frames.
@interface StallingScrollView : NSScrollView
@end

@implementation StallingScrollView
- (void)scrollWheel:(NSEvent *)event {
  static long last_frame;
  [super scrollWheel:event];
  long frame = (long)(milliseconds() * 60 / 1000);
  if (frame != last_frame) faults_on_list_frame();
  last_frame = frame;
}
@end

void add_rows(NSWindow *window) {
  // A table does not retain its data source.
  static Rows *rows;
  rows = [Rows new];
  NSTableView *table = [NSTableView new];
  NSTableColumn *column = [[NSTableColumn alloc] initWithIdentifier:@"name"];
  column.title = @"Name";
  column.width = 480;
  [table addTableColumn:column];
  table.dataSource = rows;
  table.delegate = rows;

  // The controls keep to the top of the window as it grows.
  NSSize size = window.contentView.frame.size;
  [window setContentSize:NSMakeSize(size.width, size.height + 100)];
  Class kind = faults.scroll_stall ? StallingScrollView.class : NSScrollView.class;
  NSScrollView *scrolled = [[kind alloc] initWithFrame:NSMakeRect(12, 12, size.width - 24, 190)];
  scrolled.hasVerticalScroller = YES;
  // A bounce at the end would be motion.
  scrolled.verticalScrollElasticity = NSScrollElasticityNone;
  scrolled.documentView = table;
  [window.contentView addSubview:scrolled];

  NSEvent * (^on_key)(NSEvent *) = ^NSEvent *(NSEvent *event) {
    NSString *characters = event.charactersIgnoringModifiers;
    unichar key = characters.length == 1 ? [characters characterAtIndex:0] : 0;
    BOOL isTyping = [window.firstResponder isKindOfClass:NSText.class];
    if (!window.keyWindow || isTyping || (key != NSEndFunctionKey && key != NSHomeFunctionKey)) return event;
    [table scrollRowToVisible:key == NSEndFunctionKey ? faults.rows - 1 : 0];
    return nil;
  };
  [NSEvent addLocalMonitorForEventsMatchingMask:NSEventMaskKeyDown handler:on_key];
}
