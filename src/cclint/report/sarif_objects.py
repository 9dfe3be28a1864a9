"""sarif-om's classes, loaded one at a time, and their way to JSON."""

import re
from functools import cache
from typing import Any

import attr

from cclint.loading import module_alone


def sarif(kind: str, **properties: object) -> object:
    """An object of the class `kind`, which rejects a property that SARIF does not have."""
    return _class(kind)(**properties)


def to_json(value: object) -> dict[str, object]:
    """For `json.dumps(default=…)`. Defaults are left out, but for `level`: without it a result takes its rule's."""
    kind: type = type(value)
    return {
        key: member
        for name, key, default in _properties(kind)
        if (member := getattr(value, name)) is not None and (member != default or key == "level")
    }


@cache
def _properties(kind: Any) -> list[tuple[str, str, object]]:
    return [
        (
            field.name,
            field.metadata["schema_property_name"],
            default.factory() if hasattr(default, "factory") else default,
        )
        for field in attr.fields(kind)
        for default in [field.default]
    ]


@cache
def _class(kind: str) -> Any:
    # `import sarif_om` builds all fifty classes, which takes longer than linting most repositories.
    return getattr(module_alone("sarif_om", re.sub(r"[A-Z]", lambda capital: f"_{capital[0].lower()}", kind)), kind)
