# Accepts each build on a disposable Mac.
# Copy this to .github/workflows/, and replace OWNER and the build command.
name: Acceptance on macOS
on: [push, pull_request]

permissions:
  contents: read

jobs:
  apprig:
    runs-on: macos-26
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - run: make app
      # A hosted Mac batches timers, which would make scrolls and typing unsteady.
      - run: sudo sysctl -w kern.timer.coalescing_enabled=0
      - uses: OWNER/apprig/ci@main
        with:
          plan: apprig.yaml
          app: build/Notes.app
          flags: --max-time=30min
