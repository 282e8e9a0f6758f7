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
    notes_for_next: list[Cell] = []
    for cell in lesson.cells:
        if cell.slide_type == "skip":
            continue
        own_heading = first_text(cell.prose, "h1, h2, h3")
        section = own_heading or section
        if cell.slide_type in ("slide", "subslide") or not deck:
            heading = "" if own_heading else cell.heading or section
            deck.append(Slide(notes=notes_for_next, heading=heading, again=_again(lesson, cell)))
            notes_for_next = []
        if cell.slide_type == "notes" and cell.with_next:
            notes_for_next.append(cell)
        elif cell.slide_type == "notes":
            deck[-1].notes.append(cell)
        elif cell.slide_type == "fragment":
            deck[-1].steps.append([cell])
        else:
            deck[-1].steps[-1].append(cell)
    # No slide follows these notes, so they go with the last one.
    if notes_for_next:
        deck[-1].notes += notes_for_next
    return deck


def _again(lesson: Lesson, cell: Cell) -> list[Cell]:
    shown = {each.id: each for each in lesson.cells if each.outputs}
    if missing := [name for name in cell.again if name not in shown]:
        raise BuildError(
            f"A slide of {lesson.name} repeats the output of the cell {missing[0]}, which is gone or has none. "
            f'Fix "again" in the metadata of the cell {cell.id}.'
        )
    return [shown[name] for name in cell.again]
