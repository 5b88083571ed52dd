"""The report of a suite whose repeats are programs, each played on the same seeds."""

from dataclasses import replace
from statistics import fmean

from tellapart.analysis.headline import answer
from tellapart.analysis.program_comparison import by_seed, program_verdicts
from tellapart.analysis.result_set import ResultSet
from tellapart.analysis.result_warning import ResultWarning
from tellapart.analysis.summary import summarise
from tellapart.analysis.warnings import find_warnings
from tellapart.core.players import PlayerInfo
from tellapart.core.trials import Attachment, StoredCase, StoredSetup, Trial, TrialId, replay_of
from tellapart.report.html.page import render_html
from tellapart.report.markdown import render_markdown
from tellapart.suites.blocks.suite import SPEC

STRONG = [280_000 + 100 * seed for seed in range(15)]
NEARLY = [score - 5000 for score in STRONG]
WEAK = [50_000] * 15
RECKLESS = [300_000] * 13 + [1000] * 2


def summary_of(attachments=(), **submissions):
    trials = [
        Trial(
            TrialId(name, "ladder", repeat),
            "setup",
            "scored",
            fmean(games),
            metrics={"level5": fmean(games), "level5_survived": fmean(g > 1000 for g in games)},
            labels={"level1": "no file"},
            series={"level5": games},
            attachments=attachments,
        )
        for name, own in submissions.items()
        for repeat, games in enumerate(own, 1)
    ]
    players = {name: PlayerInfo(name, name, None, "api", "", {}) for name in submissions}
    setup = StoredSetup("setup", "blocks", "play", "examine", {}, {}, SPEC)
    cases = {"ladder": StoredCase("ladder", {"id": "ladder"})}
    return summarise(ResultSet(setup, "samples", True, cases, players, trials))


def test_one_submission_each_tells_the_programs_apart_and_not_the_models():
    summary = summary_of(a=[STRONG], b=[NEARLY])
    assert answer(summary)[0] == "Cannot tell the models a and b apart on one submission each."
    assert [each.verdict for each in summary.verdicts] == ["unclear"]
    [program_verdict] = program_verdicts(summary)
    assert program_verdict.sentence.startswith(
        "Level 5: the program of a is better than that of b."
    )
    for text in (render_markdown([summary]), render_html([summary], None, shareable=True)):
        assert "Seeds won: 15 to 0, of 15." in text
        assert "might tell" not in text


def test_enough_submissions_tell_the_models_apart():
    verdicts = [summary_of(a=[STRONG] * n, b=[WEAK] * n).verdicts[0].verdict for n in (9, 10)]
    assert verdicts == ["unclear", "better"]


def test_a_player_with_fewer_submissions_is_told_why_it_has_no_rank():
    found = find_warnings(summary_of(a=[STRONG], b=[WEAK] * 2))
    assert [each.message[:23] for each in found if each.warns] == ["a has fewer submissions"]


def test_winning_most_seeds_is_not_enough_with_a_lower_mean():
    assert by_seed([300_000] * 15, STRONG).verdict == "better"
    assert by_seed(RECKLESS, STRONG).low > 0
    assert by_seed(RECKLESS, STRONG).verdict == "unclear"


def test_a_median_that_hides_deaths_is_flagged_from_one_submission():
    [warning] = [each for each in find_warnings(summary_of(a=[STRONG], b=[RECKLESS])) if each.warns]
    assert warning.kind == "median_hides_failures"
    assert "of b hides failures. Level 5: median 300,000, yet it died in 2 of 15" in warning.message


def test_a_replay_ends_on_the_final_board_without_its_full_rows(riddles, visit):
    frames = [(0, [2, 4], [], 0), (1, [5], [2], 100), (2, [1, 5], [2], 1200)]
    attachments = riddles.journal.save_attachments(
        [Attachment("replay", "Game", replay_of(2, 3, frames))]
    )
    summary = summary_of(attachments, a=[STRONG])
    page = visit(render_html([summary], riddles.journal, shareable=False))
    page.click("[data-to='0']")
    assert "no file" in page.inner_text(".ladder")
    page.click("[data-tab=cases]")
    page.click(".submissions a")
    page.click(".trial summary")
    page.get_by_text("The final board, after 3 moves. Score 1,200.").wait_for()

    def filled():
        return page.locator("canvas").evaluate("""(canvas) => {
          const copy = new OffscreenCanvas(2, 3).getContext("2d");
          copy.imageSmoothingEnabled = false;
          copy.drawImage(canvas, 0, 0, 2, 3);
          const { data } = copy.getImageData(0, 0, 2, 3);
          return [0, 1, 2, 3, 4, 5].filter((cell) => data[4 * cell + 1] > 50);
        }""")

    assert filled() == [3]
    page.get_by_label("Move").fill("1")
    assert filled() == [2, 4]
    page.get_by_role("button", name="Play").click()
    page.get_by_text("The final board").wait_for()
    assert filled() == [3]


def test_a_warning_about_the_task_leads_to_its_submissions(visit):
    result_set = summary_of(a=[STRONG], b=[WEAK]).result_set
    note = ResultWarning("made_up", "Look twice.", cases=("ladder",))
    summary = summarise(replace(result_set, notes=[note]))
    page = visit(render_html([summary], None, shareable=False))
    page.click("[data-to='0']")
    page.get_by_role("link", name="See the code and replays").click()
    assert page.locator(".submissions a:visible").count() == 2


def test_the_programs_of_an_unfinished_run_meet_no_others():
    result_set = summary_of(a=[NEARLY], b=[WEAK], stopped=[STRONG]).result_set
    pending = Trial(TrialId("stopped", "ladder", 2), "setup", "unmeasured")
    summary = summarise(replace(result_set, trials=[*result_set.trials, pending]))
    assert [
        (program_verdict.a, program_verdict.b) for program_verdict in program_verdicts(summary)
    ] == [("a", "b")]
    assert answer(summary)[2].endswith("the highest among the players that finished.")
    page = render_html([summary], None, shareable=True)
    assert "stopped" not in page.partition("<h2>The ladder")[2].partition("</figure>")[0]


def test_a_leader_with_fewer_submissions_is_not_called_the_best():
    summary = summary_of(a=[STRONG] * 14, b=[WEAK] * 15, c=[WEAK] * 15)
    assert answer(summary)[0].startswith("a has no rank, with fewer submissions than another")
