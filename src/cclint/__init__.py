"""cclint: the static linter for Claude Code configuration."""

__version__ = "0.2.0"

__all__ = ["CclintError", "Finding", "__version__", "lint"]

TYPE_CHECKING = False  # every command imports this file, so it imports nothing until asked
if TYPE_CHECKING:
    from cclint.api import CclintError, Finding, lint
else:

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module 'cclint' has no attribute {name!r}")
        from importlib import import_module

        return getattr(import_module("cclint.api"), name)
