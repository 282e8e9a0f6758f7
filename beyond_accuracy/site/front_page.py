"""What the front page takes from the lessons: its opening, and the parts of the course."""

from dataclasses import dataclass, replace

from bs4 import BeautifulSoup

from beyond_accuracy.site.lesson_html import Cell, Lesson


@dataclass(frozen=True)
class Part:
    title: str
    lessons: list[Lesson]

    @property
    def duration(self) -> str:
        """Rounded to half an hour, or "" unless every lesson gives its minutes."""
        each = [lesson.listing.minutes for lesson in self.lessons]
        if not all(each):
            return ""
        return f"{sum(each)} minutes" if sum(each) < 90 else f"about {round(sum(each) / 30) / 2:g} hours"


def parts(lessons: list[Lesson]) -> list[Part]:
    """In the order of their first lessons. The lessons that name no part form one more."""
    unnamed = "More lessons" if any(lesson.listing.part for lesson in lessons) else "The lessons"
    grouped: dict[str, list[Lesson]] = {}
    for lesson in lessons:
        grouped.setdefault(lesson.listing.part or unnamed, []).append(lesson)
    return [Part(title, members) for title, members in grouped.items()]


def question(lesson: Lesson) -> list[str]:
    """The paragraphs of the lesson's first text cell, as HTML."""
    prose = next((cell.prose for cell in lesson.cells if cell.prose), "")
    return [str(paragraph) for paragraph in BeautifulSoup(prose, "html.parser").find_all("p", recursive=False)]


def picture(lesson: Lesson) -> list[Cell]:
    """The cell with its first picture or explorer, and no other output. The list is empty if there is none."""
    return [replace(cell, outputs=[cell.pictures[0]]) for cell in lesson.cells if cell.pictures][:1]
