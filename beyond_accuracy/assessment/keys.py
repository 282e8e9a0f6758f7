"""Write an exam, a quiz or a homework, with its seed. A key that may have been used is never lost."""

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from beyond_accuracy import folder
from beyond_accuracy.assessment import key_locations, seeds
from beyond_accuracy.folder import BuildError

MOST_LISTED = 6


@dataclass(frozen=True)
class Layout:
    """Where one piece of work keeps things in its folder."""

    use: str
    record: str
    seed_file: str
    # Files that depend on the seed. If one is there, the work has been written before.
    numbered: Sequence[str]
    # What to do when the folder holds other work.
    how_to_add: str


@dataclass(frozen=True)
class Generated:
    files: dict[str, bytes]
    # Given the name and the content of a file in the folder, whether `files` has all its questions and answers.
    includes: Callable[[str, bytes], bool]
    summary: str


def write(target: Path, given_seed: str | None, layout: Layout, make: Callable[[str], Generated]) -> None:
    """`make` draws the work from a secret."""
    written_before = any(os.path.isfile(target / name) for name in layout.numbered)
    key_locations.check_private(target, written_before)
    folder.check_writable(target)
    seed_file = target / layout.seed_file
    seed, seed_content = _seed(given_seed, seed_file)
    # Work that is there keeps its seed, however weak. Below, any other seed is refused.
    if not written_before and seeds.is_easy_to_guess(seed):
        remedy = f"Remove {seed_file} and leave out --seed" if seed_file.exists() else "Leave out --seed"
        raise BuildError(
            f"Nothing was written. That seed is easy to guess, and whoever guesses it has every answer. {seeds.RULE} "
            f"{remedy}, and a strong one will be made and kept with the keys."
        )
    # The seed comes before the keys, so that the next run can finish an interrupted one.
    extras = key_locations.gitignore_for(target) | ({layout.seed_file: seed_content} if seed_content else {})

    work = make(seeds.secret_for(layout.use, seeds.stretched(seed)))
    key_locations.check_subfolders(target, [*extras, *work.files])
    lost = _lost(target, layout, work)
    if lost and written_before:
        # Some folders were written from a seed that was not stretched, and they keep their numbers.
        unstretched = make(seeds.secret_for(layout.use, seed))
        work, lost = min((work, lost), (unstretched, _lost(target, layout, unstretched)), key=lambda pair: len(pair[1]))
    if lost:
        raise BuildError(_refusal(target, lost, layout, seed_is_known=bool(given_seed) or seed_file.exists()))
    folder.write(target, extras | work.files, layout.record)

    print(work.summary)
    if seed_content:
        print(f"The seed, to keep from students: {seed_file}")
    if ".gitignore" in extras:
        print(f"Your home folder is a git repository. {target / '.gitignore'} keeps this folder out of it.")


def _seed(given: str | None, file: Path) -> tuple[str, bytes]:
    """The seed, and what its file is to hold. A teacher's own seed is not stored: they may use it elsewhere."""
    if not os.path.lexists(file):
        if given:
            return given, b""
        seed = seeds.new()
        return seed, f"{seed}\n".encode()
    content = folder.read(file)
    kept = seeds.tidy(content.decode("utf-8-sig", errors="surrogateescape"))
    if not kept:
        raise BuildError(f"Nothing was written. {file} is empty. Put the seed back in it, or choose another folder.")
    if given and given != kept:
        raise BuildError(
            f"Nothing was written. The seed of this work is in {file}, and --seed gives another. "
            "Leave out --seed, or choose another folder."
        )
    return kept, content


def _lost(target: Path, layout: Layout, work: Generated) -> list[str]:
    """The files in the folder whose questions or answers `work` would change or remove."""
    names = {*folder.read_record(target / layout.record), *work.files, *layout.numbered}
    present = [name for name in sorted(names - {layout.seed_file, ".gitignore"}) if os.path.isfile(target / name)]
    return [name for name in present if not work.includes(name, folder.read(target / name))]


def _refusal(target: Path, lost: list[str], layout: Layout, seed_is_known: bool) -> str:
    lines = [
        f"Nothing was written. This would replace or remove files in {target} that may have been used:",
        *(f"  {name}" for name in lost[:MOST_LISTED]),
    ]
    if len(lost) > MOST_LISTED:
        lines.append(f"  and {len(lost) - MOST_LISTED} more")
    if seed_is_known:
        lines.append("They were made with another seed, other options or another release, or have been edited since.")
    else:
        lines.append("No seed is kept with them. To write the same work again, give the --seed that it was made with.")
    return "\n".join([*lines, layout.how_to_add])
