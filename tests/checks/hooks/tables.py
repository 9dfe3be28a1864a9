"""Settings with one hook in them."""

import json

SETTINGS = ".claude/settings.json"
SKILL = ".claude/skills/tidy/SKILL.md"
PLUGIN = {"kit/.claude-plugin/plugin.json": '{"name": "kit"}'}
PLUGIN_HOOKS = "kit/hooks/hooks.json"


def command(text, **fields):
    return {"type": "command", "command": text, **fields}


def table(events, **others):
    return json.dumps({**others, "hooks": events}, indent=2, ensure_ascii=False) + "\n"


def one_hook(handler="true", event="PreToolUse", matcher=None, **others):
    handler = command(handler) if isinstance(handler, str) else handler
    group = {} if matcher is None else {"matcher": matcher}
    return table({event: [{**group, "hooks": [handler]}]}, **others)


def skill(hooks):
    return f"---\ndescription: Tidy up.\nhooks:\n{hooks}model: inherit\n---\n\nTidy.\n"


def executable(text, **options):
    return {"text": text, "executable": True, **options}


def events_in(sandbox, path=SETTINGS):
    return json.loads(sandbox.read(path).removeprefix("\ufeff"))["hooks"]


def first_handler(sandbox, path=SETTINGS):
    return next(iter(events_in(sandbox, path).values()))[0]["hooks"][0]
