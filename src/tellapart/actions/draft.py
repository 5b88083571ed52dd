"""draft and accept: a model writes cases, and the user takes them in."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from tellapart.actions.check import check_suite
from tellapart.actions.user_output import Feedback
from tellapart.core.errors import CHECK_FAILED, INCOMPLETE, InputError, Unmeasured
from tellapart.core.messages import valid_unicode
from tellapart.core.players import CONTROL
from tellapart.core.suite import Suite
from tellapart.files.case_file import CaseFile
from tellapart.models import open_model
from tellapart.runner.build_plan import require_runnable
from tellapart.runner.dispatcher import CallDispatcher
from tellapart.runner.drafting import DraftRequest
from tellapart.store import Journal
from tellapart.workspace.cases import load_cases, read_cases
from tellapart.workspace.drafts import Drafts
from tellapart.workspace.folder import Workspace
from tellapart.workspace.registry import suite_names, suite_type, working_suites


def waiting_drafts(workspace: Workspace, only: str | None) -> list[tuple[str, Path]]:
    """Each with its suite."""
    if only:
        suite_type(only)
    names = [only] if only else suite_names()
    return [(name, path) for name in names for path in Drafts(workspace, name).waiting()]


def draft(
    workspace: Workspace,
    name: str,
    player: str,
    idea: str,
    budget: float | None,
    feedback: Feedback,
) -> int:
    """Returns the exit status."""
    if player.startswith(f"{CONTROL}:"):
        raise InputError(f"{player} is a script, and cannot draft. Name a model.")
    suite, tell = workspace.suite(name), feedback.tell
    if not suite.drafting:
        others = ", ".join(each for each, kind in working_suites().items() if kind.drafting)
        raise InputError(
            f"The suite {name} has no drafting prompt, so a model cannot draft for it. "
            f"Draft for one of: {others}."
        )
    _require_controls_to_run(name, suite)
    model = open_model(player, workspace.config.models)
    dispatcher = CallDispatcher([model], budget=budget)

    def faults_of(path: Path) -> list[str]:
        return list(_faults(workspace, name, path, feedback, as_asked=True))

    with workspace.database() as database:
        journal, drafts = Journal(database), Drafts(workspace, name)
        request = DraftRequest(
            suite.drafting.prompt, valid_unicode(idea.strip()), model, drafts, journal
        )
        tell(f"Asking {model.info.name} for a draft.", "dim")
        try:
            path = request.run(dispatcher, faults_of, tell)
        except (Unmeasured, KeyboardInterrupt) as cause:
            tell(f"{str(cause) or 'Interrupted.'} The same command resumes.", "yellow")
            return INCOMPLETE
        finally:
            for file in request.reply_files:
                tell(f"A reply as it came: {file}", "dim")
            tell(f"This draft: {dispatcher.bill}.")
        if path is None:
            tell("The model wrote no draft.", "red")
            return CHECK_FAILED
        feedback.say(str(path))
        then = f"tellapart accept {name} {path.stem}"
        if faults := faults_of(path):
            tell("\n".join([*faults, f"The draft is kept. Mend it, then: {then}"]), "red")
            return CHECK_FAILED
        for case in read_cases(suite, [path]):
            journal.save_exposure(name, case.id, model.info.provider)
    tell(f"The draft is valid, and model-labelled. Read and edit it, then: {then}")
    return 0


def accept(workspace: Workspace, name: str, draft: str, feedback: Feedback) -> None:
    suite, drafts = workspace.suite(name), Drafts(workspace, name)
    path = drafts.find(draft)
    _require_controls_to_run(name, suite)
    if faults := list(_faults(workspace, name, path, feedback, as_asked=False)):
        raise InputError("\n".join([f"{path} was not accepted.", *faults]))
    is_first = not drafts.own_cases(suite)
    feedback.say(str(drafts.accept(path, suite)))
    feedback.tell(f"Accepted. The next `tellapart run {name}` plays it.")
    if is_first and suite.samples:
        feedback.tell(
            f"You now have cases of your own, so {name} stops using the public samples. "
            "Add --cases samples to run those.",
            "yellow",
        )


def _require_controls_to_run(name: str, suite: Suite[Any]) -> None:
    """Refuses early, so that a missing sandbox is not taken for a fault in the draft."""
    if suite.drafting and suite.drafting.plays_controls:
        require_runnable(name, suite)


def _names_files(path: Path, suite: Suite[Any]) -> bool:
    file = CaseFile(path, suite.case_type)
    with suppress(InputError):
        file.read()
    return bool(file.linked)


def _faults(
    workspace: Workspace, name: str, path: Path, feedback: Feedback, *, as_asked: bool
) -> Iterator[str]:
    """A model must deliver what it was asked for. The user may keep any valid part of that."""
    suite = workspace.suite(name)
    if as_asked and _names_files(path, suite):
        # Any other fault might quote such a file, and faults go back to the model.
        yield "A draft cannot name files. Leave out the fields that do."
        return
    try:
        cases = load_cases(suite, str(path), workspace.root).cases
    except InputError as error:
        yield str(error)
        return
    if suite.drafting and as_asked and (shortfalls := list(suite.drafting.shortfalls(cases))):
        yield from shortfalls
    elif suite.drafting and suite.drafting.plays_controls:
        told: set[str] = set()
        for found in check_suite(workspace, name, str(path), {}, feedback).findings:
            # One broken script fails every control.
            if found.ok or (found.culprits and told.issuperset(found.culprits)):
                continue
            told.update(found.culprits)
            wanted = " to ".join(dict.fromkeys((f"{found.low:g}", f"{found.high:g}")))
            yield f"Played by {found.control}, {found.metric} must be {wanted}, and is not."
            yield from (f"  {culprit}" for culprit in found.culprits)
