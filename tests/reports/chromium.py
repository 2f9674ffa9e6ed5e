"""Headless Chromium, through chromedriver."""

import json
import os
import re
import subprocess
import threading
import urllib.error
import urllib.request

from browser import Browser

FLAGS = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--disable-dev-shm-usage",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
PATHS = {
    "Navigate": "/url",
    "Back": "/back",
    "Refresh": "/refresh",
    "SetWindowRect": "/window/rect",
    "ExecuteScript": "/execute/sync",
    "FindElement": "/element",
    "ElementClick": "/element/{id}/click",
    "PerformActions": "/actions",
    "TakeScreenshot": "/screenshot",
}


class Chromium(Browser):
    def __init__(self, chromium, chromedriver):
        super().__init__()
        self.opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        self.driver = subprocess.Popen([chromedriver, "--port=0"], stdout=subprocess.PIPE, text=True)
        try:
            self.address = f"http://127.0.0.1:{self._read_port()}/session"
            flags = [*FLAGS, f"--user-data-dir={self.profile.name}"] + ["--no-sandbox"] * (os.geteuid() == 0)
            wanted = {
                "goog:chromeOptions": {"binary": chromium, "args": flags},
                "goog:loggingPrefs": {"browser": "ALL"},
            }
            self.address += "/" + self._call("", {"capabilities": {"alwaysMatch": wanted}})["sessionId"]
        except BaseException:
            self._stop_driver()
            raise

    def _read_port(self):
        for line in self.driver.stdout:
            if found := re.search(r"successfully on port (\d+)", line):
                threading.Thread(target=self.driver.stdout.read, daemon=True).start()
                return found[1]
        raise RuntimeError("chromedriver did not start")

    def _stop_driver(self):
        self.driver.terminate()
        self.driver.wait()
        self.profile.cleanup()

    def close(self):
        try:
            self._call("", method="DELETE")
        finally:
            self._stop_driver()

    def _call(self, path, body=None, method=None):
        data = None if body is None else json.dumps(body).encode()
        try:
            with self.opener.open(
                urllib.request.Request(self.address + path, data, method=method), timeout=300
            ) as reply:
                return json.load(reply)["value"]
        except urllib.error.HTTPError as error:
            raise RuntimeError(json.load(error)["value"]["message"]) from None

    def command(self, name, **parameters):
        return self._call(PATHS[name].format(**parameters), None if name == "TakeScreenshot" else parameters)

    def complaints(self):
        return [entry["message"] for entry in self._call("/se/log", {"type": "browser"})]

    def prefer_dark(self, is_dark):
        features = [{"name": "prefers-color-scheme", "value": "dark" if is_dark else "light"}]
        self._call(
            "/goog/cdp/execute", {"cmd": "Emulation.setEmulatedMedia", "params": {"features": features}}
        )
