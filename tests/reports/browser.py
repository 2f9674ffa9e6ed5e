"""What a reader does with a page, in WebDriver's commands. A subclass carries them to one browser."""

import base64
import tempfile
import time

ELEMENT = "element-6066-11e4-a52e-4f735466cecf"
ENTER = "\ue007"
WIDE = (1400, 900)


class Browser:
    def __init__(self):
        self.profile = tempfile.TemporaryDirectory(prefix="chipify-browser-", ignore_cleanup_errors=True)

    def command(self, name, **parameters):
        raise NotImplementedError

    def complaints(self):
        """Script errors, and whatever the page tried to load and could not, since the last call."""
        raise NotImplementedError

    def prefer_dark(self, is_dark):
        raise NotImplementedError

    def back(self):
        self.command("Back")
        self.settle()

    def reload(self):
        self.command("Refresh")
        self.settle()

    def resize(self, width, height):
        self.command("SetWindowRect", width=width, height=height)
        self.wait_for(f"innerWidth === {width}")

    def evaluate(self, expression, *arguments):
        """The value, once the page has handled the events that are waiting."""
        script = f"return new Promise((done) => setTimeout(done)).then(() => ({expression}))"
        return self.command("ExecuteScript", script=script, args=list(arguments))

    def wait_for(self, expression, *arguments):
        deadline = time.monotonic() + 30
        while not self.evaluate(expression, *arguments):
            if time.monotonic() > deadline:
                raise AssertionError(f"it never came true: {expression} {arguments}")
            time.sleep(0.03)

    def texts(self, selector):
        return self.evaluate(
            "[...document.querySelectorAll(arguments[0])].map((e) => e.textContent)", selector
        )

    def click(self, selector):
        element = self.command("FindElement", using="css selector", value=selector)[ELEMENT]
        self.command("ElementClick", id=element)
        self.settle()

    def type(self, text):
        strokes = [{"type": kind, "value": key} for key in text for kind in ("keyDown", "keyUp")]
        self.command("PerformActions", actions=[{"type": "key", "id": "keyboard", "actions": strokes}])
        self.settle()

    def press(self, keys):
        """Lets the page answer each key before the next."""
        for key in keys:
            self.type(key)

    def settle(self):
        self.evaluate("new Promise((done) => requestAnimationFrame(() => done()))")

    def screenshot(self):
        return base64.b64decode(self.command("TakeScreenshot", full=False))
