"""`report -m`: hiding a player changes no verdict, and leaves no trace of its name."""

import io
import json
import random
from dataclasses import replace

import pytest
from made_up_results import random_results, results
from rich.console import Console

from tellapart.analysis.headline import answer
from tellapart.analysis.hiding import only_players, with_only
from tellapart.analysis.main_sets import with_listings
from tellapart.analysis.next_step import next_step
from tellapart.analysis.overview import main_overview
from tellapart.analysis.pick import pick
from tellapart.analysis.placing import Placer
from tellapart.analysis.program_comparison import headline_program_verdicts, program_verdicts
from tellapart.analysis.result_warning import ResultWarning
from tellapart.analysis.sharing import for_sharing
from tellapart.analysis.summary import summarise
from tellapart.analysis.warnings import find_warnings
from tellapart.core.score_spec import ScoreSpec
from tellapart.report.as_json import summary_json
from tellapart.report.markdown import render_markdown
from tellapart.report.overview import overview_table
from tellapart.report.tables import leaderboard
from tellapart.report.terminal import print_summary

THREE = {"Aldo": [1] * 60, "Bree": [1, 0] * 30, "Cyd": [0] * 60}


def verdicts_on(names, summary):
    found, rows = summary_json(summary), [row for row in summary.rows if row.name in names]
    pairs = found["verdicts"] + found["program_verdicts"]
    return (
        [each for each in found["players"] if each["player"] in names],
        [each for each in pairs if {each["a"], each["b"]} <= names],
        [
            line
            for row, line in zip(summary.rows, leaderboard(summary).rows, strict=True)
            if row.name in names
        ],
        [summary.awaits_review(row) for row in rows],
        [Placer(summary.result_set).corrected(row.trials)[0] for row in rows],
    )


@pytest.mark.parametrize("seed", range(30))
def test_the_players_shown_have_the_results_of_the_whole_and_no_other_is_named(seed):
    whole, rng = summarise(random_results(seed)), random.Random(seed)
    everyone = [row.name for row in whole.rows]
    names = set(rng.sample(everyone, rng.randrange(1, len(everyone))))
    kept = only_players(whole, names)
    [(shared, _)] = for_sharing([kept])
    assert {row.name for row in kept.rows} == {row.name for row in shared.rows} == names
    assert verdicts_on(names, kept) == verdicts_on(names, whole)
    assert verdicts_on(names, shared)[1:] == verdicts_on(names, whole)[1:]
    assert [row.name for row in shared.whole.rows] == everyone

    terminal = io.StringIO()
    print_summary(Console(file=terminal, width=200), kept)
    for text in (terminal.getvalue(), json.dumps(summary_json(kept)), render_markdown([kept])):
        assert not [name for name in set(everyone) - names if name.split(":")[-1] in text]
        assert "hidden. Verdicts, ranks" in text
        assert "is the best" not in text and "has the best" not in text


def test_the_answer_and_pick_are_among_those_shown_and_admit_a_better_player():
    kept = only_players(summarise(results(THREE)), {"Bree", "Cyd"})
    main, better = answer(kept)
    assert main.startswith("Among the players shown: Bree is better than Cyd on 60 cases")
    assert better == "A hidden player is clearly better than Bree."
    assert pick(kept).reason.startswith("Among the players shown, Bree is clearly ahead")
    assert pick(kept).reason.endswith(better)
    assert [kept.rank(row) for row in kept.rows] == [2, 3]


@pytest.mark.parametrize(
    ("name", "words"),
    [("Aldo", "Its rivals are hidden."), ("Cyd", "2 hidden players are clearly better than Cyd.")],
)
def test_a_lone_player_is_not_said_to_lack_a_rival(name, words):
    kept = only_players(summarise(results(THREE)), {name})
    assert answer(kept)[1:] == [words]
    assert next_step(kept) is None


def test_hiding_the_strong_players_finds_no_fault_with_the_cases():
    whole = summarise(results(THREE | {"Dov": [0] * 60}))
    kinds = {each.kind for each in find_warnings(only_players(whole, {"Cyd", "Dov"}))}
    assert kinds == {"players_hidden", "separating_cases"}


def test_a_note_made_at_loading_is_hidden_with_its_player():
    notes = [ResultWarning("stale", f"{n} is stale.", shareable=True, players=(n,)) for n in THREE]
    kept = only_players(summarise(results(THREE, notes=notes)), {"Cyd"})
    for found in (find_warnings(kept), for_sharing([kept])[0][1]):
        assert [each.message for each in found if each.kind == "stale"] == ["Cyd is stale."]


def test_programs_on_either_side_of_a_hidden_one_are_still_compared():
    spec = ScoreSpec("Points", repeat_unit="program", paired_series={"games": "Level 5"})
    played = results({"Aldo": [1], "Bree": [0.5], "Cyd": [0]}, spec=spec)
    trials = [replace(t, series={"games": [t.score] * 20}) for t in played.trials]
    kept = only_players(summarise(replace(played, trials=trials)), {"Aldo", "Cyd"})
    [found] = headline_program_verdicts(program_verdicts(kept))
    assert (found.a, found.b, found.verdict) == ("Aldo", "Cyd", "better")


def test_the_overview_keeps_its_columns_and_titles():
    sets = [
        results({"Aldo": [1], "Bree": [0]}, source="a"),
        results({"Aldo": [1], "Cyd": [0]}, source="b"),
        results({"Cyd": [1]}, source="b", options={"turns": 2}),
        results({"Bree": [1], "Cyd": [0]}, suite="other"),
    ]
    whole = list(map(summarise, with_listings(sets)))
    kept = with_only(whole, {"Cyd"})
    assert [each.result_set.title for each in kept] == ["quiz 2", "quiz 3", "other"]
    for shown in (kept, [summary for summary, _ in for_sharing(kept)]):
        table = overview_table(main_overview(shown))
        assert table.header == ["Player", "other", "quiz 2", "Cost"]
        assert [line[0] for line in table.rows] == ["Cyd"]
