"""Where a lesson's words would be wrong in another edition, a cell's metadata says what to put in their place."""

import nbformat

from beyond_accuracy.folder import BuildError


def source_for(edition: str, cell: nbformat.NotebookNode, lesson: str) -> str:
    source = cell.source
    for words, instead in cell.metadata.get(edition, {}).items():
        if words not in source:
            raise BuildError(
                f'The cell {cell.id} of {lesson} no longer says "{words}", which "{edition}" in its metadata '
                "would replace. Make the two agree."
            )
        source = source.replace(words, instead)
    return source
