# A release audit of a menu-bar app. Linux has no status items, URLs or Instruments, so there keys stand in.
app:
  path: { linux: build/control, macos: build/Control.app }
  ready: { statusItem: true }

identity:
  manifest: { macos: Contents/Resources/manifest.json, linux: manifest.json }
  commands:
    - run: ["${app.executable}", --version]
      match: /^Control (?<version>\S+) \((?<build>\d+)\)/
  require: [version, build, revision]
  agree: [version, build]
  expect: { channel: stable, configuration: release }
  signature: true

manual:
  - VoiceOver reads the panel's field as "Quick find".
  - A finished task brings a notification banner.

windows:
  main: { title: Control }
  panel: { has: &field { role: textfield, name: Quick find } }
  about: { has: { text: /^Version/ } }
  activity: { title: Activity }
  alert: { title: Crash Reports }

scenarios:
  about:
    cycles: 3
    steps:
      - menu: [Help, About]
        opens: about
      - expect: { text: "Version ${app.version} (${app.build})" }
        in: about
      - expect: { window: about, count: 1, for: 200ms }
      - press: Mod+W
        closes: about

  activity:
    steps:
      - run: [./finish-task.sh, Export notes]
      - expect: { file: finished-task, text: Export notes }
      - url: apprig-control://activity
        opens: activity
        platform: macos
      - press: Mod+L
        opens: activity
        platform: linux
      - expect: { window: activity, text: "Finished: Export notes" }

  crash-reports:
    steps:
      - write:
          - { path: "Crashes/Control-${index}.ips", count: 12, text: "{}" }
          - { path: Crashes/Control-newest.ips, text: "{}" }
        opens: alert
        shows: { text: Control-newest.ips and 12 more }
        measure: alert
      - press: Escape
        in: alert
        closes: alert
      - expect: { window: alert, absent: true, for: 500ms }
      - &open
        repeat: 1
        steps:
          - { statusItem: true, opens: panel, measure: open, platform: macos }
          - { press: Mod+K, opens: panel, measure: open, platform: linux }
      - type: still works
        into: *field

  search:
    warmup: 10
    cycles: 100
    steps:
      - *open
      - expect: { <<: *field, value: "" }
      - type: audit ${cycle}
        into: *field
      - &close
        press: Escape
        closes: panel
    memory: { heapPerCycle: 1KiB }
    profilers:
      - name: signposts
        platform: macos
        intervals:
          - { name: PanelOpen, subsystem: dev.apprig.control }
          - { name: PanelClose, subsystem: dev.apprig.control }
      - { name: hitches, ratio: 5ms/s, platform: macos }
    budgets:
      open.frame: { p95: 200ms }
      PanelOpen: { p95: 200ms }
      PanelClose: { p95: 200ms }

  hidden:
    setup: [*open, *close, { idle: 500ms, measure: settling }]
    steps:
      - idle: 2s
    budgets:
      idle.wakeups: { max: 10/s }
      idle.cpu: { max: 2% }

  looks:
    variants:
      light: { appearance: light }
      dark: { appearance: dark }
    steps:
      - screenshot: main
        in: main
      - audit: main
      - *open
      - screenshot: panel
        in: panel
