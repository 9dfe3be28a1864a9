"""What loads at start, for a terminal or as JSON."""

import json

from click import style

from cclint.cost.startup import Startup
from cclint.report.safe import safe


def context_json(startup: Startup) -> str:
    document = {
        "total_tokens": startup.total_tokens,
        "files": [{"path": safe(item.name), "tokens": item.tokens} for item in startup.files],
        "skills": [{"name": safe(item.name), "tokens": item.tokens} for item in startup.skills],
        "agents": [{"name": safe(item.name), "tokens": item.tokens} for item in startup.agents],
    }
    return json.dumps(document, indent=2)


def context_text(startup: Startup) -> str:
    lines = []
    for title, items in zip(("Memory", "Skills and commands", "Agents", "Output style"), startup, strict=True):
        if items:
            lines.append(style(f"{sum(item.tokens for item in items):>8,}  {title}", bold=True))
            lines += (f"{item.tokens:>8,}    {safe(item.name)}" for item in sorted(items, key=lambda i: -i.tokens))
    return "\n".join([*lines, style(f"{startup.total_tokens:>8,}  tokens on every request (estimated)", bold=True)])
