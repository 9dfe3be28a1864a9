"""The encodings in which Claude Code reads JSON. Only settings may be in UTF-16, little-endian and with a BOM."""

from cclint.source import Source
from cclint.syntax.json import parse_json


def is_misread(source: Source, is_plugin_part: bool = False) -> bool:
    """For JSON other than settings. A plugin's files of hooks and servers may not even have the BOM of UTF-8."""
    return source.is_utf16 or (is_plugin_part and bool(source.bom))


def is_accepted(source: Source, is_plugin_part: bool = False) -> bool:
    return not is_misread(source, is_plugin_part) and not parse_json(source).faults
