// What is simple enough, as shell scripts: they start far sooner. One that ends without an exit goes on to its namesake.
export const prelude = `on() { [ -e "$SIMULATED_MAC/$1" ]; }
fail() { echo "$1" >&2; exit 1; }`;

export const scripts = {
  defaults: `domain="$SIMULATED_MAC/domains/$2" setting="$SIMULATED_MAC/setting-$3"
    if [ "$2 $3" = '-g AppleKeyboardUIMode' ]; then
      mode="$SIMULATED_MAC/keyboard-mode"
      [ "$1" = write ] || [ -e "$mode" ] || fail 'The domain/default pair does not exist'
      case "$1" in read) cat "$mode";; delete) rm "$mode";; write) echo "$5" > "$mode";; esac
      exit
    fi
    case "$2" in
      -g) on dark-mode || fail 'The domain/default pair does not exist'; exec echo Dark;;
      com.apple.CrashReporter)
        [ "$1" = write ] || [ -e "$setting" ] || fail 'The domain/default pair does not exist'
        case "$1" in read) cat "$setting";; delete) rm "$setting";; write) echo "$5" > "$setting";; esac
        exit;;
      com.apple.universalaccess)
        [ "$1" = read ] || ! on no-disk-access || fail "Could not write domain $2; exiting"
        [ "$1" = write ] || [ -e "$setting" ] || fail 'The domain/default pair does not exist'
        case "$1 $5" in read*) cat "$setting";; delete*) rm "$setting";; *true) echo 1 > "$setting";; *) echo 0 > "$setting";; esac
        exit;;
    esac
    case "$1" in
      export) ! on export-fails || fail 'Could not export the domain'
        [ ! -e "$domain" ] || exec cp "$domain" "$3"
        ! on export-needs-domain || fail "Domain $2 does not exist"
        exec echo '<plist version="1.0"><dict/></plist>' > "$3";;
      read) [ -e "$domain" ] || fail "Domain $2 does not exist"; exit;;
      delete) [ -e "$domain" ] || fail "Domain $2 does not exist"; exec rm "$domain";;
      import) ! on import-does-nothing || exit 0;;
    esac`,
  codesign: `for bundle; do :; done
    case " $* " in *" --sign "*) ;; *) [ -e "$bundle/Contents/signature.json" ] || fail "$bundle: code object is not signed at all";; esac`,
  'xcode-select': `! on no-compiler || { echo 'xcode-select: error: Unable to get active developer directory.' >&2; exit 2; }
    echo /Library/Developer/CommandLineTools`,
  xcrun: `if [ "$1" = clang ]; then
      ! on no-compiler || { echo 'xcrun asked the user to install the tools' >> "$SIMULATED_MAC/violations"; exit 1; }
      ! on old-sdk || fail "capture.m:52:10: error: property 'includeMenuBar' not found on object of type 'SCContentFilter *'"
      for output; do case "$output" in *.[cm]) [ -e "$output" ] || fail "no such file: $output";; esac; done
      echo '#!/bin/sh' > "$output"; echo "$output" >> "$SIMULATED_MAC/compilations"
      ! on stalled-compiler || sleep 31
      while on slow-compiler && [ "$(wc -l < "$SIMULATED_MAC/compilations")" -lt 2 ]; do sleep 0.05; done
      echo "SIMULATED_MAC='$SIMULATED_MAC' exec '$SIMULATED_MAC/recorder'" >> "$output"; exec chmod +x "$output"
    fi`,
  caffeinate: `on assertion-refused || case " $* " in *" -d "*) echo $$ > "$SIMULATED_MAC/awake";; esac
    for pid; do :; done; exec tail -s 0.1 --pid="$pid" -f /dev/null`,
  // The default keychain and the search list are in a file under HOME.
  security: `! on keychains-ignore-home || HOME="$SIMULATED_MAC/home"
    list="$HOME/Library/Preferences/com.apple.security.plist"
    if [ "$*" = 'default-keychain -d user' ]; then
      [ "$HOME" = "$SIMULATED_MAC/home" ] || [ -e "$list" ] || fail 'security: SecKeychainCopyDomainDefault user: A default keychain could not be found.'
      exit
    fi
    case "$(realpath -m "$list")" in "$SIMULATED_MAC"/home/*) echo "the owner's keychains got $1" >> "$SIMULATED_MAC/violations"; exit;; esac
    for file; do :; done
    [ "$1" != create-keychain ] || exec touch "$file"
    [ -e "$file" ] || fail 'The specified keychain could not be found.'
    [ "$1" != default-keychain ] || echo "$file" > "$list"`,
  sw_vers: `[ "$1" = -buildVersion ] && echo 24G90 || cat "$SIMULATED_MAC/version" 2>/dev/null || echo 15.6`,
  xattr: `echo com.apple.provenance; ! on quarantined || echo com.apple.quarantine`,
  make: `[ "$4" = build/Control.app ] || [ ! -e "$SIMULATED_MAC/no-swift" ] || { echo 'swiftc: not found' >&2; exit 2; }
    mkdir -p "$3/$4" && cp -r "$SIMULATED_MAC/Signed/Control.app/Contents" "$3/$4/"`,
  getconf: 'echo "$SIMULATED_MAC/user-temp/"',
  lsof: `for pid in $(echo "$6" | tr , ' '); do readlink /proc/$pid/fd/* | sed 's/^/n/'; done`,
  osascript: `case "$2" in
    *"dark mode"*) ! on no-automation || fail 'Not authorized to send Apple events to System Events. (-1743)'
      case "$2" in *true) touch "$SIMULATED_MAC/dark-mode";; *) rm -f "$SIMULATED_MAC/dark-mode";; esac;;
    *) touch "$SIMULATED_MAC/quit-$5";;
  esac`,
};
