"""What browsers do most differently, in Firefox: undo, find and opening files. Playwright cannot drive a stock one."""

import os
import shutil
import socket

import pytest
from http_server import shared_server
from marionette_driver import By, Wait
from marionette_driver.errors import NoSuchElementException, StaleElementException
from marionette_driver.keys import Keys
from marionette_driver.marionette import Marionette

from rulelang.frontends import cli

TEXT = ".editor:not([hidden]) textarea"
# The page's file input is never in the document, and a click on it would open a window that no test can work.
CATCH_THE_PICKER = "HTMLInputElement.prototype.click = function () { this.id = 'picker'; document.body.append(this); }"


class Firefox:
    def __init__(self, driver):
        self.driver = driver

    def until(self, test):
        patient = Wait(self.driver, timeout=60, ignored_exceptions=(NoSuchElementException, StaleElementException))
        return patient.until(lambda _: test())

    def find(self, selector):
        return self.until(lambda: self.driver.find_element(By.CSS_SELECTOR, selector))

    def shows(self, selector, words):
        self.until(lambda: words in self.driver.find_element(By.CSS_SELECTOR, selector).text)

    def press(self, name):
        self.until(lambda: self.driver.find_element(By.XPATH, f'//button[normalize-space()="{name}"]').click() or True)

    def keys(self, text, holding=None):
        keys = self.driver.actions.sequence("key", "keyboard")
        (keys.key_down(holding).send_keys(text).key_up(holding) if holding else keys.send_keys(text)).perform()

    @property
    def text(self):
        return self.find(TEXT).get_property("value")


@pytest.fixture
def firefox(tmp_path):
    path = shutil.which("firefox-esr") or shutil.which("firefox")
    if path is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("this test needs firefox on PATH")
    with socket.create_server(("127.0.0.1", 0)) as unused:
        port = unused.getsockname()[1]
    driver = Marionette(bin=path, port=port, headless=True, workspace=str(tmp_path), gecko_log=str(tmp_path / "log"))
    try:
        driver.start_session()
        driver.set_window_rect(width=1440, height=900)
        driver.navigate(shared_server().url)
        yield Firefox(driver)
    finally:
        driver.cleanup()


def test_files_are_opened_searched_and_edited_with_an_undo_for_each(firefox, tmp_path):
    assert cli.main(["new", str(tmp_path / "mud-run")]) == 0
    firefox.shows("#prompt h3", "choose an action")
    firefox.driver.execute_script(CATCH_THE_PICKER, sandbox=None)
    firefox.press("Settings")
    firefox.press("Open files, a save or a zip…")
    firefox.find("#picker").send_keys(f"{tmp_path}/mud-run/mud-run.rules\n{tmp_path}/mud-run/battle.yaml")
    firefox.shows("#prompt h3", "choose the next model")

    firefox.find(TEXT).click()
    firefox.keys("f", holding=Keys.CONTROL)
    firefox.keys(f"not after fire{Keys.ENTER}")
    firefox.shows("#finder", "2 of 2")
    firefox.keys(f"{Keys.ESCAPE}not after Brawl # two words")
    assert "not after Brawl # two words\n" in firefox.text

    firefox.press("battle")
    battle = firefox.text
    firefox.find(TEXT).click()
    firefox.keys("x")
    firefox.press("mud-run")
    firefox.driver.execute_script("arguments[0].focus()", [firefox.find(TEXT)])
    firefox.keys("z", holding=Keys.CONTROL)
    assert "not after Brawl # two\n" in firefox.text
    firefox.press("battle")
    firefox.driver.execute_script("arguments[0].focus()", [firefox.find(TEXT)])
    assert firefox.text != battle
    firefox.keys("z", holding=Keys.CONTROL)
    assert firefox.text == battle
