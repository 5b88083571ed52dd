"""An outside suite that uses the provisional parts of the interface."""

import json
import random
from typing import ClassVar

from tellapart import plugin


class Rung(plugin.Case):
    height: int
    word: str


class Ladder(plugin.Options):
    rungs: int = 5
    loud: bool = False
    points: dict[str, float] = {"right": 1, "wrong": 0}  # noqa: RUF012


def collect(case, folder):
    return {"out.txt": (folder / "out.txt").read_text(encoding="utf-8")}


def prepare(case, folder):
    (folder / "in.txt").write_text(case.word, encoding="utf-8")


def rungs(context: plugin.CommandContext, above: int = 0) -> None:
    """List the rungs."""
    heights = [case.height for case in context.cases("ladder").cases]
    context.output.print_json([height for height in heights if height > above])


def read_words(path):
    return path.read_text(encoding="utf-8").split() if path.suffix == ".words" else []


def add_words(context, words, out):
    cases = [{"id": word, "height": n, "word": word} for n, word in enumerate(words, 1)]
    path = out or context.cases_folder("ladder") / "words.json"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(cases), encoding="utf-8")


def write_words(context, wanted, out):
    context.write_file(out, " ".join(case.word for case in context.cases("ladder", wanted).cases))


class Climb(plugin.Suite[Rung]):
    score_spec = plugin.ScoreSpec("Rungs climbed")
    case_type = Rung
    options_type = Ladder
    roles: ClassVar = {"referee": plugin.Role("who may pardon a slip", required=False)}
    controls = (plugin.Control("echo", lambda seen: seen.case.word, lambda _: {"score": (1, 1)}),)
    agent_task = plugin.AgentTask(collect, prepare=prepare)

    @classmethod
    def command_line(cls):
        return plugin.CommandLine(
            commands=[rungs],
            flags=[plugin.Flag("rungs", "how many", "N"), plugin.Flag("loud", "shout")],
            importers=[plugin.Importer("lists of words", read_words, add_words, takes_out=True)],
            exporters={"words": plugin.Exporter("a list of words", write_words)},
        )

    def conditions(self):
        options = self.options
        return plugin.Conditions(play={"loud": options.loud}, score={"points": options.points})

    def generate_cases(self, seed):
        rng = random.Random(seed)
        heights = range(1, self.options.rungs + 1)
        return [Rung(id=f"r{n}", height=n, word=f"w{rng.getrandbits(40)}") for n in heights]

    def next_cases(self, left, played):
        return left[:1] if all(score for _, score in played) else []

    async def play(self, case, context):
        prompt = f"{case.height} {case.word}{' !' * self.options.loud}"
        return {"said": (await context.player.ask([plugin.Message("user", prompt)])).text}

    async def examine(self, case, play, context):
        if case.word in play["said"] or "referee" not in context.roles:
            return {"right": case.word in play["said"]}
        reply = await context.roles["referee"].ask([plugin.Message("user", play["said"])])
        return {"right": reply.text == "pardon"}

    def score(self, case, play, evidence):
        points = self.options.points.get("right" if evidence["right"] else "wrong", 0)
        return plugin.Score(points, "Compared.")
