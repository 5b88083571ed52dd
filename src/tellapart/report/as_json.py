"""The report for scripts. Only sittings have dates, so equal results give equal text."""

from dataclasses import asdict

from tellapart.analysis.headline import answer
from tellapart.analysis.ladder import SCORE, rungs_of
from tellapart.analysis.measures import confusion, metric_of
from tellapart.analysis.next_step import next_step
from tellapart.analysis.pick import pick
from tellapart.analysis.play_styles import style_of
from tellapart.analysis.program_comparison import program_verdicts
from tellapart.analysis.result_set import ResultSet
from tellapart.analysis.result_warning import ResultWarning
from tellapart.analysis.review import review_of
from tellapart.analysis.summary import PlayerSummary, Summary
from tellapart.analysis.tiers import tiers
from tellapart.analysis.warnings import find_warnings
from tellapart.core.messages import Json
from tellapart.core.players import PLAYER
from tellapart.report.review import review_json
from tellapart.stats.standings import Verdict


def summary_json(summary: Summary) -> Json:
    result_set, found = summary.result_set, find_warnings(summary)
    chosen, step = pick(summary), next_step(summary)
    return {
        "suite": result_set.setup.suite,
        "answer": " ".join(answer(summary)),
        "source": result_set.source,
        "public": result_set.public,
        "cases": len(result_set.cases),
        "helpers": {role: info.name for role, info in result_set.roles.items()},
        "players": [_player(row, summary) for row in summary.rows],
        "verdicts": list(map(_verdict, summary.verdicts)),
        "tiers": [[row.name for row in tier] for tier in tiers(summary)],
        "pick": chosen and {"player": chosen.row.name, "reason": chosen.reason},
        "next": step and asdict(step),
        "program_verdicts": [asdict(verdict) for verdict in program_verdicts(summary)],
        "warnings": [_warning(each) for each in found if each.warns],
        "notes": [_warning(each) for each in found if not each.warns],
        **({"hidden_players": len(summary.hidden)} if summary.whole else {}),
        **({"review": review_json(review)} if (review := review_of(summary)) else {}),
    } | _other_judges(result_set)


def _verdict(verdict: Verdict) -> Json:
    fields = asdict(verdict)
    if grades := fields.pop("grades"):
        fields |= {"more_grades": grades.needed, "ungraded": grades.left}
    return fields


def _other_judges(result_set: ResultSet) -> Json:
    if result_set.other_judges is None:
        return {}
    judges = [
        {
            "helpers": dict(each.roles),
            "compared": each.compared,
            "disagreements": [asdict(trial) for trial in each.disagreements],
        }
        for each in result_set.other_judges
    ]
    return {"other_judges": judges}


def _warning(warning: ResultWarning) -> Json:
    return {"kind": warning.kind, "message": warning.in_full, "cases": list(warning.cases)}


def _player(row: PlayerSummary, summary: Summary) -> Json:
    standing, charts = row.standing, summary.spec.charts
    fit = style_of(row, summary)
    return {
        "player": row.name,
        "harness": row.info.harness,
        "model_versions": row.model_versions,
        "planned": summary.planned(row),
        "measured": standing.measured,
        "finished": summary.is_finished(row),
        "failed": row.failures,
        "rank": standing.rank,
        "score": standing.score,
        "low": standing.low,
        "high": standing.high,
        "metrics": row.metrics,
        "style": {"name": fit.style.name, "evidence": fit.evidence} if fit else None,
        **_breakdowns(row, summary),
        **_ladder(row, summary),
        **_sittings(row, summary),
        "confusion": next(
            (confusion(row.trials, c.x, c.y) for c in charts if c.kind == "confusion"), None
        ),
        "usage": asdict(row.spend[PLAYER].usage),
        "helper_usage": {
            role: asdict(spend.usage) for role, spend in row.spend.items() if role != PLAYER
        },
    }


def _breakdowns(row: PlayerSummary, summary: Summary) -> Json:
    scores: Json = {}
    metrics: Json = {}
    for chart in summary.spec.charts_of("breakdown"):
        by_label = metrics.setdefault(key, {}) if (key := metric_of(chart)) else scores
        by_label[chart.x] = summary.breakdown(row, chart)
    return {"breakdowns": scores} | ({"metric_breakdowns": metrics} if metrics else {})


def _sittings(row: PlayerSummary, summary: Summary) -> Json:
    sittings = [
        {
            "day": each.day,
            "score": each.score,
            "model_versions": each.versions.get(PLAYER, ()),
            "change": each.change and asdict(each.change.comparison),
        }
        for each in summary.result_set.sittings.get(row.trials[0].id.player, ())
    ]
    return {"sittings": sittings} if sittings else {}


def _ladder(row: PlayerSummary, summary: Summary) -> Json:
    if not (ladder := summary.spec.ladder):
        return {}
    means = [chart.y for chart in summary.spec.charts_of("by_level") if chart.y != SCORE]
    levels = [
        {"level": rung.level, "played": len(rung.played), "won": rung.won}
        | {key: rung.mean(key) for key in means}
        for rung in rungs_of(row.trials, ladder.level)
    ]
    return {"breaks_at": row.breaking_level and row.breaking_level.in_words, "levels": levels}
