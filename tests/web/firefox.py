"""Firefox, driven through Marionette, its own remote protocol. Playwright can drive only its own build."""

import json
import socket
import subprocess
import time
from contextlib import contextmanager

PATIENCE = 60
PREFERENCES = {
    "marionette.port": 0,  # any free one, which it writes in its profile
    "network.dns.disabled": True,  # so that it can reach nothing but the tests' own servers
    "network.proxy.type": 0,
    "dom.events.testing.asyncClipboard": True,
}


def awaited(look):
    deadline = time.monotonic() + PATIENCE
    while not (found := look()):
        assert time.monotonic() < deadline, "Firefox never got there"
        time.sleep(0.1)
    return found


class Firefox:
    def __init__(self, stream):
        self._stream = stream
        self._read()
        self.ask("NewSession", acceptInsecureCerts=True, timeouts={"implicit": PATIENCE * 1000})

    def ask(self, command, **parameters):
        message = json.dumps([0, 1, f"WebDriver:{command}", parameters]).encode()
        self._stream.write(b"%d:%s" % (len(message), message))
        self._stream.flush()
        _, _, error, result = self._read()
        assert not error, error
        return result.get("value") if isinstance(result, dict) else result

    def run(self, script, *arguments):
        return self.ask("ExecuteScript", script=script, args=arguments)

    def find(self, xpath):
        """Waits for it."""
        return next(iter(self.ask("FindElement", using="xpath", value=xpath).values()))

    def click(self, xpath):
        self.ask("ElementClick", id=self.find(xpath))

    def _read(self):
        return json.loads(self._stream.read(int(b"".join(iter(lambda: self._stream.read(1) or b":", b":")))))


@contextmanager
def running_firefox(program, profile):
    profile.mkdir()
    lines = (f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in PREFERENCES.items())
    (profile / "user.js").write_text("".join(lines))
    command = [program, "--headless", "--marionette", "--no-remote", "--profile", str(profile), "about:blank"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            told = profile / "MarionetteActivePort"
            port = int(awaited(lambda: told.exists() and told.read_text()))
            with socket.create_connection(("127.0.0.1", port), 2 * PATIENCE) as link, link.makefile("rwb") as stream:
                yield Firefox(stream)
        finally:
            process.terminate()
