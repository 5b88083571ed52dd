"""--charts: each chart is written to a folder, as SVG and as PNG."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from tellapart.actions.user_output import Feedback
from tellapart.analysis.summary import Summary
from tellapart.core import text
from tellapart.core.errors import InputError
from tellapart.core.keys import fingerprint
from tellapart.report.charts.files import figures_of
from tellapart.report.charts.files.png import png_of, without_a_font
from tellapart.report.charts.files.sheet import sheet
from tellapart.report.view import views_of
from tellapart.workspace.output_files import atomic_write, resolved

# Of each half of a name. A file system allows 255 in all, and Windows 260 in a whole path.
_MOST_BYTES = 60


def write_charts(
    summaries: Sequence[Summary], folder: Path, feedback: Feedback, *, shareable: bool
) -> None:
    views = views_of(summaries, shareable=shareable)
    figures = [(view, figure) for view in views for figure in figures_of(view)]
    if not figures:
        feedback.tell("There are no results to chart, so no chart was written.")
        return
    names = _file_names([(view.title, figure.name or figure.title) for view, figure in figures])
    drawings = [sheet(figure, view) for view, figure in figures]
    try:
        resolved(folder).mkdir(parents=True, exist_ok=True)
        for name, drawing in zip(names, drawings, strict=True):
            for suffix, content in (("svg", drawing.encode()), ("png", png_of(drawing))):
                with atomic_write(folder / f"{name}.{suffix}") as file:
                    file.buffer.write(content)
        others = [each for each in _pictures_in(folder) if each not in names]
    except OSError as error:
        raise InputError(
            f"The charts cannot be written to {folder}: {error.strerror}. "
            "Give --charts a folder that you may write to."
        ) from None
    charts = text.count(len(names), "shareable chart" if shareable else "chart")
    feedback.tell(f"Wrote {charts} to {resolved(folder)}, as SVG and PNG.")
    if shareable and others:
        feedback.tell(
            f"That folder also holds other pictures, which may be private: {text.listed(others)}.",
            "yellow",
        )
    if missing := without_a_font(drawings):
        feedback.tell(_font_warning(missing), "yellow")


def _pictures_in(folder: Path) -> list[str]:
    files = (each for each in resolved(folder).iterdir() if each.suffix in (".svg", ".png"))
    return sorted({unicodedata.normalize("NFC", each.stem) for each in files})


def _font_warning(missing: Sequence[str]) -> str:
    named = text.listed([f"{each} (U+{ord(each):04X})" for each in missing])
    return (
        f"No font on this machine has {named}, so the PNG files show a box or a gap there. "
        "Install a font that does, and write the charts again: Noto Sans CJK has Japanese, Korean "
        "and Chinese (on Debian or Ubuntu, `apt install fonts-noto-cjk`), and other Noto fonts "
        "have the rest. The SVG files use their reader's fonts."
    )


def _file_names(titles: Sequence[tuple[str, str]]) -> list[str]:
    """For each result set's and chart's title. Where two would share one, both get a mark."""
    plain = [f"{_slug(suite) or 'results'}-{_slug(chart) or 'chart'}" for suite, chart in titles]
    counts, names = Counter(plain), []
    for name, (suite, chart) in zip(plain, titles, strict=True):
        # From the titles and not their order, which new results may change.
        marked = name if counts[name] == 1 else f"{name}_{fingerprint(suite, chart)[:6]}"
        names.append(marked)
    seen: Counter[str] = Counter()
    for number, name in enumerate(names):
        seen[name] += 1
        if seen[name] > 1:
            names[number] = f"{name}_{seen[name]}"
    return names


def _slug(title: str) -> str:
    """Letters and digits of any script, in the one form that every file system tells apart."""
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", title).casefold())
    words = "-".join(re.findall(r"[^\W_]+", folded))
    return words.encode()[:_MOST_BYTES].decode(errors="ignore").rstrip("-")
