"""Escapes, truncates and wraps text for reports and error messages."""

import textwrap
from collections.abc import Callable

SCREEN_WIDTH = 80
MAX_QUOTED_WIDTH = 70


class JudgeError(Exception):
    """Prevents a verdict. The message is one line that names the cause."""


def truncate_text(text: str, max_width: int, escape: Callable[[str], str]) -> str:
    """Escapes `text`, and omits its middle characters until the result fits in `max_width`."""
    result, kept_count = escape(text), max_width // 2
    while len(result) > max_width:
        result = escape(f"{text[:kept_count]}...{text[-kept_count:]}")
        kept_count -= 1
    return result


def escape_unprintable(text: str) -> str:
    """Unlike `repr`, preserves backslashes, which occur in paths and in source lines."""
    return "".join(char if char.isprintable() else repr(char)[1:-1] for char in text)


def quote_text(text: str) -> str:
    return truncate_text(text, MAX_QUOTED_WIDTH, repr)


def wrap_text(text: str, prefix: str = "") -> list[str]:
    indent = " " * len(prefix)
    return textwrap.wrap(text, SCREEN_WIDTH, initial_indent=prefix, subsequent_indent=indent)
