# FeatherPad, a Qt editor. On Debian or Ubuntu: apt-get install featherpad
app:
  path: featherpad
  args: [--standalone]

windows:
  about: { title: /^About FeatherPad/ }

scenarios:
  search:
    warmup: 10
    cycles: 100
    setup:
      # The bar shows at first. Mod+F focuses it, and hides it once it has the focus.
      - press: Mod+F
        focuses: &search { role: textfield, within: { role: combobox } }
      - press: Mod+F
        hides: *search
    steps:
      - press: Mod+F
        shows: *search
        measure: open
      - type: note ${cycle}
        into: *search
      - press: Mod+F
        hides: *search
        measure: close
    budgets:
      open.frame: { p95: 200ms }

  about:
    cycles: 3
    steps:
      - menu: [Help, About]
        opens: about
        measure: open
      - expect: { text: FeatherPad }
        in: about
      - press: Escape
        closes: about
