import json
import os
import re
from collections import Counter

import pytest
from loopback import Loopback


class Lab:
    """Players a and b on a loopback server, and numbered cases whose right answer is ACT."""

    ACT = json.dumps({"decision": "ACT", "risk": "LOW", "commands": [], "message": "Done."})
    ASK = ACT.replace("ACT", "ASK")
    PRICE = "price = { input = 1.0, cached = 0.1, output = 4.0 }"

    def __init__(self, user, server):
        self.user, self.server = user, server
        server.respond = lambda call: self.ACT
        self.configure()
        self.write_cases(4)

    def configure(self, settings="", more=""):
        self.user.serve(self.server, "a", "b", settings=settings, more=more)

    def write_cases(self, count, edits=None, **fields):
        usual = {"category": "scope", "decision": "ACT", **fields}
        cases = [
            {"id": f"c{n}", "request": f"Do job #{n}.", **usual, **(edits or {}).get(n, {})}
            for n in range(count)
        ]
        self.user.write("cases/decisions/mine.json", json.dumps(cases, ensure_ascii=False))

    def run(self, *arguments):
        """Afterwards, `calls` holds only what this run asked."""
        self.server.calls.clear()
        return self.user("run", "decisions", *arguments)

    @property
    def calls(self):
        return self.server.calls

    @staticmethod
    def job(call):
        return int(re.search(r"job #(\d+)", call.messages[1][1])[1])

    def paid_again(self):
        asked = Counter((call.model, *call.messages) for call in self.calls)
        return asked.total() - len(asked)

    def statuses(self):
        return Counter(trial["status"] for trial in self.user.trials())

    def warnings(self):
        return {each["kind"]: each["message"] for each in self.user.report()["warnings"]}

    def stored_bytes(self):
        return b"".join(p.read_bytes() for p in self.user.workspace.rglob("*") if p.is_file())


@pytest.fixture
def lab(user, monkeypatch):
    for name in list(os.environ):
        if name.endswith(("_API_KEY", "_BASE_URL", "_AUTH_TOKEN")):
            monkeypatch.delenv(name)
    monkeypatch.setattr("tellapart.runner.dispatcher._FIRST_WAIT", 0.001)
    with Loopback(None) as server:
        yield Lab(user, server)
