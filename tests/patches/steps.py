"""Records one step of a lesson that is built up in steps."""

from reference.course import COURSE
from support.measure import envelope, part
from visit import Visit


def step(name, number, seconds=2, pull=0):
    """What is heard once it has faded in. `pull` first drags the lesson's last slider by so many pixels."""
    visit = Visit(COURSE.with_name(f"{name}.pd")).step(number)
    if pull:
        visit.drag(visit.widgets("slider")[-1], pull)
    heard = visit.listen().record(seconds + 0.1)
    assert heard.console == []
    return part(heard.mid, 0.1)


def unrest(sound, seconds):
    """How much the level varies between windows of this length, against its mean."""
    levels = envelope(sound, seconds)
    return levels.std() / levels.mean()
