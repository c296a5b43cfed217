wm title . Form
set counts "Counts: "
pack [label .wide -text Widespread -font {sans 14}] -padx 40 -pady 20
bind .wide <Button-1> {append counts 1; wm title . $counts}
bind .wide <Double-Button-1> {append counts 2; wm title . $counts}
