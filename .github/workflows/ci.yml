name: CI
on: [push, pull_request]

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: macos-15, node: 20 }
          - { os: macos-26, node: 24 }
          - { os: ubuntu-24.04, node: 22 }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v6
        with:
          node-version: ${{ matrix.node }}
      - if: runner.os == 'Linux'
        run: sudo sysctl kernel.perf_event_paranoid=2
      - name: Punctual timers, and no dialog after a crash
        if: runner.os == 'macOS'
        run: |
          sudo sysctl -w kern.timer.coalescing_enabled=0
          defaults write com.apple.CrashReporter DialogType -string none
      - if: runner.os == 'macOS'
        run: npm run demo -- --out selftest/demo
      - if: ${{ !cancelled() }}
        run: npm test
      - if: runner.os == 'Linux'
        run: npm run test:slow
      - if: runner.os == 'Linux'
        run: node bench/run.js frame-accuracy leak-accuracy
      - run: npm run lint
      - if: runner.os == 'Linux'
        run: node ci/check-package.js --whole
      - run: npm audit --omit=dev --audit-level=high
      - name: Self-test
        if: ${{ !cancelled() }}
        run: >-
          npx apprig selftest --out selftest/required --bundle selftest/required.json
          --only input --only windows --only health --only timing --only frames
          --only capture --only audit --only heap --only processes --only cpu --only crashes --only beliefs
      - name: Self-test of what hosted Macs may be unable to record
        if: ${{ !cancelled() && runner.os == 'macOS' }}
        continue-on-error: true
        run: >-
          npx apprig selftest --out selftest/instruments --bundle selftest/instruments.json
          --only signposts --only hitches --only hangs --only swiftui --only allocations
      - name: Replay the bundle
        if: ${{ !cancelled() && runner.os == 'macOS' }}
        run: node ci/replay-bundle.js selftest/required.json
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v6
        with:
          name: selftest-${{ matrix.os }}
          path: |
            selftest
            !selftest/*/private
      - name: The action, on the demo
        if: ${{ !cancelled() }}
        uses: ./ci
        with:
          plan: examples/control/plan.yaml
          artifact: demo-${{ matrix.os }}
