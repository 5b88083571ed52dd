import html
import json
import re
from pathlib import Path

import pytest
from casebook import answer, case, write_cases
from loopback import Answer, Fault, Loopback
from markdown_it import MarkdownIt

RENDERER = MarkdownIt("commonmark").enable(["table", "strikethrough"])
OWN_TAGS = {"h2", "h3", "p", "ul", "li", "table", "thead", "tbody", "tr", "th", "td"}


def markdown_of(user, *names):
    rows = [
        {"player": name, "case": f"c{number}", "score": int(name == names[0])}
        for name in names
        for number in range(20)
    ]
    Path("scores.json").write_text(json.dumps(rows), encoding="utf-8")
    return user("compare", "scores.json", "--markdown", "-").out


@pytest.mark.parametrize(
    "name",
    [
        "<script>alert(1)</script> &amp;",
        "a|b||c",
        "![x](y) [z](w) *a* _b_ `c` ~~d~~",
        "# 日本語 한국어",
        "1. first",
        "- item",
        "> quote",
    ],
)
def test_a_name_stays_text(user, name):
    page = RENDERER.render(markdown_of(user, name, "other"))
    assert set(re.findall(r"<(\w+)", page)) <= OWN_TAGS
    assert f"<td>{name}</td>" in html.unescape(page)
    assert f"<li>{name} is better than other" in html.unescape(page)


def test_a_name_cannot_break_a_table_row(user):
    assert "| 1 | two lines | 100.0% |" in markdown_of(user, "two\nlines", "other")


def test_models_named_by_a_place_get_a_numbered_name_each(user):
    names = ["local:/home/me/m", "local:C:\\Users\\me\\m", "http://127.0.0.1:9/v1", "org/open"]
    page = RENDERER.render(markdown_of(user, *names))
    assert not re.search("home|Users|127", page)
    shown = re.findall(r"<tr>\n<td>\d</td>\n<td>(.*)</td>", page)
    assert len(set(shown)) == 4 and {"local:[path 1]", "[address 1]", "org/open"} <= set(shown)


def test_it_has_every_part_and_nothing_private(user):
    write_cases(user, *(case(f"secret{n}", request=f"Hidden {n}") for n in range(3)))
    replies = {"good": Answer(answer()), "down": Fault(401)}
    with Loopback(lambda request: replies[request.model]) as server:
        user.serve(server, *replies)
        user("run", "decisions", "-m", *replies)
    text = user("report", "--markdown", "-").out
    for part in ("decisions: 3 cases", "| Rank |", "# Verdicts", "# Measures", "# Caveats"):
        assert part in text
    assert text.splitlines()[-1].startswith("Method")
    for private in ("secret", "Hidden", "127.0.0.1", "Cause", user.report()["source"]):
        assert private not in RENDERER.render(text)
