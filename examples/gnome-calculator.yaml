# GNOME Calculator, a GTK 4 app. On Debian or Ubuntu: apt-get install gnome-calculator
app:
  path: gnome-calculator

scenarios:
  entry:
    warmup: 10
    cycles: 100
    steps:
      - type: ${cycle}+1
        into: { editable: true }
        measure: type
      - press: Escape
        changes: { editable: true }
        measure: clear
      - expect: { editable: true, value: "" }

  about:
    cycles: 3
    steps:
      # The main menu's button lies inside another. In older versions neither has a name of its own.
      - click: { role: button, name: &menu "/^(GtkMenuButton|(Main|Primary) Menu)$/", within: { name: *menu } }
        shows: { role: menuitem, name: About Calculator }
      # In older versions this is a window of its own, and in newer ones a dialog inside the main window.
      - click: { role: menuitem, name: About Calculator }
        shows: &about { role: window, name: /^About/ }
        measure: open
      - expect: { text: Calculator, within: *about }
      - press: Escape
        hides: *about
