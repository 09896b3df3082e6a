"""Finds what does not fit on a page, and what an accessibility checker objects to."""

from axe_playwright_python.base import AXE_SCRIPT

PHONE, SIDEWAYS, LAPTOP, TELEVISION = (375, 560), (667, 320), (1366, 650), (1280, 720)

_MISFITS = """() => {
    const mayBeShortened = (element) => innerWidth < 640 && element.matches("#standings bdi");
    const isCut = (element) => element.matches(".fit") && !mayBeShortened(element) && (
        element.scrollWidth > element.clientWidth || element.scrollHeight > element.clientHeight + 2
    );
    const sticksOut = (element) => {
        const parent = element.parentElement.closest("li, button, .keep, .felt, .card");
        const own = element.getBoundingClientRect();
        if (!parent) return own.right > innerWidth + 1;
        const room = parent.getBoundingClientRect();
        const below = own.bottom > room.bottom + 1 && parent.id !== "dialog";
        return own.right > room.right + 1 || own.top < room.top - 1 || below;
    };
    const exempt = "bdi *, .scroll *, .sideways *, .menu *, svg *, .unseen, "
        + ".confetti *, .face .dice *";
    const root = document.querySelector("#dialog:not(:empty)") ?? document.body;
    return [...root.querySelectorAll("*")]
        .filter((element) => element.checkVisibility() && !element.closest(exempt))
        .filter((element) => getComputedStyle(element).clip === "auto")
        .filter((element) => isCut(element) || sticksOut(element))
        .map((element) => element.outerHTML.slice(0, 90));
}"""
_OUT_OF_REACH = """(selector) => {
    const shown = [...document.querySelectorAll(selector)].filter((each) => each.checkVisibility());
    const isReachable = (element) => {
        const { left, top, right, bottom } = element.getBoundingClientRect();
        const hit = document.elementFromPoint((left + right) / 2, (top + bottom) / 2);
        return top >= 0 && bottom <= innerHeight + 0.5 && element.contains(hit);
    };
    const missing = selector.split(", ").filter((one) => !shown.some((each) => each.matches(one)));
    return missing.concat(shown.filter((one) => !isReachable(one)).map((one) => one.outerHTML));
}"""
_SMALL_TYPE = """() => [...document.querySelectorAll("body *")]
    .filter((each) => each.checkVisibility() && !each.closest("svg"))
    .filter((each) => [...each.childNodes].some((node) => node.data?.trim()))
    .filter((each) => parseFloat(getComputedStyle(each).fontSize) < 11)
    .map((each) => each.outerHTML.slice(0, 90))"""
_VIOLATIONS = """async () => (await axe.run({ resultTypes: ["violations"] })).violations.flatMap(
    ({ id, nodes }) => nodes.map((node) => `${id}: ${node.html.slice(0, 90)}`))"""


def assert_everything_fits(page):
    """No text is cut short, nothing leaves its card, and the page does not scroll sideways."""
    assert page.evaluate(_MISFITS) == []
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


def assert_in_view(page, selectors):
    """Each selector matches something, and all that it matches is whole and uncovered."""
    assert page.evaluate(_OUT_OF_REACH, selectors) == []


def assert_legible(page):
    """No type is under 11 pixels."""
    assert page.evaluate(_SMALL_TYPE) == []


def assert_accessible(page):
    """By axe-core's usual rules: WCAG 2 A and AA, and its best practices."""
    if not page.evaluate("Boolean(window.axe)"):
        page.evaluate(AXE_SCRIPT)
    assert page.evaluate(_VIOLATIONS) == []
