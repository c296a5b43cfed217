"""Prints the elements that libatspi reports as showing, as JSON. It shares no code with apprig."""
import json

import gi

gi.require_version('Atspi', '2.0')
from gi.repository import Atspi, GLib

MOST_CHILDREN = 400
found = []


def box_of(element):
    if 'Component' not in element.get_interfaces():
        return None
    box = element.get_extents(Atspi.CoordType.WINDOW)
    return [box.x, box.y, box.width, box.height]


def holds_page(element):
    """What lies around a page of WebKit has no states."""
    if element.get_role_name() not in ('filler', 'scroll pane') or element.get_child_count() == 0:
        return False
    child = element.get_child_at_index(0)
    return child is not None and child.get_attributes().get('toolkit') == 'WebKitGTK'


def visit(element, parent, is_gtk4):
    states = element.get_state_set()
    # GTK 4 gives only its windows the state of showing.
    if not (states.contains(Atspi.StateType.VISIBLE if is_gtk4 else Atspi.StateType.SHOWING) or holds_page(element)):
        return
    ref = f'{element.app.bus_name} {element.path}'
    count = element.get_child_count()
    found.append({'ref': ref, 'parent': parent, 'role': element.get_role_name(), 'name': element.get_name() or '',
                  'box': box_of(element), 'isVisible': states.contains(Atspi.StateType.VISIBLE),
                  'isLong': count > MOST_CHILDREN})
    visit_children(element, ref, is_gtk4, 0 if count > MOST_CHILDREN else count)


def visit_children(element, ref, is_gtk4, count):
    for index in range(count):
        try:
            child = element.get_child_at_index(index)
            if child:
                visit(child, ref, is_gtk4)
        except GLib.Error:
            pass


desktop = Atspi.get_desktop(0)
for app in filter(None, map(desktop.get_child_at_index, range(desktop.get_child_count()))):
    visit_children(app, None, app.get_toolkit_name() == 'GTK' and app.get_toolkit_version().startswith('4'),
                   app.get_child_count())
print(json.dumps(found))
