"""Handlers that are not commands: `http`, `prompt` and `agent`."""

import re
from collections.abc import Iterator

from cclint.checks.hooks import loaded
from cclint.checks.rule import ERROR, PROVEN, SUSPECTED, WARNING, Context, file_rule
from cclint.claude.facts.events import CONVERSATION_EVENTS, OPENING_EVENTS
from cclint.claude.hooks.tables import Hook
from cclint.finding import Finding
from cclint.phrases import listed

_VARIABLE = r"\$\{([A-Z_][A-Z0-9_]*)\}|\$([A-Z_][A-Z0-9_]*)"  # `${TOKEN}` or `$TOKEN`


@file_rule("hook-type-unsupported", ERROR, loaded.hooks)
def hook_type_unsupported(hook: Hook, context: Context) -> Iterator[Finding]:
    asks_model = hook.type in ("prompt", "agent")
    if (asks_model and hook.event not in CONVERSATION_EVENTS) or (hook.type == "http" and hook.event in OPENING_EVENTS):
        message = f"{hook.event} does not run handlers of type `{hook.type}`."
        help = "Use a handler of type `command`."
        if asks_model and hook.event == "SessionStart":
            help += " What it prints is given to Claude."
        yield Finding(PROVEN, hook.handler.fields["type"].span, message, help)


@file_rule("hook-url-unusable", ERROR, loaded.hooks)
def hook_url_unusable(hook: Hook, context: Context) -> Iterator[Finding]:
    node = hook.handler.get("url")
    if hook.type != "http" or node is None or node.string is None:
        return
    if variable := re.search(_VARIABLE, node.string):
        message = f"Variables are not expanded in `url`, so the request goes out with `{variable[0]}` as written."
        help = "Write the address in full. If the variable holds a secret, send it in `headers`, which can use one."
        yield Finding(PROVEN, node.locate(*variable.span()), message, help)
    elif not re.match(r"(?i)\s*https?:", node.string):
        message = "This is not an `http` or `https` address, so the request is never sent."
        yield Finding(PROVEN, node.span, message, "Begin it with `https://`, or `http://` for a local server.")


@file_rule("hook-header-variable-empty", ERROR, loaded.hooks)
def hook_header_variable_empty(hook: Hook, context: Context) -> Iterator[Finding]:
    if hook.type != "http":
        return
    allowed = [item.string for item in hook.handler.items_at("allowedEnvVars")]
    for header in hook.handler.fields_at("headers").values():
        unlisted = [use for use in re.finditer(_VARIABLE, header.string or "") if (use[1] or use[2]) not in allowed]
        if unlisted:
            names = listed(list(dict.fromkeys(f"`{use[1] or use[2]}`" for use in unlisted)))
            message = f"`allowedEnvVars` does not list {names}, so the header is sent without it."
            help = f"If this server is meant to get the value, add {names} to the handler's `allowedEnvVars`."
            yield Finding(PROVEN, header.locate(*unlisted[0].span()), message, help)


@file_rule("hook-model-alias", WARNING, loaded.hooks)
def hook_model_alias(hook: Hook, context: Context) -> Iterator[Finding]:
    node = hook.handler.get("model")
    if hook.type == "prompt" and node and node.string in ("haiku", "sonnet", "opus", "inherit"):
        message = f"A `prompt` hook does not resolve aliases, so the API is asked for a model called `{node.string}`."
        help = "Write a full model id, or leave `model` out for the default."
        yield Finding(SUSPECTED, node.span, message, help)  # a gateway may know the name
