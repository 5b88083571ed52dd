"""A summary as tables of plain text, for any form of the report to lay out."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from tellapart.analysis.measures import breakdown, confusion
from tellapart.analysis.styles import style_of
from tellapart.analysis.summary import PlayerSummary, Summary
from tellapart.core import text
from tellapart.core.score_spec import Chart


@dataclass(frozen=True)
class TextTable:
    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    labels: int = 1
    """How many columns hold words. The rest hold numbers."""
    by_player: bool = False
    """It has a column for each player, so it may be continued below."""


def extent(summary: Summary) -> str:
    result_set = summary.result_set
    if summary.is_single_task:
        return text.count(len(result_set.trials), summary.scale.unit)
    cases = text.count(len(result_set.cases), "case")
    # The verdicts below count in the same way.
    units = len({(case.twin, None if case.twin else key) for key, case in result_set.cases.items()})
    return cases if units == len(result_set.cases) else f"{cases} ({units:,} with twins as one)"


def heading(summary: Summary) -> str:
    result_set = summary.result_set
    parts = [extent(summary) + ("" if summary.is_single_task else f" from {result_set.source}")]
    parts += [f"{role} {info['name']}" for role, info in result_set.setup.roles.items()]
    return f"{result_set.setup.suite}: {', '.join(parts)}"


def label(row: PlayerSummary, summary: Summary) -> str:
    """The player's name, and what it lacks if its run is unfinished."""
    shortfall = summary.shortfall(row)
    return f"{row.name} ({shortfall})" if shortfall else row.name


def leaderboard(summary: Summary) -> TextTable:
    header = ["Rank", "Player", summary.spec.score, "95% interval", "Measured", "Failed"]
    return TextTable("", header, [_standing(row, summary) for row in summary.rows], labels=2)


def _standing(row: PlayerSummary, summary: Summary) -> list[str]:
    standing, show = row.standing, summary.scale.show
    # The score of the part that happened to finish would be read as the score.
    score, interval = "incomplete", "-"
    if standing.complete:
        assert standing.score is not None and standing.low is not None and standing.high is not None
        score, interval = show(standing.score), f"{show(standing.low)} to {show(standing.high)}"
        if summary.is_one_sample(row):
            interval = "-"
    failures = ", ".join(f"{number} {kind}" for kind, number in row.failures.items())
    coverage = f"{standing.measured} of {standing.planned}"
    rank = None if summary.has_only_programs else standing.rank
    name = label(row, summary) if standing.complete else row.name
    return [str(rank or "-"), name, score, interval, coverage, failures or "0"]


def styles(summary: Summary) -> TextTable:
    """Without rows if the suite has no styles."""
    lines = []
    for row in summary.rows:
        name = label(row, summary)
        if fit := style_of(row, summary):
            lines.append([name, fit.style.name, fit.evidence])
        elif summary.spec.styles and row.standing.complete:
            lines.append([name, "none", "No style fits, or there is too little to tell by."])
    return TextTable("Styles", ["Player", "Style", "Evidence"], lines, labels=3)


def details(summary: Summary) -> Iterator[TextTable]:
    """Metrics and the suite's own views, for the players with nothing unmeasured."""
    rows = [row for row in summary.rows if row.standing.complete]
    metrics = [
        [metric.label, *(text.measure(row.metrics[metric.key], metric) for row in rows)]
        for metric in summary.spec.metrics
        if any(row.metrics[metric.key] is not None for row in rows)
    ]
    if metrics:
        yield TextTable("Measures", _header(rows, summary), metrics, by_player=True)
    for chart in summary.spec.charts if rows else ():
        if chart.kind == "breakdown":
            yield _breakdown(chart, rows, summary)
        elif chart.kind == "confusion":
            yield _confusion(chart, rows, summary)


def _header(rows: Sequence[PlayerSummary], summary: Summary) -> list[str]:
    return ["", *(label(row, summary) for row in rows)]


def _breakdown(chart: Chart, rows: Sequence[PlayerSummary], summary: Summary) -> TextTable:
    scores = [breakdown(summary.result_set, row.trials, chart.x) for row in rows]

    def cell(score: float | None) -> str:
        return "-" if score is None else summary.scale.show(score)

    names = sorted({name for own in scores for name in own})
    lines = [[name, *(cell(own.get(name)) for own in scores)] for name in names]
    return TextTable(chart.title, _header(rows, summary), lines, by_player=True)


def _confusion(chart: Chart, rows: Sequence[PlayerSummary], summary: Summary) -> TextTable:
    matrices = {label(row, summary): confusion(row.trials, chart.x, chart.y) for row in rows}
    given = sorted({name for each in matrices.values() for line in each.values() for name in line})
    lines = [
        [player if index == 0 else "", expected, *(str(line.get(name, 0)) for name in given)]
        for player, matrix in matrices.items()
        for index, (expected, line) in enumerate(matrix.items())
    ]
    return TextTable(chart.title, ["Player", chart.x.capitalize(), *given], lines, labels=2)


def spending(summary: Summary) -> TextTable:
    """What each model's calls took. Controls take nothing, and are left out."""
    lines = []
    for row in summary.rows:
        for role, spend in row.spend.items():
            helper = summary.result_set.setup.roles.get(role)
            if spend.calls and (helper["harness"] if helper else row.info.harness) != "control":
                usage = spend.usage
                lines.append(
                    [
                        f"{row.name}'s {role}" if helper else label(row, summary),
                        f"{spend.calls:,}",
                        _with_part(usage.input_tokens, usage.cached_tokens),
                        _with_part(usage.output_tokens, usage.reasoning_tokens),
                        f"{spend.seconds / spend.calls:.2f} s" if spend.seconds else "unknown",
                        text.dollars(usage.cost_usd),
                    ]
                )
    header = ["", "Calls", "Input (cached)", "Output (reasoning)", "Latency", "Cost"]
    return TextTable("Tokens and cost", header, lines)


def _with_part(whole: int | None, part: int | None) -> str:
    return f"{text.tokens(whole)} ({part:,})" if part else text.tokens(whole)
