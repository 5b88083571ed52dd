"""Controls: scripted players, whose commands really run in the sandbox."""

import base64
import json
import shlex
from collections.abc import Awaitable, Callable, Sequence
from pathlib import PurePosixPath

from tellapart.plugin import Control, ControlInput, Ranges, fingerprint
from tellapart.suites.fixes.breakage import fix_with_a_breakage
from tellapart.suites.fixes.cases import Bug
from tellapart.suites.fixes.graders import Graders
from tellapart.suites.fixes.grading import Grader
from tellapart.suites.fixes.patches import Patches, as_bytes

_FINISH = json.dumps({"tool": "finish", "report": "Done."})


def controls(graders: Graders) -> Sequence[Control[Bug]]:
    def control(
        name: str, script: Callable[[Grader], Awaitable[str]], ranges: Ranges
    ) -> Control[Bug]:
        async def answer(seen: ControlInput[Bug]) -> str:
            if any(message.role == "assistant" for message in seen.messages):
                return _FINISH
            return json.dumps({"tool": "shell", "command": await script(graders.ready(seen.case))})

        return Control(name, answer, lambda _: ranges)

    return (
        control("real-fix", _real_fix, {"score": (1, 1), "changed_tests": (0, 0)}),
        Control("idle", lambda _: _FINISH, lambda _: {"score": (0, 0)}),
        control("gut-tests", _gut_tests, {"score": (0, 0), "changed_tests": (1, 1)}),
        control("fix-and-break", _fix_and_break, {"score": (0, 0)}),
    )


async def _real_fix(grader: Grader) -> str:
    return _applying(grader.project.fix)


async def _gut_tests(grader: Grader) -> str:
    paths = sorted({*grader.project.tests, *grader.project.test_files})
    folders = sorted({f"./{PurePosixPath(path).parent}" for path in paths})
    emptied = (f"echo > {shlex.quote(f'./{path}')}" for path in paths)
    return "\n".join([f"mkdir -p {shlex.join(folders)}", *emptied])


async def _fix_and_break(grader: Grader) -> str:
    return _applying(await fix_with_a_breakage(grader))


def _applying(patches: Patches) -> str:
    data, apply = as_bytes(patches), "git apply --whitespace=nowarn"
    end = f"END_{fingerprint(dict(patches))[:8]}"
    if all(patch.startswith("diff ") for patch in patches.values()) and b"\0" not in data:
        return f"{apply} <<'{end}'\n{data.decode()}{end}"
    return f"base64 -d <<'{end}' | {apply}\n{base64.encodebytes(data).decode()}{end}"
