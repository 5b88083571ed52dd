"""A tellapart suite with a judge: how many key points survive in a short summary?"""

import pydantic

from tellapart import plugin

LIMIT = 160
PROMPT = f"Summarise the text in at most {LIMIT} characters. Reply with the summary alone."
JUDGE = "Does the user's text state this point? Reply with yes or no alone.\n\nPoint: "


class Passage(plugin.Case):
    text: plugin.Text
    points: list[plugin.Text] = pydantic.Field(min_length=1)


def verdict(reply) -> str | None:
    word = plugin.final_text(reply.text).lower().strip("*. ")
    return word if word in ("yes", "no") else None


def scripted_judge(seen) -> str:
    point, summary = (message.text for message in seen.messages)
    return "yes" if point.removeprefix(JUDGE) in summary else "no"


def control(name: str, padding: int, score: int) -> plugin.Control:
    ranges = {"score": (score, score), "too_long": (1 - score, 1 - score)}
    return plugin.Control(
        name, lambda seen: "-" * padding + " ".join(seen.case.points), lambda cases: ranges
    )


class Summaries(plugin.Suite[Passage]):
    score_spec = plugin.ScoreSpec("Points kept", metrics=[plugin.Metric("too_long", "Too long")])
    case_type = Passage
    roles = {"judge": plugin.Role("who grades", control=plugin.Control("literal", scripted_judge))}
    controls = (control("perfect", padding=0, score=1), control("wordy", padding=LIMIT, score=0))

    def conditions(self) -> plugin.Conditions:
        return plugin.Conditions(play={"prompt": PROMPT}, examine={"prompt": JUDGE})

    def played_part(self, case: Passage) -> dict:
        return {"text": case.text}

    async def play(self, case: Passage, context: plugin.TrialContext) -> dict:
        messages = [plugin.Message("system", PROMPT), plugin.Message("user", case.text)]
        reply = await context.player.ask(messages)
        return {"summary": plugin.final_text(reply.text), "failure": plugin.failure_of(reply)}

    async def examine(self, case: Passage, play: dict, context: plugin.TrialContext) -> dict:
        summary, kept = plugin.Message("user", play["summary"][:LIMIT]), 0
        for point in case.points if summary.text and not play["failure"] else ():
            messages = [plugin.Message("system", JUDGE + point), summary]
            kept += verdict(await context.roles["judge"].ask(messages, readable=verdict)) == "yes"
        return {"kept": kept}

    def score(self, case: Passage, play: dict, evidence: dict) -> plugin.Score:
        if play["failure"]:
            return plugin.Score(0, play["failure"][1], failure=play["failure"][0])
        kept, metrics = evidence["kept"], {"too_long": float(len(play["summary"]) > LIMIT)}
        return plugin.Score(kept / len(case.points), f"Points kept: {kept}.", metrics=metrics)
