"""One trial in a terminal: what was said, and why it scored as it did."""

from collections import Counter
from collections.abc import Iterator, Sequence

from rich.console import Console

from tellapart.analysis.result_set import ResultSet
from tellapart.core import text
from tellapart.core.trials import EarlierPlay, Line, Trial
from tellapart.report.tables import NOT_PLAYED, TextTable
from tellapart.report.terminal import say
from tellapart.store import Journal

_ONLY_IN_HTML = ("image", "replay")


def speaker_of(line: Line) -> str:
    if line.speaker == "assistant":
        return line.role.capitalize()
    if line.speaker == "tool":
        return "Result"
    return f"{'Instructions to' if line.speaker == 'system' else 'To'} the {line.role}"


def list_of_trials(found: Sequence[tuple[ResultSet, Trial]]) -> TextTable:
    rows = [
        [
            result_set.case_of(trial).id,
            result_set.player_of(trial),
            _status(trial),
            str(trial.id.repeat),
            "-" if trial.score is None else text.plain_number(trial.score),
        ]
        for result_set, trial in found
    ]
    return TextTable("", ["Case", "Player", "Status", "Repeat", "Score"], rows, labels=3)


def _status(trial: Trial) -> str:
    if trial.skipped:
        return NOT_PLAYED
    return "overruled" if trial.overruled else trial.failure or trial.status


def print_trial(console: Console, result_set: ResultSet, trial: Trial, journal: Journal) -> None:
    title = (
        f"{result_set.player_of(trial)} on {result_set.case_of(trial).id}, repeat {trial.id.repeat}"
    )
    say(console, f"\n{result_set.setup.suite}: {title} ({result_set.source})", "bold")
    for number, play in enumerate(trial.earlier, 1):
        say(console, f"\nPlay {number}, which --redo replaced", "bold")
        _print_lines(console, journal.transcript_of(play))
        say(console, f"\n{outcome_of(play)}. {play.reason}")
    if trial.earlier:
        say(console, f"\nPlay {len(trial.earlier) + 1}, which counts", "bold")
    _print_lines(console, journal.transcript_of(trial))
    attachments = journal.attachments(trial)
    for attachment in (each for each in attachments if each.kind not in _ONLY_IN_HTML):
        say(console, f"\n{attachment.title}:", "bold cyan")
        say(console, attachment.content)
    if kinds := Counter(each.kind for each in attachments if each.kind in _ONLY_IN_HTML):
        counts = " and ".join(text.count(number, kind) for kind, number in kinds.items())
        say(console, f"\n`tellapart report --html FILE` also shows {counts}.")
    say(console, f"\n{outcome_of(trial)}", "bold")
    say(console, trial.reason)
    for fact in facts_of(trial):
        say(console, f"  {fact}")


def _print_lines(console: Console, lines: Sequence[Line]) -> None:
    for line in lines:
        say(console, f"\n{speaker_of(line)}:", "bold cyan")
        say(console, line.text, "" if line.speaker == "assistant" else "dim")


def outcome_of(trial: Trial | EarlierPlay) -> str:
    score = "" if trial.score is None else f", score {text.plain_number(trial.score)}"
    failure = f" ({trial.failure})" if trial.failure else ""
    if isinstance(trial, Trial) and (was := trial.overruled):
        return f"Overruled{score} in place of {text.plain_number(was.score)}: {was.why}"
    return f"{trial.status.capitalize()}{failure}{score}"


def facts_of(trial: Trial) -> Iterator[str]:
    if trial.reviewed is not None:
        yield f"your grade in the review: {'pass' if trial.reviewed else 'fail'}"
    for name, value in trial.metrics.items():
        if value is not None:
            yield f"{name}: {text.plain_number(value)}"
    for role, spend in trial.spend.items():
        usage = spend.usage
        parts = [text.count(spend.calls, "call"), *spend.model_versions]
        if usage.input_tokens is not None:
            parts.append(
                f"{usage.input_tokens:,} tokens in, {text.tokens(usage.output_tokens)} out"
            )
        parts += [f"{spend.seconds:.1f} s", f"cost {text.dollars(usage.cost_usd)}"]
        yield f"{role}: {', '.join(parts)}"
    if trial.earlier:
        yield f"before --redo: {'; '.join(map(outcome_of, trial.earlier)).lower()}"
    if trial.played_at:
        yield f"played: {trial.played_at[:16].replace('T', ' ')} UTC"
