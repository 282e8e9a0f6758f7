"""A lecture: slides from several lessons, chosen and timed by a plan in plans/."""

import dataclasses
import tomllib
from pathlib import Path

from beyond_accuracy.folder import BuildError
from beyond_accuracy.site import slides
from beyond_accuracy.site.lesson_html import Cell, Lesson, markdown

PLANS = Path(__file__).resolve().parent / "plans"


@dataclasses.dataclass(frozen=True)
class Lecture:
    name: str
    title: str
    summary: str
    minutes: float
    slides: list[slides.Slide]


def every(lessons: list[Lesson]) -> list[Lecture]:
    return [read(path, lessons) for path in sorted(PLANS.glob("*.toml"))]


def read(path: Path, lessons: list[Lesson]) -> Lecture:
    plan = tomllib.loads(path.read_text(encoding="utf-8"))
    known = {
        lesson.name: {slide.cells[0].id: slide for slide in slides.of(lesson) if slide.cells} for lesson in lessons
    }
    opening = Cell("slide", prose=markdown(f"# {plan['title']}\n\n{plan['summary']}"))
    deck = [slides.Slide([[opening]], timing="Before the start", cue=plan["before"])]
    elapsed = 0.0
    for part in plan["part"]:
        for cell, minutes, cue in part["slides"]:
            slide = known.get(part["lesson"], {}).get(cell)
            if slide is None:
                raise BuildError(
                    f"{path} asks for the slide of {part['lesson']} that starts at the cell {cell}, and there is none. "
                    "Take it out of the plan, or give the id of a cell that starts a slide."
                )
            timing = f"{_minutes_and_seconds(elapsed)} to {_minutes_and_seconds(elapsed + minutes)}"
            deck.append(dataclasses.replace(slide, timing=timing, cue=cue))
            elapsed += minutes
    return Lecture(path.stem, plan["title"], plan["summary"], elapsed, deck)


def _minutes_and_seconds(minutes: float) -> str:
    whole_minutes, seconds = divmod(round(minutes * 60), 60)
    return f"{whole_minutes}:{seconds:02}"
