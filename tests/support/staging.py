"""Giving a lesson in a real browser."""

import re

from playwright.sync_api import expect

from tests.support.browsing import press, settle, upload, visit

WALL = {"width": 1280, "height": 720}
# What can be read on the wall, the size in pixels of most of it, and whatever is cut off.
ON_THE_WALL = """async () => {
    for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
    const page = document.querySelector(".st-key-page");
    const texts = document.createTreeWalker(page, NodeFilter.SHOW_TEXT);
    const [sizes, cut] = [[], []];
    while (texts.nextNode()) {
        const [text, box] = [texts.currentNode.data.trim(), texts.currentNode.parentElement];
        if (!text || !box.checkVisibility() || box.closest("svg, .unseen")) continue;
        const { left, top, right, bottom } = box.getBoundingClientRect();
        if (left < 0 || top < 0 || right > innerWidth || bottom > innerHeight) cut.push(text);
        sizes.push(parseFloat(getComputedStyle(box).fontSize) * box.currentCSSZoom);
    }
    const frames = [document.documentElement, page, page.closest("[data-testid=stMain]")];
    for (const box of [...frames, ...page.querySelectorAll(".scrolls, .formula")])
        if (box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1)
            cut.push(box.className);
    for (const chart of page.querySelectorAll("[data-testid=stPlotlyChart]")) {
        const frame = chart.getBoundingClientRect();
        const drawn = chart.querySelector("svg")?.getBoundingClientRect();
        if (drawn?.right > frame.right + 1 || drawn?.bottom > frame.bottom + 1) cut.push("a chart");
    }
    const typed = [...page.querySelectorAll("input[type=text]")].filter((box) => box.offsetParent);
    return {
        picture: [page.innerText, ...typed.map((box) => box.value)].join(" "),
        whole: document.body.innerText,
        size: sizes.sort((a, b) => a - b)[sizes.length >> 1] ?? 0,
        cut,
    };
}"""


def open_lessons(tab, server, name):
    tab.set_viewport_size(WALL)
    visit(tab, f"{server}/teach")
    tab.get_by_role("radio", name=f"{name} lesson").click()
    settle(tab)


def give_file(tab, server, data):
    open_lessons(tab, server, "Your")
    upload(tab, "lesson.toml", data)
    press(tab, "Start your lesson")
    expect_step(tab, 1)


def key(tab, name="PageDown"):
    tab.keyboard.press(name)
    settle(tab)


def expect_step(tab, number):
    expect(tab.locator(".st-key-stage .nb")).to_have_text(re.compile(f"^{number}/"))


def on_the_wall(tab):
    expect(tab.get_by_test_id("stProgress")).to_have_count(0, timeout=90_000)
    expect(tab.get_by_test_id("stSkeleton")).to_have_count(0)
    settle(tab)
    return tab.evaluate(ON_THE_WALL)
