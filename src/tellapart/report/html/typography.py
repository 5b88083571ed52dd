"""Template filters that add markup to plain text, and escape all the rest."""

import re

from markupsafe import Markup

from tellapart.core.text import escape_controls

_JOINTS = re.compile(r"(?<=[:/])(?=[^/])|(?=@)")
_QUOTED = re.compile(r"`([^`\n]+)`")


def breakable(name: str) -> Markup:
    """A long name then wraps where its parts meet. dom.js has the same."""
    return Markup("<wbr>").join(filter(None, _JOINTS.split(escape_controls(name))))


def with_code(sentence: str) -> Markup:
    """What stands between backticks is set as code."""
    parts = enumerate(_QUOTED.split(escape_controls(sentence)))
    return Markup().join(Markup("<code>%s</code>") % part if n % 2 else part for n, part in parts)
