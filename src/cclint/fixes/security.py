"""Fixes that take something out of a file. None is safe: a person has to see what was there."""

import re

from cclint.finding import Edit, Fix
from cclint.source import Span
from cclint.syntax.data import Node


def use_variable(value: Node, secret: Span) -> Fix:
    """`value` is a string of an MCP server's entry, in which Claude Code expands variables."""
    holder = value.parent or value
    server = holder if value.name in ("url", "command") else holder.parent or holder
    if holder.name == "env" and value.string == secret.text:
        name = value.name
    else:
        is_password = value.source.text.startswith("@", secret.end)
        name = f"{server.name}_{'password' if is_password else 'token'}".upper()
    name = re.sub(r"\W", "_", name, flags=re.ASCII).lstrip("0123456789")
    return Fix(f"Read it from `${{{name}}}`", [Edit(secret, f"${{{name}}}")])


def remove_invisible(span: Span) -> Fix:
    return Fix("Remove the invisible characters", [Edit(span, "")])
