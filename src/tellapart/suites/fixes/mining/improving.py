"""`mine -m`: rewrites the tasks that are still as `mine` wrote them."""

import asyncio
from collections import Counter
from collections.abc import Callable, Sequence

from tellapart.plugin import CaseWriter, Output, Unmeasured, count, in_thread
from tellapart.suites.fixes.cases import Bug
from tellapart.suites.fixes.environment import Environment
from tellapart.suites.fixes.mining.case_files import as_yaml, is_unedited
from tellapart.suites.fixes.mining.rewriting import Refused, rewritten
from tellapart.suites.fixes.project import Project
from tellapart.suites.new_case_files import write_atomically

_AT_A_TIME = 8


async def rewrite_tasks(
    cases: Sequence[Bug],
    environment: Environment,
    writer: CaseWriter,
    output: Output,
    progress: Callable[[str], None],
) -> bool:
    """Returns whether every call could be made."""
    queue, ends = iter(cases), Counter[str]()
    faults: Counter[str] = Counter()

    async def rewrite(case: Bug) -> str:
        path = case.folder / f"{case.id}.yaml"
        if not is_unedited(path):
            return "edited"
        task, names = await rewritten(await in_thread(Project, case, environment), writer)
        if not is_unedited(path):
            return "edited"
        fields = case.content() | {"task": task, "drafted_by": names}
        write_atomically(path, as_yaml(Bug.model_validate(fields)))
        return "rewritten"

    async def worker() -> None:
        for case in queue:
            try:
                end = await rewrite(case)
                ends[end] += 1
            except Refused as refusal:
                ends["refused"] += 1
                output.tell(
                    f"{case.id} keeps its first task; the new one was refused. {refusal}", "yellow"
                )
            except Unmeasured as fault:
                faults[str(fault)] += 1
            progress(f"{ends.total() + faults.total():,} of {count(len(cases), 'task')}")

    await asyncio.gather(*(worker() for _ in range(_AT_A_TIME)))
    if ends["rewritten"]:
        output.tell(f"A model rewrote {count(ends['rewritten'], 'task')}. Read what it wrote.")
    if ends["edited"]:
        output.tell(
            f"Left as they are, since you edited or moved them: {count(ends['edited'], 'case')}."
        )
    for fault, number in faults.items():
        output.tell(
            f"Not rewritten: {count(number, 'task')}. {fault} The same command resumes.", "yellow"
        )
    return not faults
