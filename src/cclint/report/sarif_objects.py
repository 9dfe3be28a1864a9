"""sarif-om's classes, loaded one at a time, and their way to JSON."""

import re
from functools import cache
from importlib.machinery import PathFinder
from importlib.util import find_spec, module_from_spec
from typing import Any

import attr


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
    package = find_spec("sarif_om")
    module_name = "sarif_om." + re.sub(r"[A-Z]", lambda capital: f"_{capital[0].lower()}", kind)
    spec = PathFinder.find_spec(module_name, package.submodule_search_locations if package else None)
    if spec is None or spec.loader is None:
        raise ImportError(f"sarif-om has no class {kind}")
    module = module_from_spec(spec)
    spec.loader.exec_module(module)
    return getattr(module, kind)
