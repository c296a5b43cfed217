# The demo. Add a flag to app.args, such as --slow-open=300 or --crash, to see a fault caught.
app:
  path: { linux: build/control, macos: build/Control.app }
  args: []
  ready: { window: main }

windows:
  main: { title: Control }
  panel: { has: { role: textfield, name: Quick find } }
  about: { has: { text: /^Version/ } }

scenarios:
  search:
    warmup: 10
    cycles: 100
    steps:
      - press: Mod+F
        shows: &search { role: textfield, name: Search }
        measure: open
      - type: audit ${cycle}
        into: *search
        measure: type
      - press: Escape
        hides: *search
        measure: close
    budgets:
      open.frame: { p95: 200ms }
    memory: true

  panel:
    warmup: 10
    cycles: 100
    steps:
      - press: Mod+K
        opens: panel
        measure: open
      - type: café ${cycle}
        into: { role: textfield }
        in: panel
      - press: Escape
        closes: panel
        measure: close
    budgets:
      open.frame: { p95: 200ms }

  about:
    cycles: 3
    steps:
      - menu: [Help, About]
        opens: about
        measure: open
      - expect: { text: Version 1.10 }
        in: about
      - press: Mod+W
        closes: about
