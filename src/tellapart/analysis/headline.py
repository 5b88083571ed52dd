"""The sentences that open every form of the report: who is best, or why that is unknown."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations

from tellapart.analysis.hiding import hidden_ahead
from tellapart.analysis.summary import PlayerSummary, Summary
from tellapart.analysis.warnings.scores import at_ceiling, at_floor
from tellapart.core.players import HUMAN
from tellapart.core.text import count, listed, span
from tellapart.core.trials import SEPARATING_ONLY
from tellapart.stats.standings import Verdict
from tellapart.stats.verdict_sentences import forecast

_MOST_SENTENCES = 3
_MOST_LEVELS = 4
MADE_UP = "These players are scripted stand-ins for models, and their numbers are made up."


def answer(summary: Summary) -> list[str]:
    """A few sentences, the main one first. They name no case."""
    return [*findings(summary), *([MADE_UP] if summary.is_made_up else [])]


def findings(summary: Summary) -> list[str]:
    """The answer's first one to three sentences, for where MADE_UP is said once for all."""
    caveats, rest = _caveats_and_findings(summary)
    return [*caveats, *rest][:_MOST_SENTENCES]


def in_brief(summary: Summary) -> str:
    """The main sentence, with whatever it would mislead without."""
    caveats, rest = _caveats_and_findings(summary)
    hidden = hidden_ahead(summary.unbeaten, summary)
    return " ".join(filter(None, [*caveats, *rest[:1], hidden]))


def _caveats_and_findings(summary: Summary) -> tuple[list[str], list[str]]:
    if not summary.rows:
        return [], ["Nothing has been played yet."]
    summary = _without_people_who_only_tried(summary)
    caveats, sentences = [], []
    if all(row.is_control for row in summary.rows):
        here = "are shown" if summary.whole else "played"
        caveats.append(f"Only controls {here}: these scores test the grader, not any model.")
    unfinished = [row for row in summary.contenders if not row.standing.complete]
    if unfinished:
        caveats.append(_incomplete(unfinished))
    complete = summary.complete_contenders
    if groups := _split_by_selection(summary):
        sentences += groups
    elif complete and summary.has_only_programs:
        sentences += _programs_only(summary)
    elif len(complete) == 1:
        sentences += _alone(summary)
    elif complete:
        main, *rest = _compared(summary)
        among = "those that finished" if all(map(summary.is_finished, complete)) else "the rest"
        if summary.whole:
            among = f"{among}, of the players shown" if unfinished else "the players shown"
        main = f"Among {among}: {main}" if unfinished or summary.whole else main
        sentences += [main, hidden_ahead(summary.unbeaten, summary)]
        sentences += [*_breaking_levels(complete), *rest]
    return caveats, list(filter(None, sentences))


def _advice(summary: Summary, sentence: str, for_readers: str = "") -> str:
    """The sentence, if it is read by someone who can play more trials."""
    result_set = summary.result_set
    return sentence if result_set.is_stored and not result_set.is_shared else for_readers


def _without_people_who_only_tried(summary: Summary) -> Summary:
    """One game of `play` tells nobody apart, and would hide the answer about the models."""
    if all(row.info.harness == HUMAN for row in summary.contenders):
        return summary
    whole = summary.whole and _without_people_who_only_tried(summary.whole)
    rows = [row for row in summary.rows if row.info.harness != HUMAN or summary.is_finished(row)]
    is_same = len(rows) == len(summary.rows) and whole is summary.whole
    return summary if is_same else replace(summary, rows=rows, whole=whole)


def _breaking_levels(rows: Sequence[PlayerSummary]) -> list[str]:
    levels = [f"{row.breaking_level.in_words} for {row.name}" for row in rows if row.breaking_level]
    # "6 for c and 2 more" would give the others c's level.
    shown, others = levels[:_MOST_LEVELS], len(levels[_MOST_LEVELS:])
    more = f" (the table has {others:,} more)" if others else ""
    return [f"Breaking levels: {listed(shown, _MOST_LEVELS)}{more}."] if levels else []


def _names(rows: Sequence[PlayerSummary]) -> str:
    return listed([row.name for row in rows])


def _incomplete(rows: Sequence[PlayerSummary]) -> str:
    measured = sum(row.standing.measured for row in rows)
    planned = count(sum(row.standing.planned for row in rows), "trial")
    return f"The result is incomplete, with {measured:,} of {planned} measured for {_names(rows)}."


def _split_by_selection(summary: Summary) -> list[str]:
    """An answer for each side, if --separating-only players cannot be compared with the rest."""
    selective = summary.result_set.players_with(SEPARATING_ONLY)
    few = [row for row in summary.complete_contenders if row.name in selective]
    rest = [row for row in summary.complete_contenders if row.name not in selective]
    if not any(summary.outcome(a, b) == "incomplete" for a in few for b in rest):
        return []
    sides = [
        (_alone if len(rows) == 1 else _compared)(replace(summary, rows=rows))[0]
        for rows in (few, rest)
    ]
    among = ", among the players shown" if summary.whole else ""
    advice = f"To compare {_names(few)} with {_names(rest)}, run without --separating-only."
    finding = f"{_names(few)} left out cases, and so cannot be compared with {_names(rest)}."
    return [
        f"On the separating cases only{among}: {sides[0]}",
        f"Among the others shown: {sides[1]}" if summary.whole else sides[1],
        _advice(summary, advice, finding),
    ]


def _programs_only(summary: Summary) -> list[str]:
    rows, unit = summary.complete_contenders, summary.scale.unit
    top = max(rows, key=lambda row: row.score)
    score = summary.scale.show(top.score)
    joint = "joint " if sum(row.score == top.score for row in rows) > 1 else ""
    highest = f", the {joint}highest" if len(rows) > 1 else ""
    which = " shown" if summary.whole else ""
    which += " that finished" if len(rows) < len(summary.contenders) else ""
    if highest and which:
        highest += f" among the players{which}"
    scored = f"The {unit} of {top.name} scored {score}{highest}."
    if top.is_control:
        return [scored]
    if len(rows) == 1:
        little = f"One {unit} says little about the model"
        return [scored, _advice(summary, f"{little}: add more with --repeats.", f"{little}.")]
    return [
        f"Cannot tell the models {_names(rows)} apart on one {unit} each.",
        scored,
        _advice(summary, "To compare the models, add more with --repeats."),
    ]


def _alone(summary: Summary) -> list[str]:
    [row] = summary.complete_contenders
    scale, units = summary.scale, len(row.standing.units)
    scored = (
        f"{row.name} scored {scale.show(row.score)} on {count(units, scale.unit)} "
        f"(95% interval {scale.show_interval(row.interval)})."
    )
    if level := row.breaking_level:
        scored = (
            f"The breaking level of {row.name} is {level.in_words} "
            f"(95% interval: {level.interval_in_words})."
        )
    if len(summary.contenders) > 1 or row.is_control:
        return [scored, hidden_ahead([row], summary)]
    if len(summary.of_all.contenders) > 1:
        return [scored, hidden_ahead([row], summary) or "Its rivals are hidden."]
    return [scored, "There is no other model to compare it with."]


def _compared(summary: Summary) -> list[str]:
    rows = summary.complete_contenders
    leaders = summary.unbeaten or rows
    if len(leaders) == 1:
        # Being the only unbeaten player is not enough: a winner must beat every other.
        [top] = leaders
        leaders = [row for row in rows if row is top or summary.outcome(top, row) != "better"]
    if len(leaders) == 1:
        return _winner(leaders[0], summary)
    names = {row.name for row in leaders}
    behind = [row for row in rows if row.name not in names]
    trailing = [f"{_names(behind)} {'is' if len(behind) == 1 else 'are'} behind."] if behind else []
    return [*_no_winner(leaders, summary), *trailing]


def _winner(winner: PlayerSummary, summary: Summary) -> list[str]:
    others = [row for row in summary.complete_contenders if row is not winner]
    closest = summary.between(winner, others[0]).sentence
    everyone = "both" if len(others) == 2 else f"all {len(others)}"
    # Under --until-clear, a clear lead is where the run is meant to end.
    if winner.standing.rank or winner.name in summary.result_set.stopping_players:
        title = "" if summary.whole else "the best, "
        best = f"{winner.name} is {title}clearly ahead of {everyone} others."
        return [closest] if len(others) == 1 else [best, closest]
    extent = summary.shortfall(winner) or f"fewer {summary.scale.unit}s than another player"
    if len(others) == 1:
        return [closest, f"{winner.name} has no rank, with {extent}."]
    return [
        f"{winner.name} has no rank, with {extent}, but on those it is ahead of {everyone} others.",
        closest,
    ]


def _no_winner(leaders: Sequence[PlayerSummary], summary: Summary) -> list[str]:
    names, ladder = _names(leaders), summary.spec.ladder
    pairs = [summary.between(a, b) for a, b in combinations(leaders, 2)]
    if incomplete := [pair for pair in pairs if pair.verdict == "incomplete"]:
        return [incomplete[0].sentence]
    if len(at_ceiling(summary)) == len(leaders) and not leaders[0].is_control:
        return [
            f"Cannot tell {names} apart: they are at the ceiling of this benchmark.",
            _advice(summary, ladder.higher, "It needs higher levels.")
            if ladder
            else "It needs harder cases.",
        ]
    if at_floor(summary) and ladder:
        return [f"Cannot tell {names} apart: they are at the foot of the ladder."]
    if at_floor(summary) and not summary.is_single_task:
        return [
            f"Cannot tell {names} apart: they are at the floor of this benchmark.",
            "It needs easier cases, or its grader is at fault.",
        ]
    shared, unit = [pair.cases for pair in pairs], summary.scale.unit
    cases = count(shared[0], unit) if len(set(shared)) == 1 else f"{span(shared)} {unit}s"
    if summary.is_single_task:
        names, cases = f"the models {names}", f"{cases} each"
    if all(pair.verdict == "same" for pair in pairs):
        margin = summary.scale.show_gap(summary.scale.same_within)
        return [f"{_names(leaders)} are the same to within {margin} on {cases}."]
    return [f"Cannot tell {names} apart on {cases}.", _outlook(pairs, unit)]


def _outlook(pairs: Sequence[Verdict], unit: str) -> str:
    """What it would take to settle the highest placed pair that is still open."""
    pair = next((each for each in pairs if each.verdict == "unclear"), pairs[0])
    whom = ""
    if len(pairs) > 1:
        whom = " for the top two" if pair is pairs[0] else f" for {pair.a} and {pair.b}"
    clause = forecast(pair.more_cases, unit, pair.grades)
    return f"{clause[0].upper()}{clause[1:]}{whom}."
