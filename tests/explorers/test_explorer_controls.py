"""The explorers under a mouse, a finger, the keys and a screen reader's checks, at any width and in any script."""

import pytest

from explorer_support import (
    LAYOUT_FAULTS,
    PAINTED,
    TAKE_ARRAYS,
    box_of,
    centre,
    drag,
    example,
    meters,
    move_everything,
    of_lesson,
    own,
    shown,
    type_in,
    words,
)
from helpers import ThresholdSweep, explorers
from support import AXE_FAULTS, cm

every_explorer = pytest.mark.parametrize("source", [*range(1, 12), 14, 15, 16, *TAKE_ARRAYS])
ROLES = "[role=slider], input, select, button"


@every_explorer
def test_every_handle_moves_and_all_of_it_reads_at_any_width_in_either_theme(browser, axe, source):
    with shown(browser, example(source) if source in TAKE_ARRAYS else of_lesson(source)) as root:
        page = root.page
        move_everything(root)
        page.evaluate(axe)
        for width, dark in [(375, False), (500, True), (620, False), (900, True)]:
            page.set_viewport_size({"width": width, "height": 1300})
            page.evaluate("light => document.body.dataset.jpThemeLight = light", not dark)
            page.evaluate(PAINTED)
            assert root.evaluate(LAYOUT_FAULTS, 12) == [], width
            assert page.evaluate(AXE_FAULTS) == [], width
            assert root.evaluate("root => getComputedStyle(root).backgroundColor") == (
                "rgb(17, 17, 17)" if dark else "rgb(255, 255, 255)"
            )
        names = root.locator(ROLES).evaluate_all("all => all.map(control => control.ariaLabel ?? control.textContent)")
        assert all(names) and len(set(names)) == len(names)


def test_the_layout_check_notices_faults(browser):
    with shown(browser, of_lesson(4)) as root:
        for style, fault in [
            ("font-size: 11px", "small"),
            ("translate: 900px", "outside"),
            ("translate: 0 30px", "overlap"),
        ]:
            root.locator(".meter").first.evaluate("(meter, style) => meter.style = style", style)
            assert any(found.startswith(fault) for found in root.evaluate(LAYOUT_FAULTS, 12))


def test_a_handle_speaks_its_value_and_what_follows_from_it(browser):
    with shown(browser, of_lesson(5)) as root:
        assert root.get_by_role("slider").get_attribute("aria-valuetext") == (
            "0.5. precision 0.668, recall 0.602, F1 0.633, accuracy 0.719. TP 177, FN 117, FP 88, TN 348"
        )


def test_the_point_among_the_contours_goes_where_it_is_dragged_and_the_keys_move_it_both_ways(browser):
    with shown(browser, of_lesson(4)) as root:
        point = root.get_by_role("slider", name="chart of F")
        x, y = centre(point)
        drag(point, 80, 100)
        assert centre(point) == pytest.approx((x + 80, y + 100), abs=2)
        drag(point, 400, 400)
        point.press("ArrowUp")
        point.press("Shift+ArrowLeft")
        assert [meters(root)["precision"], meters(root)["recall"]] == ["0.010", "0.900"]


def test_the_point_on_a_curve_goes_to_the_nearest_threshold(browser):
    with shown(browser, of_lesson(7)) as root:
        point = root.get_by_role("slider", name="precision-recall curve")
        type_in(root, "Threshold", 0.9926)
        goal = centre(point)
        type_in(root, "Threshold", 0.5)
        drag(point, *(there - here for there, here in zip(goal, centre(point), strict=True)))
        assert box_of(root, "Threshold").input_value() == "0.9926"


@pytest.mark.parametrize(
    ("typed", "taken"),
    [("12%", "12%"), ("12", "12%"), ("0.120", "12%"), ("0,5", "50%"), ("1", "1%")],
)
def test_a_share_can_be_typed_as_a_percentage_or_as_a_decimal(browser, typed, taken):
    with shown(browser, of_lesson(2)) as root:
        type_in(root, "Prevalence", typed)
        assert box_of(root, "Prevalence").input_value() == taken


def swipe(page, start, across, down):
    finger = page.context.new_cdp_session(page)
    for step in range(11):
        place = {"x": start[0] + across * step / 10, "y": start[1] + down * step / 10}
        finger.send("Input.dispatchTouchEvent", {"type": "touchMove" if step else "touchStart", "touchPoints": [place]})
    finger.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    page.evaluate(PAINTED)


def test_a_finger_drags_or_taps_the_line_and_still_scrolls_the_page(browser):
    with shown(browser, of_lesson(5), width=375, has_touch=True, is_mobile=True) as root:
        page, line = root.page, root.get_by_role("slider")
        x, y = centre(line)
        swipe(page, (x, y), -60, 10)
        assert centre(line)[0] == pytest.approx(x - 60, abs=3)
        swipe(page, (x, y - 80), 50, 0)
        assert centre(line)[0] == pytest.approx(x + 50, abs=3)
        page.touchscreen.tap(x, y - 80)
        root.get_by_role("button", name="one step up").tap()
        assert box_of(root, "Threshold").input_value() == "0.51"
        swipe(page, (x - 90, y - 40), 4, -120)
        page.wait_for_function("scrollY > 50")
        assert box_of(root, "Threshold").input_value() == "0.51"


def test_a_finger_drags_a_point_up_and_down(browser):
    with shown(browser, of_lesson(4), width=375, has_touch=True, is_mobile=True) as root:
        point = root.get_by_role("slider", name="chart of F")
        x, y = centre(point)
        swipe(root.page, (x, y), 0, 90)
        assert centre(point) == pytest.approx((x, y + 90), abs=2) and root.page.evaluate("scrollY") == 0


@pytest.mark.parametrize(
    ("lesson", "label", "typed", "message"),
    [
        (1, "TP", "2.5", "TP cannot be 2.5. The nearest are 2 and 3."),
        (1, "TP", "", "TP takes a number from 0 to 150."),
        (2, "Prevalence", "0.3%", "Prevalence takes a number from 1% to 99%."),
        (5, "Threshold", "<b>high</b>", "The threshold takes one number, such as 0.35."),
        (5, "Threshold", "1,500", "The threshold takes one number, such as 0.35."),
        (9, "Test set size", "600", "Test set size cannot be 600. The nearest are 500 and 700."),
    ],
)
def test_a_bad_typed_value_is_refused_with_advice_until_the_next_move(browser, lesson, label, typed, message):
    with shown(browser, of_lesson(lesson)) as root:
        before = words(root)
        type_in(root, label, typed)
        assert (root.get_by_role("status").inner_text(), words(root)) == (message, before)
        root.get_by_role("button", name="Reset").click()
        assert root.get_by_role("status").text_content() == "" and box_of(root, label).input_value() != typed


NAMES = [("病気の患者", "بصحة جيدة"), ("</script><b>x</b>", "$5 & $6"), ("a very long name, " * 9, "b" * 80)]


@pytest.mark.parametrize("names", NAMES, ids=["scripts", "markup", "long"])
def test_names_show_as_typed_and_fit_a_phone(browser, names):
    data = own([0.9, 0.6, 0.4, 0.1], name=names[0], classes=names)
    sweep = ThresholdSweep(data.actual, data.scores)
    for explorer in [
        explorers.threshold(data, data),
        explorers.costs(data),
        explorers.counts(cm(1, 2, 3, 4), classes=names),
        explorers.groups(dict.fromkeys(names, sweep), classes=names),
    ]:
        with shown(browser, explorer, width=375) as root:
            assert set(root.locator("th bdi").all_text_contents()) == set(names)
            assert root.evaluate(LAYOUT_FAULTS, 12) == []


@pytest.mark.parametrize("names", NAMES, ids=["scripts", "markup", "long"])
def test_models_names_show_as_typed_and_fit_a_phone(browser, names):
    y_true, scores = [1, 0, 1, 0], dict.fromkeys(names, (0.9, 0.4, 0.6, 0.1))
    for explorer, where in [(explorers.remedies, ".title bdi"), (explorers.top_k, "option")]:
        with shown(browser, explorer(y_true, scores), width=375) as root:
            assert root.locator(where).all_text_contents() == list(names)
            assert root.evaluate(LAYOUT_FAULTS, 12) == []


@pytest.mark.parametrize("name", ["threshold", "curves", "distortion"])
@pytest.mark.parametrize("actual", [[1] * 4, [0] * 4])
def test_with_one_class_the_view_says_what_is_undefined(browser, name, actual):
    with shown(browser, getattr(explorers, name)(own([0.9, 0.6, 0.4, 0.1], actual))) as root:
        for handle in root.get_by_role("slider").all():
            drag(handle, 30)
        root.get_by_role("slider").first.press("End")
        assert "undefined" in words(root) and root.evaluate(LAYOUT_FAULTS, 12) == []
