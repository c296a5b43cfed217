# A Swing form. On Debian or Ubuntu: apt-get install default-jdk libatk-wrapper-java-jni
app:
  path: java
  # The quick compiler leaves more of a small host to the app. Java takes its home from the account, not from HOME.
  args: [-XX:TieredStopAtLevel=1, "${plan.dir}/toolkits/Form.java"]
  ready: { window: main }

windows:
  main: { title: Form }
  about: { title: About }

scenarios:
  form:
    steps:
      # Swing answers slowly, so each of these steps gets more time.
      - repeat: 1
        timeout: 20s
        steps:
          - { menu: Help > About, opens: about }
          - { press: Escape, closes: about }
          - { type: Audit, into: { role: textfield, name: Title } }
          - expect: { role: button, name: Publish, enabled: false }
          - check: { role: checkbox, name: Sync }
          - { click: { role: button, name: Publish }, shows: { text: Published } }
          # A combo box goes by its choice, whatever its name.
          - choose: { option: Large, from: { role: combobox } }
          - { rightClick: { role: button, name: Report }, shows: &archive { role: menuitem, name: Archive } }
          - { click: *archive, shows: { text: Archived } }
          - scroll: { on: { role: list, name: Rows }, to: &row { role: listitem, name: Row 20 } }
          - { click: *row, shows: { role: listitem, name: Row 20, selected: true } }
          - { click: { role: button, name: Far }, shows: { role: button, name: Reached } }
          - { closeWindow: main, exits: true }
