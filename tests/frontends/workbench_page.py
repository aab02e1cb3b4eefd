"""The workbench in a real browser, worked as a designer would. Each step waits for its result."""

import os
import shutil
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect, sync_playwright

PATIENCE = 60_000  # milliseconds; only a failure waits this long
WIDE = {"viewport": {"width": 1440, "height": 900}}
PHONE = {"viewport": {"width": 390, "height": 844}, "is_mobile": True, "has_touch": True}
_MAT_ON_SCREEN = """() => {
    const [table, mat] = [document.querySelector("#table").getBoundingClientRect(), document.querySelector(".mat")];
    const { x, y, width, height } = mat.getBBox();
    return [table.x + x, table.y + y, width, height];
}"""


@contextmanager
def chromium():
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if path is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("the workbench's tests need chromium on PATH")
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


class Workbench:
    def __init__(self, context, url, then="choose an action"):
        """Two on one context are two tabs."""
        self.context, origin = context, url.partition("/#")[0]
        self.context.set_default_timeout(PATIENCE)
        self.page, self.faults = self.context.new_page(), []
        self.page.on("pageerror", lambda error: self.faults.append(error.stack))
        self.page.on("request", lambda request: origin in request.url or self.faults.append(request.url))
        self.unanswered = set()
        self.page.on("request", lambda request: self.unanswered.add(request))
        for ending in ("requestfinished", "requestfailed"):
            self.page.on(ending, lambda request: self.unanswered.discard(request))
        self.heading, self.log, self.notices = map(self.page.locator, ("#prompt h3", "#log", "#notices"))
        self.text = self.page.locator(".editor:not([hidden]) textarea")
        self.page.goto(url)
        expect(self.heading).to_contain_text(then)

    def settle(self):
        """Only saves time: the server ends a worker whose client has left, and a new one is slow to start."""
        for _ in range(200):
            if self.unanswered:
                self.page.wait_for_timeout(10)

    def reload(self):
        self.settle()
        self.page.reload()

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def option(self, id):
        return self.page.locator(f'[data-option="{id}"]')

    def token(self, id):
        return self.page.locator(f'[data-thing="{id}"] .base')

    def pick(self, id, then):
        """`then` is part of the next prompt."""
        self.option(id).locator(".option").click()
        expect(self.heading).to_contain_text(then)

    def choose(self, menu, label):
        self.page.get_by_role("combobox", name=menu, exact=True).select_option(label=label)

    def open_scenario(self, label, then):
        self.choose("Scenario", label)
        expect(self.heading).to_contain_text(then)

    def change_setting(self, menu, label):
        self.button("Settings").click()
        with self.page.expect_response(lambda response: response.request.method == "DELETE"):
            self.choose(menu, label)
        self.page.keyboard.press("Escape")

    def upload(self, command, path):
        self.button("Settings").click()
        with self.page.expect_file_chooser() as chooser:
            self.page.get_by_role("button", name=command).click()
        chooser.value.set_files(path)

    def new_house_rule(self, name):
        self.button("New house rule").click()
        self.page.get_by_role("dialog").get_by_label("Name").fill(name)
        self.button("Create").click()
        expect(self.page.locator(".editor:not([hidden]) .line").first).to_contain_text(f"house rule {name}")

    def download(self, command, folder):
        self.button("Settings").click()
        with self.page.expect_download() as download:
            self.button(command).click()
        download.value.save_as(path := folder / download.value.suggested_filename)
        return path

    def paste(self, text):
        self.context.grant_permissions(["clipboard-write"])
        self.page.evaluate("(text) => navigator.clipboard.writeText(text)", text)
        self.page.keyboard.press("Control+v")

    def replace(self, old, new):
        text = self.text.input_value()
        assert old in text
        self.text.fill(text.replace(old, new, 1))

    def point(self, x, y, width=30, depth=22):
        """Where a point of the table is on the screen."""
        left, top, across, down = self.page.evaluate(_MAT_ON_SCREEN)
        return left + across * x / width, top + down * (1 - y / depth)

    def drag(self, start, end):
        """Leaves the button down."""
        self.page.mouse.move(*self.point(*start))
        self.page.mouse.down()
        self.page.mouse.move(*self.point(*end), steps=3)
