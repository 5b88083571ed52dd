"""--charts writes pictures that can stand alone."""

import re
import struct
from dataclasses import replace
from functools import partial
from xml.etree.ElementTree import fromstring

import pytest
import resvg_py

from tellapart.actions import chart_files
from tellapart.analysis.summary import summarise
from tellapart.core.errors import InputError
from tellapart.core.score_spec import Chart
from tellapart.report.charts.files import figures_of, png
from tellapart.report.charts.files.sheet import sheet
from tellapart.report.view import views_of


class Told(list):
    def tell(self, text, style=""):
        self.append(text)


def write(summaries, folder, shareable=False):
    chart_files.write_charts(summaries, folder, told := Told(), shareable=shareable)
    return " ".join(told)


def with_charts(summary, *charts):
    setup = replace(summary.result_set.setup, spec=replace(summary.spec, charts=charts))
    return summarise(replace(summary.result_set, setup=setup))


def sheets(summary):
    [view] = views_of([summary], shareable=False)
    return {figure.title: fromstring(sheet(figure, view)) for figure in figures_of(view)}


def words_of(root):
    return " ".join("".join(each.itertext()) for each in root.iterfind(".//{*}text"))


def drawing_of(words):
    return f"<svg xmlns='http://www.w3.org/2000/svg'><text>{words}</text></svg>"


@pytest.fixture
def without_pngs(monkeypatch):
    """They take most of the time."""
    monkeypatch.setattr(chart_files, "png_of", lambda drawing: b"")


def test_each_chart_is_written_in_both_forms(riddles, tmp_path):
    folder = tmp_path / "new" / "charts"
    told = write([with_charts(riddles.play("m").summary())], folder)
    assert f"Wrote 3 charts to {folder}" in told
    assert sorted(each.name for each in folder.iterdir()) == [
        f"riddles-{name}.{form}"
        for name in ("leaderboard", "score-against-cost", "score-against-tokens")
        for form in ("png", "svg")
    ]
    root = fromstring((folder / "riddles-leaderboard.svg").read_bytes())
    size = struct.unpack(">II", (folder / "riddles-leaderboard.png").read_bytes()[16:24])
    assert size == (2 * int(root.get("width")), 2 * int(root.get("height")))


def test_every_kind_names_its_players_as_text_and_marks_the_scripted(riddles):
    riddles.play("<b>&\x1b\uffff@low", harness="scripted", day="2026-02-01")
    riddles.play("<b>&\x1b\uffff@high", harness="scripted").play("日本語 한국어")
    summary = riddles.summary()
    more = (
        Chart("ladder", "Ladder", "", legend=["turns"]),
        Chart("by_level", "Levels", "turns", "score"),
    )
    found = sheets(with_charts(summary, *summary.spec.charts, *more))
    assert len(found) == 13
    for title, root in found.items():
        words = words_of(root)
        assert r"<b>&\x1b\uffff@low (scripted)" in words, title
        assert "日本語 한국어" in words or "by effort" in title
        assert "riddles · 12 cases" in words and "not language models" in words
        assert "/home/" not in words and "seed" not in words


def test_an_unfinished_player_has_no_score_and_is_only_on_the_leaderboard(riddles):
    found = sheets(riddles.play("whole", 1).play("partial", 0, missing=3).summary())
    board = found.pop("Riddles solved")
    assert "partial (incomplete) –  18 of 24 measured" in words_of(board)
    assert len(board.findall(".//*[@class='standing']")) == 1
    for words in map(words_of, found.values()):
        assert words.count("partial") == 1 and "Unfinished, so not drawn: partial." in words


def test_controls_alone_are_ranked_as_in_the_terminal(riddles):
    riddles.play("control:all", 1, harness="control").play("control:none", 0, harness="control")
    board = words_of(sheets(riddles.summary())["Riddles solved"])
    assert "control:all (scripted) 1 100.0%" in board and "control:none (scripted) 2 0.0%" in board


def test_strips_say_how_many_rows_were_left_out(riddles):
    found = sheets(riddles.play("a").play("b").play("c").summary())
    assert "first 20 trials fit: 60 of 72" in words_of(found["The host's answers"])


def test_a_large_confusion_table_keeps_its_commonest_labels(riddles):
    for number, trial in enumerate(riddles.play("m").trials):
        trial.labels.update(topic="usual", guess=f"odd {number}" if number < 12 else "usual")
    words = words_of(sheets(riddles.summary())["Topic against guess"])
    assert "10 commonest of 13 labels" in words and " 12 " in words.partition("usual")[2]


def test_shareable_charts_hold_nothing_private(riddles, tmp_path, without_pngs):
    summary = riddles.play("m@CANARY.lan:8080").play("other", day="2026-02-01").summary()
    assert "other pictures" not in write([summary], tmp_path, shareable=True)
    files = list(tmp_path.glob("*.svg"))
    assert len(files) == 7
    assert not [
        each for each in files if "canary" in f"{each.name}{each.read_text('utf-8')}".lower()
    ]
    write([summary], tmp_path)
    assert "may be private: riddles-by-topic" in write([summary], tmp_path, shareable=True)


def test_file_names_are_safe_distinct_and_stable(riddles, tmp_path, without_pngs):
    titles = ["Topic", "topic", "難易度別", "난이도별", '../a:b*?"<>|\\.', "?", "!", "語" * 200]
    summary = riddles.play("m").summary()

    def written(folder, titles):
        write([with_charts(summary, *(Chart("breakdown", t, "topic") for t in titles))], folder)
        return {each.name: each.read_bytes() for each in folder.glob("*.svg")}

    files = written(tmp_path / "first", titles)
    assert files == written(tmp_path / "second", titles[::-1])
    assert len({name.casefold() for name in files}) == len(titles) + 3
    assert all(re.fullmatch(r"riddles-[\w-]+\.svg", n) and len(n.encode()) < 140 for n in files)
    assert "riddles-難易度別.svg" in files
    assert len(written(tmp_path / "twice", ["Topic", "Topic"])) == 5


def test_a_folder_that_cannot_be_made_is_refused(riddles, tmp_path):
    (file := tmp_path / "taken").write_text("mine")
    for folder in (file, file / "below"):
        with pytest.raises(InputError, match="Give --charts a folder"):
            write([riddles.play(folder.name).summary()], folder)
    assert file.read_text() == "mine"


def test_a_character_that_no_font_has_is_named(riddles, tmp_path, without_pngs, monkeypatch):
    no_fonts = partial(resvg_py.svg_to_bytes, skip_system_fonts=True)
    if png.without_a_font([drawing_of("Aé-")]):
        pytest.skip("There is no font.")
    assert png.without_a_font([drawing_of("A \ufdd1 é")]) == ["\ufdd1"]
    monkeypatch.setattr(resvg_py, "svg_to_bytes", no_fonts)
    assert png.without_a_font([drawing_of("日 한")]) == ["日", "한"]
    assert "fonts-noto-cjk" in write([with_charts(riddles.play("日").summary())], tmp_path)


@pytest.mark.parametrize("names", [("日本", "本日"), ("한국", "국한")])
def test_japanese_and_korean_reach_the_png(riddles, names):
    if png.without_a_font([drawing_of(names[0])]):
        pytest.skip("There is no font for Japanese and Korean.")
    [view] = views_of([with_charts(riddles.play(names[0]).summary())], shareable=False)
    drawing = sheet(figures_of(view)[0], view)
    # Empty boxes would look the same in either order.
    assert png.png_of(drawing, 1) != png.png_of(drawing.replace(*names), 1)
