"""A lesson's cells, grouped into slides that each stand alone."""

from dataclasses import dataclass, field

from beyond_accuracy.folder import BuildError
from beyond_accuracy.site.lesson_html import Cell, Lesson, first_text


@dataclass
class Slide:
    # The first step shows at once, and each later one on a key press.
    steps: list[list[Cell]] = field(default_factory=lambda: [[]])
    notes: list[Cell] = field(default_factory=list)
    # Empty if the slide's own words open with one.
    heading: str = ""
    again: list[Cell] = field(default_factory=list)
    # In a lecture: when to show it, and what to do.
    timing: str = ""
    cue: str = ""

    @property
    def cells(self) -> list[Cell]:
        return [cell for step in self.steps for cell in step]

    @property
    def right_option(self) -> str:
        """For the speaker, who cannot open an option without showing it to the room."""
        prose = "".join(cell.prose for cell in self.cells)
        return first_text(prose, 'details:has(strong:-soup-contains("Right.")) > summary')


def of(lesson: Lesson) -> list[Slide]:
    deck: list[Slide] = []
    section = lesson.title
    waiting: list[Cell] = []
    for cell in lesson.cells:
        if cell.slide_type == "skip":
            continue
        own = first_text(cell.prose, "h1, h2, h3")
        section = own or section
        if cell.slide_type in ("slide", "subslide") or not deck:
            heading = "" if own else cell.heading or section
            deck.append(Slide(notes=waiting, heading=heading, again=_again(lesson, cell)))
            waiting = []
        if cell.slide_type == "notes":
            (waiting if cell.with_next else deck[-1].notes).append(cell)
        elif cell.slide_type == "fragment":
            deck[-1].steps.append([cell])
        else:
            deck[-1].steps[-1].append(cell)
    # A last note has no slide to wait for.
    if waiting:
        deck[-1].notes += waiting
    return deck


def _again(lesson: Lesson, cell: Cell) -> list[Cell]:
    shown = {each.id: each for each in lesson.cells if each.outputs}
    if lacking := [name for name in cell.again if name not in shown]:
        raise BuildError(
            f"A slide of {lesson.name} repeats the output of the cell {lacking[0]}, which is gone or has none. "
            f'Mend "again" in the metadata of the cell {cell.id}.'
        )
    return [shown[name] for name in cell.again]
