import json
import sys

import pytest
import yaml
from history import UNITTEST, History
from loopback import Answer, Loopback, Use

from tellapart.sandbox.folder import missing_engine


class Lab:
    """A repository, and players on loopback that make the moves listed under their names."""

    def __init__(self, user, server, repo):
        self.user, self.server, self.repo, self.ways = user, server, repo, {}
        server.respond = self.respond

    def mine(self, *arguments, test=UNITTEST, status=0, repo=None):
        self.said = self.user("mine", repo or self.repo.path, "--test", test, "--json", *arguments)
        assert self.said.status == status, self.said.err
        self.words = " ".join(self.said.err.split())
        if self.said.out:
            self.dropped = {each["fix"]: each["reason"] for each in self.said.json["dropped"]}
            return [each["fix"] for each in self.said.json["kept"]]
        return None

    def files(self):
        return sorted((self.user.workspace / "cases/fixes").glob("*.yaml"))

    def case(self):
        [file] = self.files()
        return yaml.safe_load(file.read_text(encoding="utf-8"))[0]

    def write_case(self, **fields):
        """As a user would, with only the fields that must be there."""
        repo = self.repo
        case = {"id": "add", "repo": str(repo.path), "base": repo.base, "fix": repo.fix}
        case |= {"task": "add subtracts.", "test": UNITTEST} | fields
        self.user.write("cases/fixes/mine.json", json.dumps([case]))

    def respond(self, call):
        """A move is a command, a (tool, arguments) or an Answer. The last is always `finish`."""
        turn = sum(role == "assistant" for role, _ in call.messages)
        move = [*self.ways[call.model], ("finish", {"report": "Done."})][turn]
        if isinstance(move, Answer):
            return move
        name, arguments = ("shell", {"command": move}) if isinstance(move, str) else move
        return Answer(None, uses=[Use(name, arguments, f"call_{turn}")])

    def play(self, *arguments, settings="", status=0, **ways):
        """Each player's trial, by name."""
        self.ways = ways
        self.user.serve(self.server, *ways, settings=settings)
        return self.run(*ways, arguments=arguments, status=status)

    def agents(self, *arguments, status=0, **scripts):
        """Each script is Python, which runs in the agent's folder."""
        tables = [
            f"[models.{name}]\ncommand = {json.dumps([sys.executable, '-c', script])}\n"
            for name, script in scripts.items()
        ]
        self.user.write("tellapart.toml", "\n".join(tables))
        trials = self.run(
            *(f"agent:{name}" for name in scripts), arguments=arguments, status=status
        )
        return {name.removeprefix("agent:"): trial for name, trial in trials.items()}

    def run(self, *players, arguments=(), status=0):
        self.said = self.user("run", "fixes", *(f"-m{each}" for each in players), *arguments)
        assert self.said.status == status, self.said.out + self.said.err
        return {trial["player"]: trial for trial in self.user.trials("fixes")}

    def seen(self, player):
        """The results of its tool calls."""
        last = [call for call in self.server.calls if call.model == player][-1]
        return [text for _, text in last.results]


@pytest.fixture
def sandbox():
    if lack := missing_engine():
        pytest.skip(lack)


@pytest.fixture
def repo(tmp_path):
    return History(tmp_path / "my project")


@pytest.fixture
def lab(user, sandbox, repo):
    with Loopback(None) as server:
        yield Lab(user, server, repo)
