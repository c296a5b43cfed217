CFLAGS = -O2 -g -fno-omit-frame-pointer -Wall -Wextra -Werror -pthread
OUT = build
SHARED = faults.c helper.c inbox.c marks.c sessions.c

ifeq ($(shell uname),Darwin)
# Linked outside the bundle, which keeps the debug symbols out of what is signed.
$(OUT)/Control.app: $(wildcard *.m *.c *.h *.plist) manifest.json
	rm -rf $@
	mkdir -p $@/Contents/MacOS $@/Contents/Resources
	xcrun clang $(CFLAGS) -fobjc-arc -mmacosx-version-min=15.0 -framework Cocoa appkit*.m $(SHARED) -o $(OUT)/Control
	cp $(OUT)/Control $@/Contents/MacOS/
	cp Info.plist $@/Contents/
	cp manifest.json $@/Contents/Resources/
	codesign --force --sign - --entitlements entitlements.plist $@

$(OUT)/SwiftUI/Control.app: swiftui.swift $(wildcard *.plist)
	rm -rf $@
	mkdir -p $@/Contents/MacOS
	xcrun swiftc -O -parse-as-library swiftui.swift -o $@/Contents/MacOS/Control
	cp Info.plist $@/Contents/
	codesign --force --sign - --entitlements entitlements.plist $@
else
$(OUT)/control: $(wildcard *.c *.h) manifest.json
	mkdir -p $(OUT)
	cp manifest.json $(OUT)/
	$(CC) $(CFLAGS) gtk*.c $(SHARED) -o $@ $$(pkg-config --cflags --libs gtk+-3.0)
endif
