"""Headless Firefox, through its own protocol, Marionette, since Debian 12 has no geckodriver."""

import json
import os
import socket
import subprocess
import time
from pathlib import Path

from browser import Browser

PREFERENCES = {
    # It picks a free port, and writes that to a file in the profile.
    "marionette.port": 0,
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    # One process for all pages starts sooner.
    "fission.autostart": False,
    "dom.ipc.processPrelaunch.enabled": False,
}
TAKE_ERRORS = """
const errors = Services.console.getMessageArray().filter((each) => each instanceof Ci.nsIScriptError
  && each.sourceName.startsWith("file:") && !(each.flags & (each.warningFlag | each.infoFlag)));
Services.console.reset();
return errors.map((each) => each.message);
"""


class Firefox(Browser):
    def __init__(self, firefox):
        super().__init__()
        profile = Path(self.profile.name)
        lines = (
            f"user_pref({json.dumps(key)}, {json.dumps(value)});\n" for key, value in PREFERENCES.items()
        )
        (profile / "user.js").write_text("".join(lines))
        self.stream = None
        self.process = subprocess.Popen(
            [firefox, "--headless", "--marionette", "--no-remote", "--profile", profile],
            # The console and the preferences are only open to scripts of the browser's own window.
            env={**os.environ, "HOME": str(profile), "MOZ_REMOTE_ALLOW_SYSTEM_ACCESS": "1"},
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        try:
            port = self._read_port(profile / "MarionetteActivePort")
            with socket.create_connection(("127.0.0.1", port), timeout=300) as connection:
                self.stream = connection.makefile("rwb")
            self._receive()
            self.command("NewSession", timeouts={"script": 300_000})
        except BaseException:
            self.close()
            raise

    def _read_port(self, path):
        deadline = time.monotonic() + 300
        while self.process.poll() is None and time.monotonic() < deadline:
            if path.exists() and (digits := path.read_text().strip()):
                return int(digits)
            time.sleep(0.05)
        raise RuntimeError("Firefox did not start")

    def close(self):
        if self.stream:
            self.stream.close()
        self.process.terminate()
        self.process.wait()
        self.profile.cleanup()

    def _receive(self):
        """A message is its length, a colon, and JSON."""
        digits = b""
        while (byte := self.stream.read(1)).isdigit():
            digits += byte
        if byte != b":":
            raise RuntimeError("Firefox has gone")
        return json.loads(self.stream.read(int(digits)))

    def _call(self, name, parameters):
        message = json.dumps([0, 0, name, parameters]).encode()
        self.stream.write(b"%d:%s" % (len(message), message))
        self.stream.flush()
        _, _, error, result = self._receive()
        if error:
            raise RuntimeError(error["message"])
        return result.get("value") if isinstance(result, dict) else result

    def command(self, name, **parameters):
        return self._call(f"WebDriver:{name}", parameters)

    def _run_in_window(self, script):
        self._call("Marionette:SetContext", {"value": "chrome"})
        try:
            return self.command("ExecuteScript", script=script, args=[])
        finally:
            self._call("Marionette:SetContext", {"value": "content"})

    def complaints(self):
        return self._run_in_window(TAKE_ERRORS)

    def prefer_dark(self, is_dark):
        choice = 0 if is_dark else 1
        self._run_in_window(
            f'Services.prefs.setIntPref("layout.css.prefers-color-scheme.content-override", {choice})'
        )
