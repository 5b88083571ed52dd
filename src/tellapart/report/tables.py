"""A summary as tables of plain text, for any form of the report to lay out."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from tellapart.analysis.ladder import SCORE, Rung, rungs_of
from tellapart.analysis.measures import confusion, in_natural_order, latency, metric_of
from tellapart.analysis.play_styles import style_of
from tellapart.analysis.summary import PlayerSummary, Summary
from tellapart.core import text
from tellapart.core.players import PLAYER
from tellapart.core.score_spec import Chart
from tellapart.core.trials import Spend

NOT_PLAYED = "not played"


@dataclass(frozen=True)
class TextTable:
    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    labels: int = 1
    """How many columns hold words. The rest hold numbers."""
    by_player: bool = False
    """It has a column for each player, so a narrow terminal may split it into several tables."""


def sample_size(summary: Summary) -> str:
    result_set = summary.result_set
    if summary.is_single_task:
        return text.count(len(result_set.trials), summary.scale.unit)
    cases, units = text.count(len(result_set.cases), "case"), result_set.unit_count
    return cases if units == len(result_set.cases) else f"{cases} ({units:,} with twins as one)"


def roles(summary: Summary) -> list[str]:
    return [f"{role} {info.name}" for role, info in summary.result_set.roles_at_work.items()]


def failures(row: PlayerSummary) -> str:
    return ", ".join(f"{number} {kind}" for kind, number in row.failures.items())


def label(row: PlayerSummary, summary: Summary) -> str:
    """The player's name, and what it lacks if its run is unfinished."""
    shortfall = summary.shortfall(row)
    return f"{row.name} ({shortfall})" if shortfall else row.name


def leaderboard(summary: Summary) -> TextTable:
    header = ["Rank", "Player", summary.spec.score, "95% interval", "Measured", "Failed"]
    return TextTable("", header, [_standing(row, summary) for row in summary.rows], labels=2)


def _standing(row: PlayerSummary, summary: Summary) -> list[str]:
    standing = row.standing
    # A partial score would be read as the final one.
    name, score, interval = row.name, "incomplete", "-"
    if standing.complete:
        name, score = label(row, summary), summary.scale.show(row.score)
        if not summary.is_one_sample(row):
            interval = summary.scale.show_interval(row.interval)
    coverage = f"{standing.measured} of {summary.planned(row)}"
    return [str(summary.rank(row) or "-"), name, score, interval, coverage, failures(row) or "0"]


def breaking_levels(summary: Summary) -> TextTable:
    """Without rows if the suite has no ladder."""
    lines = [
        [label(row, summary), level.in_words, level.interval_in_words]
        for row in summary.rows
        if (level := row.breaking_level)
    ]
    title = "Breaking level, at which a player wins half its games"
    return TextTable(title, ["Player", "Level", "95% interval"], lines)


def by_level(chart: Chart, summary: Summary) -> TextTable:
    columns = [
        {rung.level: rung_in_words(rung, chart, summary) for rung in rungs_of(row.trials, chart.x)}
        for row in summary.complete_rows
    ]
    levels = sorted({level for own in columns for level in own})
    lines = [[f"{level:g}", *(own.get(level, "-") for own in columns)] for level in levels]
    lines = [line for line in lines if set(line[1:]) - {"-"}]
    return TextTable(chart.title, ["Level", *_player_columns(summary)[1:]], lines, by_player=True)


def rung_in_words(rung: Rung, chart: Chart, summary: Summary) -> str:
    if chart.y != SCORE:
        return text.measure(rung.mean(chart.y), summary.metric(chart.y))
    return f"{text.plain_number(rung.won)} of {len(rung.played)}" if rung.played else NOT_PLAYED


def styles(summary: Summary) -> TextTable:
    """Without rows if the suite has no styles."""
    lines = []
    for row in summary.complete_rows:
        name = label(row, summary)
        if fit := style_of(row, summary):
            lines.append([name, fit.style.name, fit.evidence])
        elif summary.spec.styles:
            lines.append([name, "none", "No style fits, or there is too little to tell by."])
    return TextTable("Styles", ["Player", "Style", "Evidence"], lines, labels=3)


def measures(summary: Summary) -> TextTable:
    rows = summary.complete_rows
    lines = [
        [metric.label, *(text.measure(row.metrics[metric.key], metric) for row in rows)]
        for metric in summary.reported_metrics
    ]
    return TextTable("Measures", _player_columns(summary), lines, by_player=True)


def details(summary: Summary) -> Iterator[TextTable]:
    """The metrics, then those of the suite's charts that can be shown as tables."""
    yield measures(summary)
    for chart in summary.spec.charts:
        if chart.kind == "breakdown":
            yield _breakdown(chart, summary)
        elif chart.kind == "confusion":
            yield _confusion(chart, summary)
        elif chart.kind == "by_level":
            yield by_level(chart, summary)


def _player_columns(summary: Summary) -> list[str]:
    return ["", *(label(row, summary) for row in summary.complete_rows)]


def _breakdown(chart: Chart, summary: Summary) -> TextTable:
    scores = [summary.breakdown(row, chart) for row in summary.complete_rows]
    lines = [
        [name, *(breakdown_cell(own.get(name), chart, summary) for own in scores)]
        for name in in_natural_order(name for own in scores for name in own)
    ]
    return TextTable(chart.title, _player_columns(summary), lines, by_player=True)


def breakdown_cell(value: float | None, chart: Chart, summary: Summary) -> str:
    if key := metric_of(chart):
        return text.measure(value, summary.metric(key))
    return "-" if value is None else summary.scale.show(value)


def _confusion(chart: Chart, summary: Summary) -> TextTable:
    rows = summary.complete_rows
    matrices = {label(row, summary): confusion(row.trials, chart.x, chart.y) for row in rows}
    given = in_natural_order(
        name for each in matrices.values() for line in each.values() for name in line
    )
    lines = [
        [player if index == 0 else "", expected, *(str(line.get(name, 0)) for name in given)]
        for player, matrix in matrices.items()
        for index, (expected, line) in enumerate(matrix.items())
    ]
    return TextTable(chart.title, ["Player", chart.x.capitalize(), *given], lines, labels=2)


def disagreements(summary: Summary) -> Iterator[TextTable]:
    def shown(score: float | None) -> str:
        return "-" if score is None else summary.scale.show(score)

    for judge in summary.result_set.other_judges or ():
        lines = [
            [
                *(each.case, each.player, ", ".join(each.metrics), str(each.repeat)),
                *(shown(each.score), shown(each.other_score)),
            ]
            for each in judge.disagreements
        ]
        header = ["Case", "Player", "Measures that differ", "Repeat"]
        header += [f"By {judge.ours}", f"By {judge.theirs}"]
        yield TextTable("Where the judges disagree", header, lines, labels=3)


def sittings(summary: Summary) -> TextTable:
    """Without rows unless a player sat again."""
    lines = [
        [
            summary.result_set.players[key].name if number == 1 else "",
            *(str(number), each.day or "-", ", ".join(each.versions.get(PLAYER, ())) or "-"),
            each.change.comparison.verdict if each.change else "-",
            "incomplete" if each.score is None else summary.scale.show(each.score),
        ]
        for key, own in summary.result_set.sittings.items()
        for number, each in enumerate(own, 1)
    ]
    header = ["Player", "Sitting", "Day", "Model version", "Against earlier", summary.spec.score]
    return TextTable("Sittings", header, lines, labels=5)


def spending(summary: Summary) -> TextTable:
    """Each model's tokens, latency and cost. Controls have none, and are left out."""
    lines, in_role = [], summary.result_set.roles
    for row in summary.rows:
        for role, spend in row.spend.items():
            if spend.calls and not in_role.get(role, row.info).is_control:
                name = f"{row.name}'s {role}" if role in in_role else label(row, summary)
                lines.append([name, *_spent(spend)])
    header = ["", "Calls", "Input (cached)", "Output (reasoning)", "Latency", "Cost"]
    return TextTable("Tokens and cost", header, lines)


def _spent(spend: Spend) -> list[str]:
    usage, seconds = spend.usage, latency(spend)
    return [
        f"{spend.calls:,}",
        _with_part(usage.input_tokens, usage.cached_tokens),
        _with_part(usage.output_tokens, usage.reasoning_tokens),
        text.UNKNOWN if seconds is None else f"{seconds:.2f} s",
        text.dollars(usage.cost_usd),
    ]


def _with_part(whole: int | None, part: int | None) -> str:
    return f"{text.tokens(whole)} ({part:,})" if part else text.tokens(whole)
