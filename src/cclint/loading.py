"""Imports part of a library, where the whole takes longer to import than a project takes to lint."""

from importlib.machinery import PathFinder
from importlib.util import find_spec, module_from_spec
from types import ModuleType


def module_alone(package: str, name: str) -> ModuleType:
    """That module of the package, without the package's own `__init__`."""
    whole = find_spec(package)
    spec = PathFinder.find_spec(f"{package}.{name}", whole.submodule_search_locations if whole else None)
    if spec is None or spec.loader is None:
        raise ImportError(f"there is no module {package}.{name}")
    module = module_from_spec(spec)
    spec.loader.exec_module(module)
    return module
