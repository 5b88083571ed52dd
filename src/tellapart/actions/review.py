"""review: the user grades a random, blind sample of the replies that a judge has graded."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import zip_longest
from pathlib import Path

from tellapart.actions.catch_up import catch_up
from tellapart.actions.report import STDOUT
from tellapart.actions.stored_results import current_results, stored_results
from tellapart.actions.user_output import Feedback
from tellapart.analysis.result_set import ResultSet
from tellapart.analysis.summary import Summary, summarise
from tellapart.analysis.user_grades import in_order_of_draw, name_of
from tellapart.core import keys
from tellapart.core.errors import InputError
from tellapart.core.text import count
from tellapart.core.trials import JudgedReply
from tellapart.exchange.review_sheet import read_sheet, write_sheet
from tellapart.files.text import with_home
from tellapart.store import Database, Journal, Results
from tellapart.store.user_grades import Review
from tellapart.workspace.folder import Workspace
from tellapart.workspace.output_files import atomic_write


class Stopped(Exception):
    """The user has graded enough for now."""


Ask = Callable[[JudgedReply, str], bool | None]
"""Given a reply and a count such as "3 of 60": the user's grade, or None to skip it."""


@dataclass(frozen=True)
class Draw:
    """Which replies to grade."""

    suite: str
    size: int
    players: Sequence[str] = ()


def to_sheet(workspace: Workspace, draw: Draw, out: Path, feedback: Feedback) -> None:
    if out != STDOUT and out.suffix.lower() != ".csv":
        raise InputError(f"--out writes CSV, which any spreadsheet opens. Name it {out.stem}.csv.")
    with workspace.database() as database:
        if out != STDOUT:
            _refuse_to_lose_grades(with_home(out), draw.suite, database)
        drawn = _drawn(workspace, database, draw, feedback)
        rows = [(each.id, Journal(database).judged(each.judged)) for each in drawn]
    if out == STDOUT:
        write_sheet(rows, feedback.utf8_stdout())
        return
    # Excel reads a CSV file as UTF-8 only if it starts with a byte order mark.
    with atomic_write(out, "utf-8-sig", workspace) as file:
        write_sheet(rows, file)
    feedback.tell(
        f"Wrote {count(len(rows), 'row')} to {out}. From the top, fill in pass with yes or no. "
        f'Then: tellapart review {draw.suite} --in "{out}"'
    )


def from_sheet(workspace: Workspace, suite: str, path: Path, feedback: Feedback) -> list[Summary]:
    with workspace.database() as database:
        store = Results(database).user_grades
        grades, blank = read_sheet(with_home(path), {each.id for each in store.reviews(suite)})
        if not grades:
            raise InputError(f"{path} has no grade. Fill in the column pass with yes or no.")
        store.save_reviewed(grades)
        left = f" Left blank: {count(blank, 'row')}." if blank else ""
        feedback.tell(f"Stored {count(len(grades), 'grade')}.{left}")
        return _summaries(workspace, database, suite, feedback)


def in_terminal(workspace: Workspace, draw: Draw, ask: Ask, feedback: Feedback) -> list[Summary]:
    """Each grade is stored as it is given."""
    with workspace.database() as database:
        drawn, stored = _drawn(workspace, database, draw, feedback), 0
        with suppress(Stopped):
            for number, each in enumerate(drawn, 1):
                judged = Journal(database).judged(each.judged)
                if (grade := ask(judged, f"{number:,} of {len(drawn):,}")) is not None:
                    Results(database).user_grades.save_reviewed({each.id: grade})
                    stored += 1
        feedback.tell(f"Stored {count(stored, 'grade')}.")
        return _summaries(workspace, database, draw.suite, feedback) if stored else []


def _summaries(
    workspace: Workspace, database: Database, suite: str, feedback: Feedback
) -> list[Summary]:
    behind = catch_up(workspace, database, suite, feedback)
    result_sets = behind.noted_in(stored_results(database, suite, brief=True))
    if not (reviewed := [each for each in result_sets if each.is_reviewed]):
        feedback.tell("No grade applies now: its reply, rubric or judge has changed.", "yellow")
    return list(map(summarise, reviewed))


def _refuse_to_lose_grades(path: Path, suite: str, database: Database) -> None:
    if not (path.is_file() and path.stat().st_size):
        return
    stored = {each.id: each.passed for each in Results(database).user_grades.reviews(suite)}
    with suppress(InputError):
        if read_sheet(path, stored)[0].items() <= stored.items():
            return
    raise InputError(
        f"{path} holds work that is not stored. Read it in with --in, or name another file."
    )


def _drawn(
    workspace: Workspace, database: Database, draw: Draw, feedback: Feedback
) -> list[Review]:
    database.require_writable()
    result_sets = current_results(workspace, database, draw.suite, False, feedback)
    if not any(trial.judged is not None for each in result_sets for trial in each.trials):
        raise InputError(
            f"No stored reply of {draw.suite} was graded against a rubric, so there is nothing "
            "to review. To correct one grade, use `tellapart overrule`."
        )
    names = sorted({info.name for each in result_sets for info in each.players.values()})
    for name in (name for name in draw.players if name not in names):
        raise InputError(f"{draw.suite} has no player {name!r}. It has: {', '.join(names)}.")
    # `catch_up` may have gone on in a private copy, and the draw must be stored.
    with workspace.database() as lasting:
        store = Results(lasting).user_grades
        salt = keys.suite_seed(workspace.seed(), keys.review_salt(draw.suite))
        salt = store.save_review_salt(draw.suite, salt)
        drawn = {r.id: r for each in result_sets for r in _blind_sample(each, draw, salt)}
        if not drawn:
            raise InputError(
                "You have graded every judged reply. `tellapart report` has the result."
            )
        store.save_drawn(draw.suite, drawn.values())
    return list(drawn.values())


def _blind_sample(result_set: ResultSet, draw: Draw, salt: str) -> Iterator[Review]:
    """A reply of each player at a time, shuffled. So wherever the user stops, it is a sample."""
    players = result_set.players
    wanted = draw.players or [info.name for info in players.values() if not info.is_control]
    queues = [
        [trial for trial in own if trial.reviewed is None][: draw.size]
        for key, own in in_order_of_draw(result_set, salt).items()
        if players[key].name in wanted
    ]
    for trials in zip_longest(*queues):
        reviews = []
        for trial in filter(None, trials):
            name, judged = name_of(result_set, trial), trial.judged or 0
            reviews.append(Review(keys.review_id(salt, *name, judged), name, judged))
        yield from sorted(reviews)  # By id, which is a hash.
