"""The web edition and the slides, built once and opened in Chromium from the disk, as a lecturer would."""

import json
import os
import re
import shutil
import subprocess
import sys
from contextlib import contextmanager
from itertools import pairwise
from urllib.parse import unquote, urlsplit

import nbformat
import pytest
from bs4 import BeautifulSoup

import build_site
from beyond_accuracy.lessons import lessons
from beyond_accuracy.site import BuildError, cells, folder, libraries, pages
from beyond_accuracy.site.build import build
from explorer_support import LAYOUT_FAULTS, PAINTED, move_everything
from support import AXE_FAULTS

LESSONS = {path.stem: path for path in lessons()}
PAGES = ["index", "cheat_sheet", "data", *LESSONS]
PHONE, SCREEN = {"width": 375, "height": 740}, {"width": 1280, "height": 720}

READY = """async () => {
    await window.MathJax?.startup.promise;
    if (window.Reveal && !Reveal.isReady()) await new Promise(done => Reveal.on('ready', done));
    document.querySelectorAll('details').forEach(option => option.open = true);
}"""
# Measures the text itself as well as its boxes, so that clipping hides nothing.
SLIDE_FAULTS = """() => Reveal.getSlides().flatMap((slide, index) => {
    Reveal.slide(index, 0, 99);
    const faults = new Set();
    const floor = slide.querySelector(':scope > footer').getBoundingClientRect().top;
    let over = 0;
    const measure = box => {
        if (box.width) over = Math.max(over, -box.top, -box.left, box.right - innerWidth, box.bottom - floor);
    };
    const apart = 'mjx-container *, style, svg *, .ba-explorer *';
    const shown = slide.querySelectorAll(`:scope > .cell, :scope > .cell *:not(${apart})`);
    for (const element of shown) {
        const style = getComputedStyle(element);
        measure(element.getBoundingClientRect());
        if (style.visibility !== 'visible') faults.add('hidden content');
        if (style.overflow !== 'visible' && !element.matches('img, svg')) faults.add('clipped content');
        element.querySelectorAll(':scope > svg').forEach(svg => measure(svg.getBoundingClientRect()));
        for (const node of element.childNodes) {
            if (node.nodeType !== Node.TEXT_NODE || !node.data.trim()) continue;
            const range = new Range();
            range.selectNode(node);
            measure(range.getBoundingClientRect());
            const least = element.closest('pre, code, figcaption') ? 18 : 26;
            if (parseFloat(style.fontSize) * Reveal.getScale() < least) faults.add('small type');
        }
    }
    for (const picture of slide.querySelectorAll('.frame img')) {
        if (picture.clientHeight < picture.getAttribute('height') - 1) faults.add('small picture');
    }
    if (!shown.length) faults.add('empty');
    if (over > 0.5) faults.add(`overflows by ${Math.ceil(over)} px`);
    const words = slide.innerText.trim().replace(/\\s+/g, ' ').slice(0, 60);
    return [...faults].map(fault => `slide ${index + 1} (${words}): ${fault}`);
})"""
SIDEWAYS = "document.documentElement.scrollWidth - document.documentElement.clientWidth"


@pytest.fixture(scope="module")
def site(npm, tmp_path_factory):
    target = tmp_path_factory.mktemp("site") / "a folder"
    build(target, offline=True)
    return target


@pytest.fixture(scope="module")
def default_site(tmp_path_factory):
    target = tmp_path_factory.mktemp("default")
    result = command(target, path=tmp_path_factory.mktemp("empty"))
    assert result.returncode == 0, result.stderr
    return target


def command(*arguments, path):
    environment = os.environ | {"PATH": str(path)}
    return subprocess.run(
        [sys.executable, build_site.__file__, *arguments], env=environment, capture_output=True, text=True
    )


@contextmanager
def watched(browser, viewport):
    """A page that cannot reach the network, with what it asked of it and the errors that it met."""
    outside, errors = [], []

    def block(route):
        outside.append(route.request.url)
        route.abort()

    with browser.new_context(viewport=viewport, offline=True) as context:
        context.set_default_timeout(20_000)
        context.route(re.compile("^https?:"), block)
        context.on("requestfailed", lambda request: errors.append(request.url))
        context.on("weberror", lambda error: errors.append(str(error.error)))
        yield context.new_page(), outside, errors


@contextmanager
def opened(browser, file, viewport):
    with watched(browser, viewport) as (page, outside, errors):
        page.goto(file.as_uri())
        page.evaluate(READY)
        yield page
    assert (outside, errors) == ([], [])


def saved_cells(name, leave_out=()):
    found = nbformat.read(LESSONS[name], as_version=4).cells
    return [cell for cell in found if cell.metadata.get("slideshow", {}).get("slide_type") not in leave_out]


def assert_shows(page, saved):
    """Every picture and formula of the saved cells is there."""
    outputs = [output for cell in saved for output in cell.get("outputs", []) if "image/png" in output.get("data", {})]
    alts = [output.metadata["image/png"]["alt"] for output in outputs]
    stills = [alt for alt in alts if not alt.startswith("Explorer:")]
    assert page.locator(".cell > figure img").evaluate_all("all => all.map(picture => picture.alt)") == stills
    assert page.evaluate("[...document.images].every(picture => picture.naturalWidth && picture.alt.trim())")
    assert page.locator(".cell > figure > .ba-explorer").count() == len(alts) - len(stills)
    assert page.locator(".picture-in-words").count() == 0
    assert page.locator(".output", has_text="Not tried yet").count() == 0

    prose = re.sub(r"`.*?`|\\\$", "", "\n".join(cell.source for cell in saved if cell.cell_type == "markdown"))
    formulas = re.findall(r"\$\$.+?\$\$|\$.+?\$", prose, re.DOTALL)
    assert page.locator(".prose mjx-container > svg").count() == len(formulas)


def assert_typeset(page):
    assert page.locator(".maths:not(:has(svg))").count() == 0
    # MathJax draws a command that it does not know in red, and carries on.
    assert page.locator(".maths :is([data-mml-node=merror], [fill=red])").count() == 0


def soup_of(file):
    return BeautifulSoup(file.read_text(encoding="utf-8"), "html.parser")


@pytest.mark.parametrize("name", PAGES)
def test_a_page_reads_on_a_phone(browser, site, axe, name):
    with opened(browser, site / f"{name}.html", PHONE) as page:
        assert page.evaluate(SIDEWAYS) == 0
        assert_typeset(page)
        if name in LESSONS:
            assert_shows(page, saved_cells(name))
        page.evaluate(axe)
        assert page.evaluate(AXE_FAULTS) == []
        page.set_viewport_size(SCREEN)
        assert page.evaluate(SIDEWAYS) == 0
        assert page.evaluate("[...document.images].every(picture => picture.width <= picture.naturalWidth)")


@pytest.mark.parametrize("name", LESSONS)
def test_every_slide_fits_in_type_for_a_room(browser, site, name):
    with opened(browser, site / "slides" / f"{name}.html", SCREEN) as page:
        saved = saved_cells(name, leave_out=["skip"])
        kinds = [cell.metadata.get("slideshow", {}).get("slide_type") for cell in saved]
        assert page.evaluate("Reveal.getTotalSlides()") == kinds.count("slide") + kinds.count("subslide")
        assert page.locator(".notes > .cell").count() == kinds.count("notes")
        assert page.locator("section > .drawing .highlight").count() == 0
        assert_shows(page, saved)
        assert_typeset(page)
        faults = page.evaluate(SLIDE_FAULTS)
        assert not faults, "\n".join(faults)


@pytest.mark.parametrize("name", list(LESSONS)[1:12])
def test_an_explorer_moves_on_its_page_and_on_its_slide_and_keeps_its_keys_to_itself(browser, site, name):
    with opened(browser, site / f"{name}.html", PHONE) as page:
        move_everything(page.locator(".ba-explorer").first)
        assert page.locator(".ba-explorer").first.evaluate(LAYOUT_FAULTS, 12) == []
    with opened(browser, site / "slides" / f"{name}.html", {"width": 1920, "height": 1080}) as page:
        index = page.evaluate("Reveal.getSlides().findIndex(slide => slide.querySelector('.ba-explorer'))")
        page.evaluate(f"Reveal.slide({index})")
        page.evaluate(PAINTED)
        root = page.locator(".present .ba-explorer")
        assert root.evaluate(LAYOUT_FAULTS, 26) == []
        move_everything(root)
        assert page.evaluate("Reveal.getIndices().h") == index
        for control, key in [(root.get_by_role("slider"), " "), (root.get_by_role("textbox"), "PageDown")]:
            control.first.press(key)
            assert page.evaluate("Reveal.getIndices().h") == index + 1
            page.evaluate(f"Reveal.slide({index})")


def test_with_no_javascript_an_explorer_is_its_still_picture(browser, site):
    with browser.new_context(java_script_enabled=False) as context:
        page = context.new_page()
        page.goto((site / "04_f1_score.html").as_uri())
        assert page.get_by_role("img", name="Explorer: one model").is_visible()


def test_axe_finds_nothing_serious_on_any_kind_of_slide(browser, site, axe):
    # Axe sees only the slide on show, so one of each kind stands for the rest.
    with opened(browser, site / "slides" / "05_thresholds.html", SCREEN) as page:
        page.evaluate(axe)
        for kind in ("h1", "details", ".highlight", "table", ".ba-explorer", "a"):
            index = page.evaluate(f"Reveal.getSlides().findIndex(s => s.querySelector(':scope > .cell {kind}'))")
            assert index >= 0, kind
            page.evaluate(f"Reveal.slide({index}, 0, 99)")
            assert page.evaluate(AXE_FAULTS) == []


def test_notes_reach_the_speaker_and_not_the_room(browser, site):
    with opened(browser, site / "slides" / f"{next(iter(LESSONS))}.html", SCREEN) as page:
        page.evaluate("Reveal.slide(Reveal.getSlides().findIndex(slide => slide.querySelector('.notes')))")
        note = page.locator(".present .notes p").first
        assert not note.is_visible()
        with page.expect_popup() as popup:
            page.keyboard.press("s")
        popup.value.locator(".speaker-controls-notes", has_text=note.text_content()).wait_for()
        popup.value.wait_for_load_state()


def test_space_opens_an_option_or_turns_the_page_but_never_both(browser, site):
    with opened(browser, site / "slides" / "05_thresholds.html", SCREEN) as page:
        index = page.evaluate("Reveal.getSlides().findIndex(slide => slide.querySelector('details'))")
        page.evaluate(f"Reveal.slide({index})")
        option = page.locator(".present summary").first
        option.press(" ")
        assert page.locator(".present details:not([open])").count() == 1
        assert page.evaluate("Reveal.getIndices().h") == index
        option.click()
        page.keyboard.press(" ")
        assert page.evaluate("Reveal.getIndices().h") == index + 1


def test_the_checks_notice_faults(browser, site, axe):
    name = next(iter(LESSONS))
    with opened(browser, site / "slides" / f"{name}.html", SCREEN) as page:
        for style, fault in [
            ("height: 800px", "overflows"),
            ("white-space: nowrap; letter-spacing: 1em", "overflows"),
            ("font-size: 25px", "small type"),
            ("overflow: hidden", "clipped"),
        ]:
            page.locator(".cell").first.evaluate("(cell, style) => cell.style = style", style)
            assert any(found.startswith("slide 1 ") and fault in found for found in page.evaluate(SLIDE_FAULTS))
    with opened(browser, site / "index.html", PHONE) as page:
        page.evaluate(axe)
        page.locator("h1").evaluate("heading => heading.style = 'color: #ddd; width: 500px'")
        assert page.evaluate(SIDEWAYS) > 0
        assert any("color-contrast" in fault for fault in page.evaluate(AXE_FAULTS))


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_the_cheat_sheet_prints_on_one_page(browser, site, paper):
    with opened(browser, site / "cheat_sheet.html", SCREEN) as page:
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 1


def test_no_link_or_anchor_is_broken(default_site):
    documents = {file.resolve(): soup_of(file) for file in default_site.rglob("*.html")}
    broken = []
    for file, soup in documents.items():
        for tag in soup.select("[href], [src]"):
            address = urlsplit(tag.get("href", tag.get("src")))
            if address.scheme:
                continue
            target = (file.parent / unquote(address.path)).resolve() if address.path else file
            if not target.is_file() or (address.fragment and not documents[target].find(id=unquote(address.fragment))):
                broken.append(f"{file.name}: {address.geturl()}")
    assert broken == []


def test_the_index_leads_everywhere_and_lessons_to_their_neighbours(default_site):
    def links(name):
        return {link["href"] for link in soup_of(default_site / f"{name}.html").select("a")}

    assert links("index") >= {f"{name}.html" for name in PAGES} | {f"slides/{name}.html" for name in LESSONS}
    for earlier, later in pairwise(LESSONS):
        assert f"{later}.html" in links(earlier)
        assert f"{earlier}.html" in links(later)


def test_the_default_build_needs_no_npm_and_names_the_files_that_offline_copies(default_site):
    tags = [tag for file in default_site.rglob("*.html") for tag in soup_of(file).select("script[src], link")]
    remote = {address for tag in tags if (address := tag.get("src", tag.get("href"))).startswith("http")}
    assert not (default_site / "lib").exists()
    assert remote == {
        f"{libraries.CDN}{name}@{version}/{path}"
        for name, version in libraries.VERSIONS.items()
        for path in libraries.FILES[name]
        if path != "LICENSE"
    }


def test_a_default_deck_with_no_network_says_what_to_do(browser, default_site):
    with watched(browser, SCREEN) as (page, outside, _):
        page.goto((default_site / "slides" / f"{next(iter(LESSONS))}.html").as_uri())
        assert outside
        assert page.get_by_text("--offline").is_visible()


def test_offline_without_npm_says_so_and_writes_nothing(tmp_path):
    result = command(tmp_path / "site", "--offline", path=tmp_path)
    assert result.returncode == 1
    assert result.stderr.startswith("--offline needs npm")
    assert list(tmp_path.iterdir()) == []


def test_a_failure_of_npm_is_passed_on(monkeypatch):
    monkeypatch.setattr(shutil, "which", lambda name: name)
    monkeypatch.setattr(subprocess, "run", lambda line, **_: subprocess.CompletedProcess(line, 1, "", "no route"))
    with pytest.raises(BuildError, match=r"(?s)could not fetch reveal\.js.*no route"):
        libraries.offline_files()


@pytest.mark.parametrize("name", ["file", "file/site"])
def test_a_folder_that_cannot_be_written_is_named(tmp_path, name):
    # A file in the way stops root too, which permissions would not.
    (tmp_path / "file").write_text("mine")
    with pytest.raises(BuildError, match=re.escape(f"Cannot write to {tmp_path / name}")):
        build(tmp_path / name)


def contents(target):
    return {file.name: file.read_bytes() for file in target.iterdir() if file.name != folder.RECORD}


def test_a_second_build_replaces_and_removes_only_its_own_files(tmp_path):
    (tmp_path / "mine").write_bytes(b"mine")
    folder.write(tmp_path, {"changed": b"1", "dropped": b"1", "edited": b"1"})
    (tmp_path / "edited").write_bytes(b"mine")
    folder.write(tmp_path, {"changed": b"2"})
    assert contents(tmp_path) == {"mine": b"mine", "edited": b"mine", "changed": b"2"}


@pytest.mark.parametrize("built_before", [False, True])
def test_a_file_in_the_way_stops_the_build_before_it_writes(tmp_path, built_before):
    if built_before:
        folder.write(tmp_path, {"index.html": b"1"})
    (tmp_path / "index.html").write_bytes(b"mine")
    with pytest.raises(BuildError, match=r"index\.html"):
        folder.write(tmp_path, {"first.html": b"2", "index.html": b"2"})
    assert contents(tmp_path) == {"index.html": b"mine"}


def test_an_interrupted_build_is_finished_by_the_next(tmp_path):
    folder.write(tmp_path, {"a": b"1", "b": b"1"})
    (tmp_path / "blocked").touch()
    with pytest.raises(BuildError, match="Cannot write"):
        folder.write(tmp_path, {"a": b"2", "blocked/c": b"2", "b": b"2"})
    folder.write(tmp_path, {"a": b"3", "b": b"3"})
    assert contents(tmp_path) == {"a": b"3", "b": b"3", "blocked": b""}


def test_a_damaged_record_is_refused(tmp_path):
    (tmp_path / folder.RECORD).write_text(json.dumps(["a"]))
    with pytest.raises(BuildError, match="damaged"):
        folder.write(tmp_path, {"a": b"1"})


def test_cells_are_grouped_by_their_slide_type():
    kinds = ["-", "notes", "fragment", "skip", "-", "slide", "subslide"]
    first, note, fragment, _, joined, second, third = made = [cells.Cell(kind, str(n)) for n, kind in enumerate(kinds)]
    assert cells.slides(made) == [
        cells.Slide([[first], [fragment, joined]], [note]),
        cells.Slide([[second]]),
        cells.Slide([[third]]),
    ]


def test_links_follow_a_lesson_into_its_deck(tmp_path):
    text = "[a](01_a.ipynb#Try-it) [b](../docs/cheat_sheet.md) [the guide](../docs/guide.md) costs \\$5 or \\$6"
    path = tmp_path / "99_new.ipynb"
    nbformat.write(nbformat.v4.new_notebook(cells=[nbformat.v4.new_markdown_cell(text)]), path)
    prose = BeautifulSoup(pages.render([path], offline=True)["slides/99_new.html"], "html.parser").select_one(".prose")
    assert [link["href"] for link in prose.select("a")] == ["../01_a.html#Try-it", "../cheat_sheet.html"]
    assert prose.get_text().strip() == "a b the guide (docs/guide.md) costs $5 or $6"
