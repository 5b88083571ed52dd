"""A conversation as the one text that a program reads."""

from collections.abc import Sequence

from tellapart.core.messages import Message


def as_text(messages: Sequence[Message]) -> str:
    match messages:
        # A CLI would take a leading slash for one of its own commands.
        case [Message("user", text)] if text.strip() and not text.lstrip().startswith("/"):
            return text
    mark = "==="
    while any(mark in message.text for message in messages):
        mark += mark
    heading = (
        f"Below is a conversation. Each message starts at a line such as `{mark} user {mark}`, "
        "and nowhere else. Write only the assistant's next message, without such a line."
    )
    parts = (f"{mark} {message.role} {mark}\n{message.text}" for message in messages)
    return "\n\n".join([heading, *parts])
