# Mousepad, a GTK 3 editor. On Debian or Ubuntu: apt-get install mousepad
app:
  path: mousepad

windows:
  main: { title: /Mousepad$/, has: { role: textarea } }
  about: { title: About Mousepad }

scenarios:
  search:
    warmup: 10
    cycles: 100
    steps:
      # The search box has no name. Its role sets it apart: the document is a textarea.
      - press: Mod+F
        shows: &search { role: textfield }
        measure: open
      - type: note ${cycle}
        into: *search
      - press: Escape
        hides: *search
        measure: close
    budgets:
      open.frame: { p95: 200ms }

  about:
    cycles: 3
    steps:
      - press: Alt+H
      - press: A
        opens: about
        measure: open
      - expect: { text: Mousepad }
        in: about
      - press: Escape
        closes: about
