"""Plays the game in Chromium."""

import re

from playwright.sync_api import expect


def locate_peg(page, name):
    return page.locator(f"#pegs [value={name}]")


def get_peg_center(page, name):
    box = locate_peg(page, name).bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


def click_button(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def assert_game_status(page, text):
    expect(page.locator("#game-says")).to_contain_text(text)


def follow_hints(page, count):
    for _ in range(count):
        page.keyboard.type("h")
        page.keyboard.type("".join(re.findall(r"\b[A-D]\b", page.inner_text("#game-says"))))
