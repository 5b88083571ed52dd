"""One trial in a terminal: what was said, and why it scored as it did."""

from collections import Counter
from collections.abc import Iterator, Sequence

from rich.console import Console
from rich.text import Text

from tellapart.analysis.result_set import ResultSet
from tellapart.core import text
from tellapart.core.players import PLAYER
from tellapart.core.trials import EarlierPlay, Line, Trial
from tellapart.report.tables import NOT_PLAYED, TextTable
from tellapart.report.terminal import say
from tellapart.store import Journal

_ONLY_IN_HTML = ("image", "replay")
_LABEL_STYLE = "bold cyan"
_WIDEST_FOLDED_LINE = 120
# A longer message to the player keeps only the lines at its start and its end.
_MOST_LINES, _FIRST_LINES, _LAST_LINES = 40, 20, 5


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


def print_trial(
    console: Console, result_set: ResultSet, trial: Trial, journal: Journal, *, full: bool = False
) -> None:
    print_lines = _print_lines if full else _print_folded
    title = (
        f"{result_set.player_of(trial)} on {result_set.case_of(trial).id}, repeat {trial.id.repeat}"
    )
    say(console, f"\n{result_set.setup.suite}: {title} ({result_set.source})", "bold")
    for number, play in enumerate(trial.earlier, 1):
        say(console, f"\nPlay {number}, which --redo replaced", "bold")
        print_lines(console, journal.transcript_of(play))
        say(console, f"\n{outcome_of(play)}. {play.reason}")
    if trial.earlier:
        say(console, f"\nPlay {len(trial.earlier) + 1}, which counts", "bold")
    print_lines(console, journal.transcript_of(trial))
    attachments = journal.attachments(trial)
    for attachment in (each for each in attachments if each.kind not in _ONLY_IN_HTML):
        say(console, f"\n{attachment.title}:", _LABEL_STYLE)
        say(console, attachment.content)
    if kinds := Counter(each.kind for each in attachments if each.kind in _ONLY_IN_HTML):
        counts = " and ".join(text.count(number, kind) for kind, number in kinds.items())
        say(console, f"\n`tellapart report --html FILE` also shows {counts}.")
    say(console, f"\n{outcome_of(trial)}", "bold")
    say(console, trial.reason)
    for fact in (*metric_facts(trial), *play_facts(trial)):
        say(console, f"  {fact}")


def _print_lines(console: Console, lines: Sequence[Line]) -> None:
    for line in lines:
        say(console, f"\n{speaker_of(line)}:", _LABEL_STYLE)
        say(console, line.text, _style_of(line))


def _style_of(line: Line) -> str:
    return "" if line.speaker == "assistant" else "dim"


def _print_folded(console: Console, lines: Sequence[Line]) -> None:
    """Messages of one line stand together, each beside its speaker. A tool's output is a block."""
    kept = list(_folded(lines, min(console.width, _WIDEST_FOLDED_LINE)))
    follows_short = False
    for line in kept:
        if is_short := "\n" not in line.text and line.speaker != "tool":
            label = ("" if follows_short else "\n") + text.escape_controls(f"{speaker_of(line)}: ")
            words = text.escape_controls(line.text), _style_of(line)
            console.print(Text.assemble((label, _LABEL_STYLE), words), soft_wrap=True)
        else:
            _print_lines(console, [line])
        follows_short = is_short
    if kept != list(lines):
        say(console, "\nParts of this transcript are folded. Add --full to print it all.", "dim")


def _folded(lines: Sequence[Line], width: int) -> Iterator[Line]:
    """The player's replies stay whole."""
    just_shown: set[str] = set()
    for line in lines:
        is_reply = line.speaker == "assistant"
        if line.role != PLAYER:
            if is_reply:
                short = _on_one_line(line, width)
                just_shown.add(short.text)
                yield short
        elif line.speaker == "system":
            yield _on_one_line(line, width)
        elif is_reply:
            just_shown.clear()
            yield line
        elif line.text not in just_shown:  # A host's word is often passed on as it is.
            yield _without_its_middle(line)


def _on_one_line(line: Line, width: int) -> Line:
    words = Text(text.escape_controls(" ".join(line.text.split())))
    words.truncate(max(width - len(speaker_of(line)) - len(": "), 1), overflow="ellipsis")
    return line._replace(text=words.plain)


def _without_its_middle(line: Line) -> Line:
    rows = line.text.split("\n")
    if len(rows) > _MOST_LINES:
        middle = slice(_FIRST_LINES, -_LAST_LINES)
        rows[middle] = [f"[{text.count(len(rows[middle]), 'line')} folded]"]
    return line._replace(text="\n".join(rows))


def outcome_of(trial: Trial | EarlierPlay) -> str:
    score = "" if trial.score is None else f", score {text.plain_number(trial.score)}"
    failure = f" ({trial.failure})" if trial.failure else ""
    if isinstance(trial, Trial) and (was := trial.overruled):
        return f"Overruled{score} in place of {text.plain_number(was.score)}: {was.why}"
    return f"{trial.status.capitalize()}{failure}{score}"


def metric_facts(trial: Trial) -> Iterator[str]:
    if trial.reviewed is not None:
        yield f"your grade in the review: {'pass' if trial.reviewed else 'fail'}"
    for name, value in trial.metrics.items():
        if value is not None:
            yield f"{name}: {text.plain_number(value)}"


def play_facts(trial: Trial) -> Iterator[str]:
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
