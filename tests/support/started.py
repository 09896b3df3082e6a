"""`farkle start` as a process of its own, on 127.0.0.1, and a script's way to it."""

import json
import re
import subprocess
import sys
import urllib.request
from contextlib import contextmanager
from urllib.error import HTTPError

FARKLE = (sys.executable, "-m", "scorer")


class Started:
    def __init__(self, printed):
        self.printed, self.url, self.secret = re.search(r"((http:\S+/)\w+#(\S+))", printed).groups()

    def ask(self, route, body=None):
        headers = {"Authorization": f"Bearer {self.secret}"}
        request = urllib.request.Request(f"{self.url}api/{route}", body, headers)
        with urllib.request.urlopen(request, timeout=60) as response:
            return json.load(response)

    def post(self, route, **values):
        """Looks again if the screen has changed meanwhile, as when set-up gets its picture."""
        values["revision"] = self.ask("state")["revision"]
        try:
            return self.ask(route, json.dumps(values).encode())
        except HTTPError as error:
            if error.code != 409 or self.ask("state")["revision"] == values["revision"]:
                raise
        return self.post(route, **values)


@contextmanager
def started(folder, *flags, command="start", farkle=FARKLE, settings=""):
    """It ends by being killed, as when its window is closed."""
    (folder / "settings.toml").write_text(f'[phone]\naddress = "127.0.0.1"\n{settings}')
    flags += "--port", "0", "--state-dir", folder / "state", "--settings", folder / "settings.toml"
    call = [*farkle, command, *flags, *(["--no-browser"] if command == "start" else [])]
    with subprocess.Popen(call, stdout=subprocess.PIPE, text=True, cwd=folder) as process:
        try:
            yield Started(process.stdout.readline())
        finally:
            process.kill()
