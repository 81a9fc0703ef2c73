"""Faults in the layout of a patch: what is covered, crossed or out of sight."""

from itertools import combinations

from reference.canvas import abstraction

PORT_WIDTH = 7
SCREEN_WIDTH, SCREEN_HEIGHT = 1280, 720
TITLE_AND_MENU_HEIGHT = 50


def _port_count(box, side):
    """How many inlets or outlets a box has, where that can be more than its cords show."""
    inner = box.inner or abstraction(box.name)
    if inner:
        return len(inner.find(side) + inner.find(side + "~"))
    if side == "outlet":
        return len(box.words) if box.name in ("route", "sel") else 0
    return 3 if box.name in ("bp~", "vcf~", "clip", "clip~", "line", "vline~") else 0


def cord_ends(canvas, cord):
    ends = []
    for side, at in (("outlet", 0), ("inlet", 2)):
        box = canvas.boxes[cord[at]]
        left, top, right, bottom = box.edges
        used = [other[at + 1] + 1 for other in canvas.cords if other[at] == cord[at]]
        gaps = max(_port_count(box, side), *used, 2) - 1
        x = left + (right - left - PORT_WIDTH) * cord[at + 1] / gaps + PORT_WIDTH // 2
        ends.append((x, bottom if side == "outlet" else top))
    return ends


def _crosses(start, end, edges):
    """Whether a line passes through a rectangle, and does not merely graze it."""
    enters, leaves = 0, 1
    for axis in (0, 1):
        low, high, step = edges[axis] + 2, edges[axis + 2] - 2, end[axis] - start[axis]
        if low >= high or (step == 0 and not low < start[axis] < high):
            return False
        if step != 0:
            near, far = sorted(((low - start[axis]) / step, (high - start[axis]) / step))
            enters, leaves = max(enters, near), min(leaves, far)
    return enters < leaves


def _is_backdrop(box, other):
    outer, inner = box.edges, other.edges
    if other.text == "graph" and box.size[1] == 1:  # a grid line
        outer, inner = inner, outer
    return box.name == "cnv" and all(outer[i] <= inner[i] and inner[i + 2] <= outer[i + 2] for i in (0, 1))


def overlaps(canvas):
    placed = [(box, box.edges) for box in canvas.boxes]
    return [(one.text, other.text) for (one, a), (other, b) in combinations(placed, 2)
            if all(a[i] < b[i + 2] and b[i] < a[i + 2] for i in (0, 1)) and not _is_backdrop(one, other)]


def crossings(canvas):
    """Each cord that runs across a box or a comment, as its source, its sink and what it crosses."""
    placed = [(box, box.edges) for box in canvas.boxes]
    lines = [(canvas.boxes[cord[0]], canvas.boxes[cord[2]], cord_ends(canvas, cord)) for cord in canvas.cords]
    return [(source.text, sink.text, box.text) for source, sink, ends in lines for box, edges in placed
            if _crosses(*ends, edges) and not (_is_backdrop(box, source) or _is_backdrop(box, sink))]


def _separates(line, points):
    (x, y), (far_x, far_y) = line
    one, other = ((far_x - x) * (point[1] - y) - (far_y - y) * (point[0] - x) for point in points)
    return one * other < 0


def tangles(canvas):
    """Each pair of cords that cross, as their sources."""
    lines = [(canvas.boxes[cord[0]].text, cord_ends(canvas, cord)) for cord in canvas.cords]
    return [(one, other) for (one, a), (other, b) in combinations(lines, 2)
            if _separates(a, b) and _separates(b, a)]


def outside(canvas):
    """The boxes that one would have to scroll to."""
    width, height = canvas.window[2:]
    return [box.text for box in canvas.boxes
            if min(box.x, box.y) < 0 or box.edges[2] > width or box.edges[3] > height]


def faults(patch):
    """What is off the screen, out of sight, covered or crossed in any of a patch's windows."""
    found = []
    for canvas in patch.walk():
        x, y, width, height = canvas.window
        if x + width > SCREEN_WIDTH or y + height + TITLE_AND_MENU_HEIGHT > SCREEN_HEIGHT:
            found.append((canvas.name, "is too large", canvas.window))
        found += [(canvas.name, check.__name__, fault) for check in (outside, overlaps, crossings)
                  for fault in check(canvas)]
    return found
