"""The base of the page's tests. They share one browser: Firefox if FIREFOX names it, else Chromium."""

import atexit
import functools
import os

from browser import WIDE
from chromium import Chromium
from firefox import Firefox
from reports_support import ReportTest


@functools.cache
def shared_browser():
    if "FIREFOX" in os.environ:
        browser = Firefox(os.environ["FIREFOX"])
    else:
        browser = Chromium(os.environ["CHROMIUM"], os.environ["CHROMEDRIVER"])
    atexit.register(browser.close)
    browser.resize(*WIDE)
    return browser


class PageTest(ReportTest):
    def setUp(self):
        super().setUp()
        self.browser = shared_browser()
        self.opened = 0

    def tearDown(self):
        self.assertEqual(self.browser.complaints(), [])

    def open(self, fragment="", *arguments, **options):
        if not (self.root / "src").exists():
            self.copy_project()
        self.open_text(self.report("html", "-o", "hip", *arguments, **options), fragment)

    def open_text(self, page, fragment=""):
        """Under a new name, of which the browser remembers nothing."""
        self.opened += 1
        self.write({f"{self.opened}.html": page})
        self.browser.command("Navigate", url=(self.root / f"{self.opened}.html").as_uri() + fragment)

    def resize(self, width, height):
        self.addCleanup(self.browser.resize, *WIDE)
        self.browser.resize(width, height)

    def texts(self, selector):
        return self.browser.texts(selector)

    def fragment(self):
        return self.browser.evaluate("location.hash")

    def follow(self, fragment):
        """As if it were typed into the address bar."""
        self.browser.evaluate("void location.assign(arguments[0])", fragment)
        self.browser.settle()

    def box(self, selector):
        return self.browser.evaluate(
            "document.querySelector(arguments[0]).getBoundingClientRect().toJSON()", selector
        )

    def search(self, query):
        self.browser.evaluate("document.activeElement.blur()")
        self.browser.type("/" + query)
        self.browser.wait_for(
            "new URLSearchParams(location.hash.slice(1)).get('search') === arguments[0]", query
        )

    def assert_on_screen(self, selector):
        """Nothing covers its top or its bottom."""
        uncovered = """[...document.querySelectorAll(arguments[0])].map((element) => {
          const { left, top, bottom } = element.getBoundingClientRect();
          return [top + 2, bottom - 2].every((y) => element.contains(document.elementFromPoint(left + 8, y)));
        })"""
        self.assertEqual(set(self.browser.evaluate(uncovered, selector)), {True}, (selector, self.fragment()))
