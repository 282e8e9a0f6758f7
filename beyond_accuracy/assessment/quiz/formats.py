"""A quiz as the file that each platform imports. The templates say what each importer expects."""

from base64 import b64encode
from decimal import Decimal

from beyond_accuracy.assessment.markup import text_html
from beyond_accuracy.assessment.question import Question, written
from beyond_accuracy.assessment.quiz.pools import Quiz
from beyond_accuracy.site.archive import zipped
from beyond_accuracy.templating import templates_beside


def moodle_xml(quiz: Quiz) -> bytes:
    return _filled("moodle_questions.xml", quiz=quiz)


def qti_zip(quiz: Quiz) -> bytes:
    """Laid out as Canvas exports a quiz. It finds the settings only in a folder named for the quiz's identifier."""
    ident = f"quiz_{quiz.fingerprint}"
    questions, settings = f"{ident}/{ident}.xml", f"{ident}/assessment_meta.xml"
    pictures = {
        f"web_resources/{name}": png
        for pool in quiz.pools
        for variant in pool.variants
        for name, png in variant.pictures.items()
    }
    manifest = _filled("qti_manifest.xml", ident=ident, questions=questions, settings=settings, pictures=pictures)
    return zipped(
        {
            "imsmanifest.xml": manifest,
            questions: _filled("qti_questions.xml", quiz=quiz, ident=ident),
            settings: _filled("qti_settings.xml", quiz=quiz, ident=ident),
            **pictures,
        }
    )


def includes(quiz: Quiz, file: bytes) -> bool:
    """Whether a file for either platform holds this quiz, or its first few variants of each question."""
    counts = range(len(quiz.pools[0].variants), 0, -1)
    # Moodle's file has the title, and a ZIP file has the names of its contents uncompressed.
    return any(
        f"{earlier.title}/".encode() in file or f"quiz_{earlier.fingerprint}/".encode() in file
        for earlier in map(quiz.first, counts)
    )


def _bounds(question: Question) -> tuple[Decimal, Decimal]:
    """In decimals, since Canvas works the margin out from these, and shows it."""
    key, margin = Decimal(written(question.answer)), Decimal(str(question.tolerance))
    return key - margin, key + margin


def _filled(template: str, **values: object) -> bytes:
    templates = templates_beside(__file__)
    templates.filters |= {
        "html": text_html,
        "written": written,
        "bounds": _bounds,
        "base64": lambda content: b64encode(content).decode(),
    }
    return templates.get_template(template).render(values).encode()
