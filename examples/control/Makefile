# Only the project's own checks set WERROR: a newer compiler's warning must not stop a user's build.
CFLAGS = -O2 -g -fno-omit-frame-pointer -Wall -Wextra $(WERROR) -pthread
OUT = build
SHARED = canvas.c faults.c form.c helper.c inbox.c marks.c sessions.c

.DELETE_ON_ERROR:

ifeq ($(shell uname),Darwin)
# Apple's own. pyenv, conda and Homebrew put an xattr on PATH that has no -r.
XATTR = /usr/bin/xattr
CODESIGN = /usr/bin/codesign
XCRUN = /usr/bin/xcrun

# Makes the bundle around the executable $(1). A synced folder, such as Documents in iCloud, keeps giving a bundle
# attributes that codesign refuses, so it is signed elsewhere. Only a whole, signed bundle gets the target's name.
define bundle
set -e; stage=$$(mktemp -d "$${TMPDIR:-/tmp}/control.XXXXXX"); trap 'rm -rf "$$stage" $@.part' EXIT; \
app="$$stage/Control.app"; \
mkdir -p "$$app/Contents/MacOS" "$$app/Contents/Resources"; \
cp $(1) "$$app/Contents/MacOS/Control"; \
cp Info.plist "$$app/Contents/"; \
cp manifest.json "$$app/Contents/Resources/"; \
chmod -R u+w "$$app"; \
$(XATTR) -cr "$$app"; \
$(CODESIGN) --force --sign - --entitlements entitlements.plist "$$app"; \
mv "$$app" $@.part; \
mv $@.part $@
endef

# Linked outside the bundle, which keeps the debug symbols out of what is signed.
$(OUT)/Control.app: $(wildcard *.m *.c *.h *.plist) manifest.json Makefile
	rm -rf $@ $@.part
	mkdir -p $(@D)
	$(XCRUN) clang $(CFLAGS) -fobjc-arc -mmacosx-version-min=15.0 -framework Cocoa -framework IOKit -framework Security appkit*.m $(SHARED) -o $(@D)/Control
	$(call bundle,$(@D)/Control)

$(OUT)/SwiftUI/Control.app: swiftui.swift $(wildcard *.plist) manifest.json Makefile
	rm -rf $@ $@.part
	mkdir -p $(@D)
	$(XCRUN) swiftc -O -parse-as-library swiftui.swift -o $(@D)/Control
	$(call bundle,$(@D)/Control)
else
$(OUT)/control: $(wildcard *.c *.h) manifest.json
	mkdir -p $(OUT)
	cp manifest.json $(OUT)/
	$(CC) $(CFLAGS) gtk*.c $(SHARED) -o $@ $$(pkg-config --cflags --libs gtk+-3.0)
endif
