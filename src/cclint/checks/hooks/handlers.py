"""Handlers that are not commands: `http`, `prompt` and `agent`."""

import re
from collections.abc import Iterator

from cclint.checks import subjects
from cclint.checks.rule import ERROR, WARNING, Context, file_rule
from cclint.claude.facts.events import CONVERSATION_EVENTS, OPENING_EVENTS
from cclint.claude.hooks.tables import Hook
from cclint.finding import Finding
from cclint.phrases import listed

_VARIABLE = r"\$\{([A-Z_][A-Z0-9_]*)\}|\$([A-Z_][A-Z0-9_]*)"


@file_rule("hook-type-unsupported", ERROR, subjects.hooks)
def hook_type_unsupported(hook: Hook, context: Context) -> Iterator[Finding]:
    asks_model = hook.type in ("prompt", "agent")
    if (asks_model and hook.event not in CONVERSATION_EVENTS) or (hook.type == "http" and hook.event in OPENING_EVENTS):
        message = f"{hook.event} does not run handlers of type `{hook.type}`."
        is_context = asks_model and hook.event == "SessionStart"
        help = "Use a command: what it prints goes to Claude." if is_context else "Use a command."
        yield Finding(ERROR, hook.handler.fields["type"].span, message, help)


@file_rule("hook-url-unusable", ERROR, subjects.hooks)
def hook_url_unusable(hook: Hook, context: Context) -> Iterator[Finding]:
    node = hook.handler.get("url") if hook.type == "http" else None
    if node is None or node.string is None:
        return
    url = node.string
    if variable := re.search(_VARIABLE, url):
        message = f"Variables are not expanded in `url`, so the request goes out with `{variable[0]}` as written."
        yield Finding(
            ERROR, node.locate(*variable.span()), message, "Write the address out. Put a secret in `headers`."
        )
    elif not re.match(r"(?i)\s*https?:", url):
        message = "This is not an `http` or `https` address, so the request is never sent."
        yield Finding(ERROR, node.span, message, "Begin it with `http://` or `https://`.")


@file_rule("hook-header-variable-empty", ERROR, subjects.hooks)
def hook_header_variable_empty(hook: Hook, context: Context) -> Iterator[Finding]:
    allowed = [item.string for item in hook.handler.items_at("allowedEnvVars")]
    for header in hook.handler.fields_at("headers").values() if hook.type == "http" else ():
        barred = [use for use in re.finditer(_VARIABLE, header.string or "") if (use[1] or use[2]) not in allowed]
        if barred:
            names = list(dict.fromkeys(use[1] or use[2] for use in barred))
            message = f"`allowedEnvVars` does not list {listed(names)}, so the header is sent without it."
            yield Finding(ERROR, header.locate(*barred[0].span()), message, "Add it to that list.")


@file_rule("hook-model-alias", WARNING, subjects.hooks)
def hook_model_alias(hook: Hook, context: Context) -> Iterator[Finding]:
    node = hook.handler.get("model") if hook.type == "prompt" else None
    if node and node.string in ("haiku", "sonnet", "opus", "inherit"):
        message = f"A `prompt` hook does not resolve aliases, so the API is asked for a model called `{node.string}`."
        help = "Write a full model id, or leave `model` out for the default."
        yield Finding(WARNING, node.span, message, help)
