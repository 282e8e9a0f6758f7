"""A short run of the web edition in Firefox. Playwright drives only its own build of Firefox, so this uses Selenium."""

import shutil

import pytest
from selenium.webdriver import ActionChains, Firefox, FirefoxOptions, FirefoxService, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.expected_conditions import staleness_of, text_to_be_present_in_element
from selenium.webdriver.support.wait import WebDriverWait

from site_support import INDENTED, INDENTS, drawn_indents, program


@pytest.fixture(scope="module")
def firefox():
    options = FirefoxOptions()
    options.add_argument("--headless")
    # Given both paths, Selenium downloads nothing and sends no statistics.
    options.binary_location = shutil.which("firefox-esr") or program(
        "firefox", "On Debian: apt-get install firefox-esr"
    )
    service = FirefoxService(program("geckodriver", "conda-forge has it."))
    with Firefox(options, service) as running:
        running.implicitly_wait(60)
        running.set_window_size(1280, 900)
        yield running


def find(within, selector):
    return within.find_element(By.CSS_SELECTOR, selector)


def press(within, words):
    within.find_element(By.XPATH, f'.//button[starts-with(., "{words}")]').send_keys(Keys.ENTER)


def test_an_explorer_moves(firefox, served):
    firefox.get(f"{served}05_thresholds.html")
    explorer = find(firefox, ".ba-explorer")
    before, handle = explorer.text, find(explorer, "[role=slider]")
    firefox.execute_script("arguments[0].scrollIntoView({block: 'center'})", handle)
    ActionChains(firefox).drag_and_drop_by_offset(handle, 90, 0).perform()
    assert explorer.text != before
    press(explorer, "Reset")
    assert explorer.text == before


def test_a_right_and_a_wrong_answer_get_their_verdicts(firefox, served):
    firefox.get(f"{served}01_confusion_matrix.html")
    exercise = find(firefox, '[data-exercise$="/my_counts"]')
    box, verdict = find(exercise, "textarea"), find(exercise, ".verdict")
    for answer, heading in ("my_counts = 5, 2, 1, 4", "✓ Right."), ("my_counts = 5, 1, 2, 4", "✗ Not yet."):
        box.clear()
        box.send_keys(answer)
        assert verdict.text == ""
        press(exercise, "Check")
        find(exercise, ".check[aria-disabled=false]")
        assert verdict.text.startswith(heading)


def test_each_line_is_drawn_with_the_indent_that_was_typed(firefox, served):
    firefox.get(f"{served}01_confusion_matrix.html")
    box = find(firefox, '[data-exercise$="/my_accuracy"] textarea')
    fill = "const [box, text] = arguments; box.value = text; box.dispatchEvent(new Event('input'))"
    firefox.execute_script(fill, box, INDENTED)
    assert drawn_indents(box.screenshot_as_png) == INDENTS


def test_search_finds_a_term(firefox, served):
    firefox.get(f"{served}search.html")
    find(firefox, "#query").send_keys("Type I error")
    assert find(firefox, "#results a").get_attribute("href").endswith("glossary.html#False-positive")


def test_the_final_test_marks_a_question_and_keeps_its_place(firefox, served):
    firefox.get(f"{served}17_test_yourself.html")
    press(firefox, "Lessons 1 to 5")
    field = find(firefox, ".ba-test input")
    field.send_keys(Keys.SPACE if field.get_attribute("type") == "radio" else "1")
    press(firefox, "Check")
    assert find(firefox, ".ba-test .verdict").text.startswith(("✓ Right.", "✗ Not yet."))
    press(firefox, "Next question")
    firefox.switch_to.new_window("tab")
    firefox.get(f"{served}17_test_yourself.html")
    assert find(firefox, ".ba-test .title").text == "Question 2 of 10"


def test_the_speaker_window_comes_back_after_a_reload(firefox, served):
    firefox.get(f"{served}lectures/one_lecture.html#/slide-3")
    projector, windows = firefox.current_window_handle, set(firefox.window_handles)
    cue = find(firefox, ".reveal.ready #slide-3 .cue strong").get_attribute("textContent")
    ActionChains(firefox).send_keys("s").perform()
    (speaker,) = WebDriverWait(firefox, 60).until(lambda _: set(firefox.window_handles) - windows)
    firefox.switch_to.window(speaker)
    notes_shown = text_to_be_present_in_element((By.CSS_SELECTOR, ".speaker-controls-notes .cue"), cue)
    WebDriverWait(firefox, 60).until(notes_shown)
    page = find(firefox, "body")
    firefox.execute_script("location.reload()")
    WebDriverWait(firefox, 60).until(staleness_of(page))
    WebDriverWait(firefox, 60).until(notes_shown)
    firefox.switch_to.frame(find(firefox, "#current-slide iframe"))
    assert find(firefox, ".reveal.ready section.present").get_attribute("id") == "slide-3"
    firefox.switch_to.window(projector)
