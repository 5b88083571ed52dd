"""What a reader, a user of `compare` and a viewer of the demo are told, and are not."""

import io
import re
from dataclasses import replace

import pytest
from made_up_results import random_results, results
from rich.console import Console

from tellapart.analysis.headline import MADE_UP, answer
from tellapart.analysis.main_sets import conditions, with_listings
from tellapart.analysis.next_step import next_step
from tellapart.analysis.pick import pick
from tellapart.analysis.result_warning import finding_and_advice
from tellapart.analysis.sharing import for_sharing
from tellapart.analysis.summary import summarise
from tellapart.analysis.warnings import find_warnings
from tellapart.report.markdown import render_markdown
from tellapart.report.terminal import print_summary
from tellapart.report.view import views_of

INSTRUCTION = re.compile(
    r"--[a-z]|`|tellapart(?! compares| cannot)|\b[Yy]our?\b|private report|is not shown, since"
    r"|(?:^|[-.;:] )(?i:add|check|give|raise|read|run|running|try) ",
    re.MULTILINE,
)


def for_readers(summaries):
    return render_markdown(summaries).replace("`control:`", "").replace("\\", "")


def test_no_shared_sentence_is_an_instruction_and_no_finding_is_lost():
    advised = set()
    for seed in range(45):
        summary = summarise(random_results(seed))
        private = find_warnings(summary)
        advised |= {each.kind for each in private if INSTRUCTION.search(each.message)}
        assert not INSTRUCTION.findall(for_readers([summary])), seed
        [(shared, found)] = for_sharing([summary])
        assert {each.kind for each in found} == {each.kind for each in private}
        assert answer(shared)[0] == answer(summary)[0] and next_step(shared) is None
    assert advised >= {
        *("incomplete", "edited_cases", "cut_off", "context_overflow", "slips", "slipped"),
        *("ceiling", "floor", "suspect_labels", "possibly_unfair", "retired_cases", "idle_cases"),
        *("stopped_early", "cases_left_out", "programs_not_models", "own_instructions"),
    }


@pytest.mark.parametrize(
    ("finding", "advice"),
    [
        ("It took 1.5 s. That flatters it.", ""),
        ("Run times differ.", "If so, match them with --case id. It is free."),
        ("It may be right.", "If it is, `tellapart overrule` corrects it."),
        ("They may differ. It matters.", "Export again to have that checked."),
    ],
)
def test_a_message_written_in_a_piece_is_split_at_its_first_instruction(finding, advice):
    assert finding_and_advice(f"{finding} {advice}".strip()) == (finding, advice)


def test_scores_from_a_file_get_no_command_of_a_workspace():
    for seed in range(0, 150, 5):
        played = random_results(seed)
        trials = [replace(t, failure=None, metrics={}) for t in played.trials]
        summary = summarise(replace(played, trials=trials, retired_trials=0, is_stored=False))
        terminal = io.StringIO()
        print_summary(Console(file=terminal, width=200), summary)
        text = re.sub(r"With --\S+,|Add --json", "", terminal.getvalue())
        assert not re.findall(r".*(?:--[a-z]|`|tellapart|Running it|plain run).*", text), seed


def test_repeats_are_advised_without_the_option_for_a_table():
    rolls = {"a": [1, 1, 0, 1, 0, 1, 1, 0] * 30, "b": [0, 1, 1, 0, 1, 1, 0, 1] * 27 + [0] * 24}
    played = results(rolls, harness="table", is_stored=False)
    ids = [
        t.id._replace(case=f"c{n % 240 // 2}", repeat=n % 2 + 1)
        for n, t in enumerate(played.trials)
    ]
    trials = [replace(trial, id=own) for trial, own in zip(played.trials, ids, strict=True)]
    step = next_step(summarise(replace(played, trials=trials)))
    assert step.kind == "more_repeats" and "times a case" in step.message


def test_shared_sets_of_one_suite_are_told_apart_and_titled_alike_everywhere():
    two = {"a": [1, 0], "b": [0, 1]}
    sets = [
        results({"a": [1, 0]}, "decisions", source="CANARY a", options={"weights": {"CANARY": 1}}),
        results(two, "decisions", source="samples:hard", public=True),
        results(two, "decisions", source="CANARY b"),
        results(two, "decisions", source="CANARY a"),
        results(two, "decisions", source="CANARY", is_past=True),
        results(two, "lateral", options={"max_turns": 20, "cold_guess": True}),
        results(two, "lateral", options={"CANARY": 5}),
        results(two, "theirs", options={"seed": 31337}),
        results(two, "theirs", options={"seed": 31338}),
    ]
    summaries = list(map(summarise, with_listings(sets)))
    shared = {view.title: view.conditions for view in views_of(summaries, shareable=True)}
    assert shared == {
        "decisions 1": "2 private cases from [source 1]",
        "decisions 2": "2 private cases from [source 2]",
        "decisions 3": "2 cases of the public samples (hard)",
        "decisions 4": "2 private cases from [source 1], weights=[value 1]",
        "decisions 5": "past results on 2 cases",
        "lateral 1": "2 private cases, max_turns=20, cold_guess=True",
        "lateral 2": "2 private cases, options=[value 1]",
        "theirs 1": "2 private cases, options=[value 1]",
        "theirs 2": "2 private cases, options=[value 2]",
    }
    assert [view.title for view in views_of(summaries, shareable=False)] == list(shared)
    text = for_readers(summaries)
    assert re.findall(r"^## (.*)", text, re.M) == [f"{a}: {b}" for a, b in shared.items()]
    assert "| Player | decisions 1 | decisions 2 | decisions 3 | lateral 1 |" in text
    terminal = io.StringIO()
    print_summary(Console(file=terminal), summaries[0])
    assert "decisions 4: 2 cases from CANARY a" in terminal.getvalue()


def test_a_suites_only_set_is_shared_without_its_options():
    [(shared, _)] = for_sharing(
        [summarise(results({"a": [1]}, "lateral", options={"max_turns": 7}))]
    )
    assert conditions(shared.result_set) == "private cases"


def test_stand_ins_are_compared_as_models_and_said_to_be_made_up():
    scores = {"big": [1] * 30, "small": [0] * 30}
    summary = summarise(results(scores, harness="scripted", public=True))
    for each in (summary, for_sharing([summary])[0][0]):
        main, last = answer(each)
        assert main.startswith("big is better than small") and last == MADE_UP
        assert pick(each).row.name == "big" and next_step(each) is None
        assert "public_samples" not in {warning.kind for warning in find_warnings(each)}


@pytest.mark.parametrize(
    ("widest", "wide", "said"), [(21, 0, 21), (3, 21, 3), (2, 3, 5), (6, 2, 6)]
)
def test_the_cases_on_which_players_differ_most_are_never_cut_inside_a_tie(widest, wide, said):
    scores = {"a": [1] * (widest + wide + 4), "b": [0] * widest + [0.5] * wide + [0.7] * 4}
    found = find_warnings(summarise(results(scores)))
    [note] = [each for each in found if each.kind == "separating_cases"]
    assert note.message == f"The players differ most on {said} cases."
    assert note.cases == tuple(f"c{n}" for n in range(said))
