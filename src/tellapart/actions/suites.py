"""Which suites a command on several can use on this machine."""

from collections.abc import Iterator, Sequence

from tellapart.core.command_line import Output
from tellapart.core.errors import InputError
from tellapart.workspace.registry import BrokenSuite, suite_type


def playable(names: Sequence[str], output: Output, *, insist: bool) -> Iterator[str]:
    """It says why each other suite is left out or, to `insist`, raises that as an error."""
    for name in names:
        try:
            kind = suite_type(name)
        except BrokenSuite as fault:
            if insist:
                raise
            output.tell(str(fault), "yellow")
            continue
        if not (missing := kind(kind.options_type()).missing_requirement()):
            yield name
        elif insist:
            raise InputError(f"The suite {name} cannot run here. {missing}")
        else:
            output.tell(f"Leaving out the suite {name}. {missing}")
