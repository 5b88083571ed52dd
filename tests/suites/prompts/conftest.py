import json
import re

import pytest
from loopback import Loopback


class Bench:
    """Players on loopback. `replies[model]` and `judges[model]` are functions of text."""

    def __init__(self, user):
        self.user, self.replies, self.judges = user, {}, {}

    def respond(self, call):
        last = call.messages[-1][1]
        if call.model not in self.judges:
            return self.replies[call.model](last)
        parts = dict(re.findall(r"<(\w+)-\w{8}>\n(.*?)\n</\1-\w{8}>", last, re.DOTALL))
        verdict = self.judges[call.model](parts["reply"], parts["rubric"])
        if isinstance(verdict, bool):
            return json.dumps({"reason": "So it seems.", "pass": verdict})
        return verdict

    def cases(self, cases):
        self.user.write("cases/prompts/mine.json", json.dumps(cases))

    def run(self, *arguments, status=0):
        self.user.serve(self.server, *self.replies, *self.judges)
        players = [word for name in self.replies for word in ("-m", name)]
        done = self.user("run", "prompts", *players, *arguments)
        assert done.status == status, done.err
        return done

    def calls(self, model=None):
        return [call for call in self.server.calls if model in (None, call.model)]

    def scores(self):
        return {name: each["score"] for name, each in self.user.players().items()}

    def warnings(self):
        return {each["kind"]: each for each in self.user.report()["warnings"]}


@pytest.fixture
def bench(user):
    made = Bench(user)
    with Loopback(made.respond) as made.server:
        yield made
