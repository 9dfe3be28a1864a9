"""Simple commands that start a process: scripts, interpreters and other programs."""

from __future__ import annotations

import re
from collections.abc import Sequence

from cclint.claude.commands.launch import Argument, Script, language_by_extension, language_of, script_in
from cclint.files import paths
from cclint.scripts.machine import Machine
from cclint.scripts.model import MAX_NESTED_RUNS, MISSING, Language, Limit
from cclint.scripts.shell.programs import Call, run_program
from cclint.scripts.shell.state import Shell
from cclint.scripts.values import HOLE, Text, Value, as_text, known, literal, unknown
from cclint.source import Source
from cclint.syntax.code import Code

_LANGUAGES: dict[str | None, Language] = {"shell": "shell", "python": "python", "javascript": "javascript"}
_INLINE_FLAGS = {"shell": r"-[a-z]*c", "python": r"-[a-zA-Z]*c", "javascript": r"-e|--eval"}
# Each has the number of words before the command that it starts.
_WRAPPERS = {"env": 1, "sudo": 1, "nohup": 1, "nice": 1, "timeout": 2, "gtimeout": 2}
# Where programs lie that are installed, and so are not the hook's own code.
_INSTALLED = r"^/(?:usr|s?bin|opt)/|/(?:node_modules|\.?venv|vendor)/"


def start(shell: Shell, call: Call) -> Value:
    machine = shell.machine
    environment = machine.process.environment
    if "/" in call.first or call.name in _WRAPPERS or any(map(language_of, call.texts)):  # it may start code
        machine.spend(len(machine.variables) // 10)
        environment = {**environment, **shell.environment}
    with machine.within(machine.process._replace(environment=environment)):
        return _start(machine, call)


def note_unread(machine: Machine, call: Call, path: str | None, kind: str) -> Value:
    """A gap for the file that the call starts with. One that looks like a script of the project's is its own code."""
    is_script = language_by_extension(call.first) is not None
    if path is None:
        return machine.not_understood(
            call.place, f"a {kind} whose path is not known", unread=is_script or not call.name.strip(HOLE)
        )
    is_own = is_script and path.startswith(f"{machine.workspace.root}/")
    return machine.not_understood(call.place, f"a {kind} {MISSING}", unread=is_own)


def _start(machine: Machine, call: Call) -> Value:
    words = call.texts[1:]
    if call.name == "env" and words and (setting := re.match(r"(\w+)=", words[0])):
        value = as_text(call.values[1]).slice(setting.end(), len(words[0]))
        machine.process = machine.process._replace(environment={**machine.process.environment, setting[1]: value})
        return _start(machine, call.without(1).named(call.values[0]))
    skipped = _WRAPPERS.get(call.name, 0)
    if skipped and call.values[skipped:] and not words[0].startswith("-"):
        return _start(machine, call.without(skipped))
    if HOLE in call.name and language_by_extension(call.name) is None:
        return machine.not_understood(call.place, "a command whose name is not known")
    arguments = [Argument(known(value), place.span) for value, place in zip(call.values, call.places, strict=True)]
    for script in script_in(machine.workspace, arguments, machine.folder):
        if script.source and script.language in _LANGUAGES:
            return _run_script(machine, call, script, script.source)
        if script.interpreter is None and re.search(_INSTALLED, script.path):
            return run_program(machine, call)
        if script.source:
            return _gap(machine, call, "a program in a language that is not read", unread=True)
        return _unread(machine, call.without(len(arguments) - len(script.arguments) - 1), script.path)
    if language_by_extension(call.name) and "/" in call.first:
        return _unread(machine, call, None)
    language = _LANGUAGES.get(language_of(call.name))
    return _interpret(machine, call, language) if language else run_program(machine, call)


def _gap(machine: Machine, call: Call, what: str, *, unread: bool = False) -> Value:
    """It lies in another process, and so cannot end this one."""
    return machine.subprocess(lambda: machine.not_understood(call.place, what, unread=unread))


def _unread(machine: Machine, call: Call, path: str | None) -> Value:
    return machine.subprocess(lambda: note_unread(machine, call, path, "script"))


def _run_script(machine: Machine, call: Call, script: Script, source: Source) -> Value:
    if machine.running.count(source) == MAX_NESTED_RUNS:
        machine.found.blurred_by.add(Limit.NESTED_RUNS)
        return _gap(machine, call, "a script that starts itself")
    if not source.text.strip():  # it stands in for one that is yet to be written
        return _gap(machine, call, "an empty script")
    if source not in machine.found.scripts:
        machine.found.scripts.append(source)
    first = len(call.values) - len(script.arguments)
    before, folder = call.texts[: first - 1], machine.variables.get("PWD")
    if {"--directory", "--cwd"} & set(before):
        machine.variables["PWD"] = literal(HOLE)
    shebang = source.head.text[2:].split() if source.text.startswith("#!") else []
    started_as = _from_interpreter(before if script.interpreter else shebang)
    machine.running.append(source)
    arguments = None if call.spreads else call.values[first:]
    status = machine.run(Code.of_file(source), _LANGUAGES[script.language], arguments, source.path, started_as)
    machine.running.pop()
    machine.restore({"PWD": folder})
    return status


def _from_interpreter(words: Sequence[str]) -> Sequence[str]:
    """The name of the interpreter among the words, and the options after it."""
    at = next((at for at, word in enumerate(words) if language_of(paths.name(word))), None)
    return () if at is None else (paths.name(words[at]), *words[at + 1 :])


def _interpret(machine: Machine, call: Call, language: Language) -> Value:
    """An interpreter that is given its program in an argument, or on standard input."""
    process, texts = machine.process, call.texts
    # The first word that is no option, and no name after `-o`.
    own = (at for at in range(1, len(texts)) if not re.fullmatch(r"-[a-z]*o", texts[at - 1]))
    first = next((at for at in own if texts[at] == "-" or not texts[at].startswith("-")), len(texts))
    if first < len(texts) and re.fullmatch(_INLINE_FLAGS[language], texts[first - 1]):
        program, arguments = call.values[first], call.values[first + (2 if language == "shell" else 1) :]
    elif call.places[first:] and call.places[first].text.startswith("<("):
        program, arguments = call.values[first], ()
    elif process.stdin and (texts[first : first + 1] in ([], ["-"]) or texts[1] == "-s"):
        program, arguments = process.stdin, call.values[first + (texts[first : first + 1] == ["-"]) :]
        process = process._replace(stdin=None, stdin_taken=call.place)
    else:
        named = call.without(first + (texts[first : first + 1] == ["run"]))
        is_script = named.values and "-m" not in texts and (HOLE in named.name or language_by_extension(named.name))
        return _unread(machine, named, None) if is_script else run_program(machine, call)
    machine.execute(program, call.place)
    if program == unknown(program) or not isinstance(program, Text):
        return unknown(program, _gap(machine, call, "code that is put together as the hook runs"))
    with machine.within(process):
        is_shifted = language == "javascript" and arguments  # `node -e` has no script's name
        given = None if is_shifted or call.spreads else arguments
        return machine.run(program.as_code(call.place), language, given, "", _from_interpreter(texts[:first]))
