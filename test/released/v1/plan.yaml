app:
  path: control
  ready: { window: main }

manual: The icon is the new one.

windows:
  main: { title: Control }
  panel: { has: { role: textfield, name: Quick find } }

scenarios:
  search:
    warmup: 10
    cycles: 50
    steps:
      - { press: Mod+F, shows: &search { role: textfield, name: Search }, measure: open }
      - { press: Escape, hides: *search }
    budgets: { open: { p95: 200ms } }
    memory: true
    profilers: [cpu]
  looks:
    appearance: light
    steps:
      - { screenshot: main, in: main, baseline: true }
      - idle: 100ms
  stuck:
    args: [--stuck-panel=1]
    steps:
      - { press: Mod+K, opens: panel }
      - { press: Escape, closes: panel, timeout: 300ms }
  elsewhere:
    platform: macos
    steps:
      - expect: { window: main }
