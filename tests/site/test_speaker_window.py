"""The speaker's window and the projector, kept in step."""

import pytest
from playwright.sync_api import expect

from site_support import READY, opened

expect.set_options(timeout=30_000)

ON_SHOW = "document.querySelector('section.present').id"


@pytest.fixture(params=["file", "http"])
def top(request, site, served):
    return served if request.param == "http" else f"{site.as_uri()}/"


def speaker_window(page):
    with page.expect_popup() as popup:
        page.keyboard.press("s")
    window = popup.value
    preview = window.frame_locator("#current-slide iframe")
    preview.locator(".reveal.ready").wait_for()
    return window, preview


def go_to(page, selector):
    page.evaluate(f"Reveal.slide(Reveal.getSlides().findIndex(slide => slide.querySelector('{selector}')))")
    return page.evaluate(ON_SHOW)


def assert_stays(page, slide):
    """For longer than the speaker window takes to report a turn."""
    page.wait_for_timeout(2000)
    assert page.evaluate(ON_SHOW) == slide


def assert_work_together(page, window, preview):
    expect(window.locator(".timer .seconds-value")).not_to_have_text(":00")
    window.locator(".speaker-controls-time .label").first.click()
    for keyboard, key, slide in (page.keyboard, "Home", "slide-1"), (window.keyboard, "ArrowRight", "slide-2"):
        keyboard.press(key)
        expect(page.locator("section.present")).to_have_id(slide)
        expect(preview.locator("section.present")).to_have_id(slide)
        expect(window.locator(".speaker-controls-notes .cue")).to_have_text(
            page.locator(".present .cue").text_content()
        )
    assert len(page.context.pages) == 2


def test_s_leaves_the_projector_where_it_is_and_shows_the_notes_to_the_speaker_alone(browser, top):
    with opened(browser, f"{top}slides/01_confusion_matrix.html#/slide-6") as page:
        note = page.locator(".present .notes p").first
        assert page.locator(".present footer").inner_text().split("·")[1].split()[0] == "6"
        window, preview = speaker_window(page)
        expect(window.locator(".speaker-controls-notes")).to_contain_text(note.text_content())
        expect(preview.locator("section.present")).to_have_id("slide-6")
        assert not note.is_visible()
        assert_stays(page, "slide-6")


def test_next_leads_to_the_next_deck_and_the_speaker_window_follows(browser, top):
    with opened(browser, f"{top}slides/04_f1_score.html") as page:
        last = go_to(page, 'a[href^="05"]')
        window, preview = speaker_window(page)
        expect(preview.locator("section.present")).to_have_id(last)
        preview.get_by_role("link", name="5. Thresholds").click()
        page.wait_for_url("**/slides/05_thresholds.html*")
        page.evaluate(READY)
        expect(preview.locator("section.present h1")).to_have_text("5. Thresholds")
        expect(window.frame_locator("#upcoming-slide iframe").locator("section.present h2")).to_have_text(
            "Models give scores"
        )
        assert_stays(page, "slide-1")
        page.keyboard.press("s")
        assert len(page.context.pages) == 2
        window.locator(".speaker-controls-time .label").first.click()
        for _ in range(5):
            window.keyboard.press("ArrowRight")
        expect(window.locator(".speaker-controls-notes")).to_contain_text("Read the table upwards")
        assert_stays(page, "slide-6")


def test_a_guess_or_an_explorer_moved_in_either_window_moves_in_both(browser, top):
    with opened(browser, f"{top}lectures/one_lecture.html") as page:
        go_to(page, "details")
        page.locator(".present summary").nth(1).click()
        _, preview = speaker_window(page)
        room, own = page.locator(".present details[open] summary"), preview.locator(".present details[open] summary")
        expect(own).to_have_text(["A true negative"])
        preview.locator(".present summary").first.click()
        expect(room).to_have_text(["A false negative", "A true negative"])
        page.locator(".present summary").nth(1).click()
        expect(own).to_have_text(["A false negative"])

        slide = go_to(page, ".ba-explorer")
        expect(preview.locator("section.present")).to_have_id(slide)
        room, own = page.locator(".present .ba-explorer"), preview.locator(".present .ba-explorer")
        own.get_by_role("combobox").select_option(label="Card payments, weighted model")
        expect(room).to_contain_text("4,487")
        room.get_by_role("textbox").fill("0.99")
        room.get_by_role("textbox").press("Enter")
        expect(room).not_to_contain_text("4,487")
        expect(own).to_have_text(room.text_content())
        own.get_by_role("button", name="Reset").click()
        expect(room.get_by_role("textbox")).to_have_value("0.5")


@pytest.mark.parametrize("pause", [30, 250, 450])
def test_no_quick_turn_is_lost_from_either_window(browser, site, pause):
    with opened(browser, f"{site.as_uri()}/slides/01_confusion_matrix.html") as page:
        window, preview = speaker_window(page)
        expect(window.locator(".speaker-controls-time")).to_be_visible()
        window.locator(".speaker-controls-time .label").first.click()
        for keyboard, end in (window.keyboard, "slide-8"), (page.keyboard, "slide-15"):
            for _ in range(7):
                keyboard.press("ArrowRight")
                page.wait_for_timeout(pause)
            assert_stays(page, end)
            expect(preview.locator("section.present")).to_have_id(end)


def test_either_window_can_be_reloaded(browser, top):
    with opened(browser, f"{top}lectures/one_lecture.html") as page:
        slide = go_to(page, ".ba-explorer")
        window, preview = speaker_window(page)
        preview.locator(".present").get_by_role("combobox").select_option(label="Card payments, weighted model")
        expect(page.locator(".present .ba-explorer")).to_contain_text("4,487")
        page.wait_for_url(f"**#/{slide}")
        page.reload()
        expect(page.locator(".present .ba-explorer")).to_contain_text("4,487")
        for _ in range(2):
            window.reload()
            expect(preview.locator(".present .ba-explorer")).to_contain_text("4,487")
        assert_work_together(page, window, preview)


def test_a_reloaded_speaker_window_comes_back_with_no_key_pressed(browser, top):
    with opened(browser, f"{top}lectures/one_lecture.html#/slide-3") as page:
        window, preview = speaker_window(page)
        window.reload()
        expect(preview.locator("section.present")).to_have_id("slide-3")
        expect(window.frame_locator("#upcoming-slide iframe").locator("section.present")).to_have_id("slide-4")
        assert_work_together(page, window, preview)
        window.close()
        page.wait_for_timeout(1000)  # The projector may be in another process, which hears of this a moment later.
        assert_work_together(page, *speaker_window(page))


def test_the_50_minute_lecture_is_given_from_the_speaker_window_to_its_end(browser, site):
    with opened(browser, site / "lectures" / "one_lecture.html") as page:
        window, preview = speaker_window(page)
        window.locator(".speaker-controls-time .label").first.click()
        for slide in page.locator("section").all():
            expect(page.locator("section.present")).to_have_id(slide.get_attribute("id"))
            expect(window.locator(".speaker-controls-notes .cue")).to_have_text(slide.locator(".cue").text_content())
            if slide.locator("details").count():
                right = window.locator(".speaker-controls-notes .right-option strong").inner_text()
                preview.locator(".present summary").get_by_text(right, exact=True).click()
                expect(slide.get_by_text("Right.", exact=True)).to_be_visible()
            for fragment in slide.locator(".fragment").all():
                window.keyboard.press(" ")
                expect(fragment).to_be_visible()
            window.keyboard.press(" ")
        assert "50:00" in window.locator(".speaker-controls-notes .cue").inner_text()
