# A Tk window. F2 says "Done", and shows what the argument names.
wm title . Notes
wm geometry . 800x600
pack [label .status -text Ready -width 10] -anchor nw
proc box {} { tk_messageBox -title Notes -icon error -message "Could not save the notes" }
proc plain {} {
  toplevel .other
  wm title .other Notes
  wm geometry .other +900+0
  pack [label .other.text -text "Could not save the notes" -padx 20 -pady 20]
}
proc inside {} { pack [label .error -text "Could not save the notes" -pady 20] }
proc nothing {} {}
bind . <F2> { .status configure -text Done; update; after 0 $argv }
