"""tellapart draft, and tellapart accept"""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tellapart.cli import shared
from tellapart.cli.check import check_suite
from tellapart.core.errors import InputError, Unmeasured

if TYPE_CHECKING:
    from tellapart.core.players import Model
    from tellapart.workspace import Workspace


def draft(
    context: typer.Context,
    suite: shared.AnySuiteArgument = None,
    idea: Annotated[
        str | None,
        typer.Argument(metavar="IDEA", help="In quotes, in the language of the cases."),
    ] = None,
    player: Annotated[
        str | None, typer.Option("--model", "-m", metavar="PLAYER", help="Who drafts.")
    ] = None,
    budget: shared.BudgetOption = None,
    workspace: shared.WorkspaceOption = None,
) -> None:
    """Have a model draft cases from your idea. Without one, list the drafts that wait."""
    from tellapart.core.messages import valid_unicode
    from tellapart.models import open_model
    from tellapart.runner.participants import CONTROL

    if idea is None and player is None:
        _list(shared.find_workspace(context, workspace), suite)
        return
    if not (suite and player and idea and idea.strip()):
        raise InputError(
            'Give a suite, a model and an idea: tellapart draft SUITE -m PLAYER "IDEA"'
        )
    if player.startswith(f"{CONTROL}:"):
        raise InputError(f"{player} is a script, and cannot draft. Name a model.")
    home = shared.find_workspace(context, workspace)
    task = _task(home, suite)
    model = open_model(player, home.config.models)
    raise typer.Exit(_draft_request(home, suite, task, valid_unicode(idea.strip()), model, budget))


def accept(
    context: typer.Context,
    suite: shared.SuiteArgument,
    name: Annotated[str, typer.Argument(metavar="DRAFT", help="As `tellapart draft` lists it.")],
    workspace: shared.WorkspaceOption = None,
) -> None:
    """Validate a draft again, and move it among your own cases. Nothing is overwritten."""
    from tellapart.report.terminal import say
    from tellapart.workspace.drafts import Drafts

    home = shared.find_workspace(context, workspace)
    kind, drafts = home.suite(suite), Drafts(home, suite)
    path = drafts.find(name)
    _insist_on_a_rehearsal(home, suite)
    if faults := list(_faults(home, suite, path, as_asked=False)):
        raise InputError("\n".join([f"{path} was not accepted.", *faults]))
    is_first = not drafts.own_cases(kind)
    say(shared.console(), str(drafts.accept(path, kind)))
    shared.tell(f"Accepted. The next `tellapart run {suite}` plays it.")
    if is_first and kind.samples:
        shared.tell(
            f"You now have cases of your own, so {suite} stops using the public samples. "
            "Add --cases samples to run those.",
            "yellow",
        )


def _list(home: "Workspace", suite: str | None) -> None:
    from tellapart.report.tables import TextTable
    from tellapart.report.terminal import print_table
    from tellapart.workspace import suite_names, suite_type
    from tellapart.workspace.drafts import Drafts

    if suite:
        suite_type(suite)
    rows = [
        [name, path.stem, str(path)]
        for name in ([suite] if suite else suite_names())
        for path in Drafts(home, name).waiting()
    ]
    print_table(shared.console(), TextTable("", ["Suite", "Draft", "File"], rows, labels=3))
    shared.tell(
        "Read and edit a file, then: tellapart accept SUITE DRAFT. To reject one, delete it."
        if rows
        else 'No drafts wait. Make one: tellapart draft SUITE -m PLAYER "IDEA"'
    )


def _task(home: "Workspace", suite: str) -> str:
    if not (drafting := home.suite(suite).drafting):
        raise InputError(
            f"The suite {suite} has no drafting prompt, so a model cannot draft for it. "
            "Draft for decisions, lateral or repos."
        )
    _insist_on_a_rehearsal(home, suite)
    return drafting.prompt


def _insist_on_a_rehearsal(home: "Workspace", suite: str) -> None:
    """Or a missing sandbox would pass for the draft's fault."""
    if (drafting := home.suite(suite).drafting) and drafting.plays_controls:
        list(shared.playable([suite], insist=True))


def _draft_request(
    home: "Workspace", suite: str, task: str, idea: str, model: "Model", budget: float | None
) -> int:
    """Returns the exit status."""
    from tellapart.cli.progress import bill
    from tellapart.report.terminal import say
    from tellapart.runner.dispatcher import CallDispatcher
    from tellapart.runner.drafting import DraftRequest
    from tellapart.store import Journal
    from tellapart.workspace.cases import read_cases
    from tellapart.workspace.drafts import Drafts

    dispatcher = CallDispatcher([model], budget=budget)

    def vet(path: Path) -> list[str]:
        return list(_faults(home, suite, path, as_asked=True))

    with home.database() as database:
        journal = Journal(database)
        draft_request = DraftRequest(task, idea, model, Drafts(home, suite), journal)
        shared.tell(f"Asking {model.info.name} for a draft.", "dim")
        try:
            path = draft_request.carry_out(dispatcher, vet, shared.tell)
        except (Unmeasured, KeyboardInterrupt) as cause:
            shared.tell(f"{str(cause) or 'Interrupted.'} The same command resumes.", "yellow")
            return shared.INCOMPLETE
        finally:
            for file in draft_request.reply_files:
                shared.tell(f"A reply as it came: {file}", "dim")
            shared.tell(f"This draft: {bill(dispatcher)}.")
        if path is None:
            shared.tell("The model wrote no draft.", "red")
            return shared.CHECK_FAILED
        say(shared.console(), str(path))
        then = f"tellapart accept {suite} {path.stem}"
        if faults := vet(path):
            shared.tell("\n".join([*faults, f"The draft is kept. Mend it, then: {then}"]), "red")
            return shared.CHECK_FAILED
        for case in read_cases(home.suite(suite), [path]):
            journal.save_exposure(suite, case.id, model.info.provider)
    shared.tell(f"The draft is valid, and model-labelled. Read and edit it, then: {then}")
    return 0


def _faults(home: "Workspace", name: str, path: Path, *, as_asked: bool) -> Iterator[str]:
    """A model must deliver what it was asked for. The user may keep any valid part of that."""
    from tellapart.workspace import load_cases

    suite = home.suite(name)
    try:
        cases = load_cases(suite, str(path), own=path, root=home.root).cases
    except InputError as error:
        yield str(error)
        return
    if suite.drafting and as_asked and (shortfalls := list(suite.drafting.shortfalls(cases))):
        yield from shortfalls
    elif suite.drafting and suite.drafting.plays_controls:
        told: set[str] = set()
        for found in check_suite(home, name, str(path)).findings:
            # One broken script fails every control.
            if found.ok or (found.culprits and told.issuperset(found.culprits)):
                continue
            told.update(found.culprits)
            wanted = " to ".join(dict.fromkeys((f"{found.low:g}", f"{found.high:g}")))
            yield f"Played by {found.control}, {found.metric} must be {wanted}, and is not."
            yield from (f"  {culprit}" for culprit in found.culprits)
