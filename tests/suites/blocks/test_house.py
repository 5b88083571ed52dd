"""Level 6: the family of rules, its referee and its commands."""

import asyncio
import json
import random

import pytest
from loopback import Loopback

from tellapart.core.trial_context import TrialContext
from tellapart.suites.blocks.extraction import fenced
from tellapart.suites.blocks.house.grading import grade_house
from tellapart.suites.blocks.house.random_rules import MAX_DIFFICULTY, MIN_DIFFICULTY, draw_rules
from tellapart.suites.blocks.house.referee import HouseGame
from tellapart.suites.blocks.house.suite import TASK
from tellapart.suites.blocks.programs import bot, house_bot, house_reference
from tellapart.suites.blocks.referee import IllegalMove
from tellapart.suites.blocks.rules import states_of

BAR = ["...", "###", "..."]
IDLE = "export const createHouseBot = () => ({ move: () => ({ keys: [] }) });\n"


def game_with(*rows, kicks=(), **more):
    rules = {
        "width": 5,
        "height": 6,
        "placements": 50,
        "preview": 2,
        "pieces": [BAR],
        "kicks": {turn: [[[0, 0], *kicks]] * 4 for turn in ("CW", "CCW")},
        "linePoints": [0, 10, 200, 3000],
        "spinFactor": 4,
        "comboPoints": 1,
        "garbageEvery": 50,
    }
    game = HouseGame(rules | more, "seed")
    game.board = [[int(c == "#") for c in row] for row in ["....."] * (6 - len(rows)) + [*rows]]
    return game


def picture(game):
    return ["".join(".#"[cell] for cell in row) for row in game.board if any(row)]


def test_the_tasks_examples_are_drawn_from_the_family():
    examples = [json.loads(line) for line in TASK.splitlines() if line.startswith("{")]
    assert examples == [
        draw_rules(f"example {difficulty}", difficulty) for difficulty in (2, 6, 10)
    ]


@pytest.mark.parametrize("difficulty", range(MIN_DIFFICULTY, MAX_DIFFICULTY + 1))
def test_every_draw_keeps_to_the_tasks_ranges(difficulty):
    for seed in range(40):
        rules = draw_rules(str(seed), difficulty)
        assert 8 <= rules["width"] <= 12 and 16 <= rules["height"] <= 22
        assert 5 <= len(rules["pieces"]) <= 8 and 5 <= rules["garbageEvery"] <= 45
        for piece in rules["pieces"]:
            assert 3 <= len(states_of(piece)[0]) <= 6 and {len(row) for row in piece} == {
                len(piece)
            }
        for tests in (*rules["kicks"]["CW"], *rules["kicks"]["CCW"]):
            assert tests[0] == [0, 0] and 2 <= len(tests) <= 5
        rates = [points / n for n, points in enumerate(rules["linePoints"]) if n]
        assert rates.index(max(rates)) + 1 in (2, 3, 4)


def test_difficulty_brings_larger_pieces_and_faster_garbage():
    def measures(difficulty):
        drawn = [draw_rules(str(seed), difficulty) for seed in range(30)]
        cells = sum(json.dumps(rules["pieces"]).count("#") for rules in drawn)
        return cells, -sum(rules["garbageEvery"] for rules in drawn)

    easy, usual, hard = map(measures, (1, 6, 10))
    assert all(a < b < c for a, b, c in zip(easy, usual, hard, strict=True))


def test_clears_score_by_the_table_and_combos_add_up():
    game = game_with("##.##", "##.##", "####.")
    game.play({"keys": ["CW"]})
    assert (game.score, picture(game), game.view()["combo"]) == (200, ["..#..", "####."], 1)
    game.play({"keys": ["CCW", "R", "R", "R"]})
    assert (game.score, picture(game)) == (200 + 10 + 1, ["....#", "..#.#"])
    game.play({"keys": []})
    assert (game.score, game.view()["combo"]) == (211, 0)


def test_a_turn_takes_the_first_kick_that_fits_and_a_stuck_piece_is_a_spin():
    rows = ("##.#.", "#...#")
    spun = game_with(*rows, kicks=[[1, 0], [0, 1], [0, -1]])
    assert spun.play({"keys": ["CW", "SD", "CW"]}).spin == "full"
    assert (spun.score, picture(spun)) == (40, ["##.#."])
    unkicked = game_with(*rows)
    unkicked.play({"keys": ["CW", "SD", "CW"]})
    assert (unkicked.score, picture(unkicked)) == (0, ["..#..", "####.", "#.#.#"])


def test_a_turn_into_an_open_place_is_no_spin():
    game = game_with("#...#", kicks=[[0, 1]])
    game.play({"keys": ["CW", "SD", "CW"]})
    assert game.score == 10


def test_garbage_rises_on_time_and_can_end_the_game():
    game = game_with(garbageEvery=2)
    assert (game.view()["garbageIn"], game.play({"keys": []}).garbage_hole) == (2, None)
    assert game.view()["garbageIn"] == 1
    hole = game.play({"keys": []}).garbage_hole
    assert picture(game) == [".###.", ".###.", "#" * hole + "." + "#" * (4 - hole)]
    high = game_with(*["#...."] * 6, garbageEvery=1)
    high.play({"keys": []})
    assert high.is_topped_out


def test_a_piece_above_the_board_ends_the_game_and_clears_nothing():
    game = game_with("##.##", *["..#.."] * 5)
    game.play({"keys": ["CW"]})
    assert (game.is_topped_out, game.score) == (True, 0)


@pytest.mark.parametrize("move", [None, {}, {"keys": "L"}, {"keys": [[]]}, {"keys": ["L"] * 65}])
def test_an_illegal_move_is_refused(move):
    with pytest.raises(IllegalMove):
        game_with().play(move)


def test_no_cell_is_lost_or_made_under_random_keys():
    rng = random.Random(0)
    for seed in range(30):
        rules = draw_rules(str(seed), MAX_DIFFICULTY)
        game, cells = HouseGame(rules, str(seed)), 0
        while not game.is_over:
            assert sum(map(sum, game.board)) == cells
            assert len(game.view()["next"]) == rules["preview"]
            placed = game.play({"keys": rng.choices(["L", "R", "CW", "CCW", "D", "SD"], k=20)})
            cells += len(placed.cells) - rules["width"] * len(placed.cleared)
            cells += (rules["width"] - 1) * (placed.garbage_hole is not None)


def test_the_controls_come_in_order_with_clear_verdicts(user):
    user.write("seed", "a fixed seed")
    user.write("tellapart.toml", "[suites.blocks6]\ngames = 14")  # The usual 30 are slow.
    names = ["control:look-ahead", "control:greedy", "control:random"]
    found = user("run", "blocks6", *(f"-m{name}" for name in names), "--json").json["suites"][0]
    assert [each["player"] for each in found["players"]] == names
    assert [each["verdict"] for each in found["program_verdicts"]] == ["better"] * 3


def test_the_reference_player_spins_and_gets_exactly_half_against_itself():
    graded = asyncio.run(
        grade_house(
            house_reference(3), TrialContext({}, random.Random(0), "a seed"), games=1, difficulty=3
        )
    )
    assert (graded["mean"], graded["survived"]) == (0.5, 1)
    assert graded["results"][0]["spins"] > 0


def test_a_reply_is_graded_and_a_new_difficulty_costs_no_call(user, tmp_path):
    with Loopback(lambda _: f"Here it is.\n```js\n{IDLE}```") as server:
        for difficulty in (1, 2):
            user.serve(server, "m", more=f"[suites.blocks6]\ngames = 1\ndifficulty = {difficulty}")
            assert user("run", "blocks6", "-m", "m").status == 0
            assert (
                f"difficulty {difficulty}" in user("show", "blocks6", "house-rules", "-m", "m").out
            )
        assert [TASK in call.messages[0][1] for call in server.calls] == [True]
    assert user("unpack", tmp_path / "out", "-m", "m", "--level-6").status == 0
    assert (tmp_path / "out" / "house.js").read_text(encoding="utf-8") == IDLE


def test_a_wider_reference_search_lowers_the_share_and_costs_no_call(user):
    def share(search, *command):
        table = f"[suites.blocks6]\ngames = 1\ndifficulty = 1\nreference_search = {search}"
        user.serve(server, "m", more=table)
        assert user(*command).status == 0
        return user.players("blocks6")["m"]["score"]

    user.write("seed", "a fixed seed")
    files = house_bot("greedy")
    with Loopback(lambda _: fenced(files)) as server:
        usual, wider = share(1, "run", "blocks6", "-m", "m"), share(4, "rescore", "blocks6")
        assert 0 < wider < usual and len(server.calls) == 1
    assert "search x4" in user("show", "blocks6", "house-rules", "-m", "m").out
    for name, text in files.items():
        user.write(f"work/{name}", text)
    graded = user("grade", user.workspace / "work", "--json").json["levels"]["6"]
    assert graded["reference_search"] == 4


@pytest.mark.parametrize("search", [0, 17, 1.5])
def test_a_reference_search_out_of_range_is_refused(user, search):
    user.write("tellapart.toml", f"[suites.blocks6]\nreference_search = {search}")
    outcome = user("run", "blocks6", "-m", "control:random")
    assert outcome.status == 2 and "reference_search" in outcome.err


def test_grade_takes_level_6_only_from_a_folder_that_has_its_file(user):
    def graded(folder, files, *more):
        for name, text in files.items():
            user.write(f"{folder}/{name}", text)
        return user("grade", user.workspace / folder, "--json", *more).json["levels"]

    user.write("tellapart.toml", "[suites.blocks6]\ngames = 2\ndifficulty = 1")
    [(level, result)] = graded("new", house_bot("greedy"), "-m", "mine").items()
    assert (level, result["games"]) == ("6", 2)
    assert user.players("blocks6")["mine"]["score"] == pytest.approx(result["mean"])
    assert list(graded("old", bot("random"), "--games", 1)) == [*"12345"]
    missing = graded("old", {}, "--levels", 6)["6"]
    assert (missing["mean"], missing["results"][0]["ending"]) == (0, "missing")


def test_the_task_can_be_written_out(user, tmp_path):
    assert user("task", tmp_path / "work", "--level-6").status == 0
    assert (tmp_path / "work" / "TASK.md").read_text(encoding="utf-8") == TASK


def test_a_plain_run_of_fewer_submissions_does_not_undo_until_clear(user):
    def stopped_early(*options):
        result = user("run", "blocks6", "-m", "a", "-m", "b", "--json", *options).json
        return any(note["kind"] == "stopped_early" for note in result["suites"][0]["notes"])

    with Loopback(lambda call: "No code.") as server:
        user.serve(server, "a", "b")
        assert stopped_early("--until-clear", "--repeats", 2)
        assert stopped_early()
        assert not stopped_early("--repeats", 2)
    assert "add --level-6" in user("unpack", user.workspace / "out", "-m", "a").err
