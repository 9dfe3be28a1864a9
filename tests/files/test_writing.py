import errno
import os
import signal
import subprocess
import sys

import pytest

from cclint.files.changes import contents_after
from cclint.files.view import Files
from cclint.files.writing import WriteError, write_all
from cclint.finding import Create, Edit, MakeExecutable, Move
from support import needs_posix

BEFORE = {"a.md": b"one\n", "old/b.md": b"two\n"}
AFTER = {"a.md": b"ONE\n", "new/b.md": b"two\n", "deep/er/c.md": b"three\n"}


@pytest.fixture
def planned(sandbox):
    sandbox.write({name: data.decode() for name, data in BEFORE.items()})
    files, root = Files(), sandbox.root.as_posix()
    changes = [
        Edit(files.read(f"{root}/a.md").span(0, 3), "ONE"),
        Move(f"{root}/old", f"{root}/new"),
        Create(f"{root}/deep/er/c.md", "three\n"),
    ]
    return files, contents_after(files, changes)


def test_all_is_written_and_nothing_is_left_behind(sandbox, planned):
    write_all(*planned)
    assert sandbox.contents() == AFTER
    assert not sandbox.path("old").exists()


@pytest.mark.parametrize(("call", "count"), [("fsync", n) for n in range(3)] + [("replace", n) for n in range(3)])
@pytest.mark.parametrize("fault", [OSError(errno.ENOSPC, "No space left on device"), KeyboardInterrupt()])
def test_a_full_disk_or_ctrl_c_at_any_step_changes_nothing(sandbox, planned, monkeypatch, call, count, fault):
    real, calls = getattr(os, call), iter(range(100))

    def failing(*arguments):
        if next(calls) == count:
            raise fault
        return real(*arguments)

    monkeypatch.setattr(os, call, failing)
    with pytest.raises(WriteError if isinstance(fault, OSError) else KeyboardInterrupt):
        write_all(*planned)
    assert sandbox.contents() == BEFORE
    assert sorted(os.listdir(sandbox.root)) == [".git", "a.md", "old"]


def test_a_file_saved_meanwhile_is_left_alone_though_size_and_time_are_the_same(sandbox, planned):
    status = sandbox.path("a.md").stat()
    sandbox.path("a.md").write_bytes(b"eno\n")
    os.utime(sandbox.path("a.md"), ns=(status.st_atime_ns, status.st_mtime_ns))
    with pytest.raises(WriteError, match="changed after it was read"):
        write_all(*planned)
    assert sandbox.contents() == {**BEFORE, "a.md": b"eno\n"}


def test_a_file_made_meanwhile_is_not_overwritten(sandbox, planned):
    sandbox.write({"new/b.md": "mine\n"})
    with pytest.raises(WriteError):
        write_all(*planned)
    assert sandbox.contents() == {**BEFORE, "new/b.md": b"mine\n"}


def test_a_read_only_file_is_refused(sandbox):
    path = sandbox.write({"a.md": "one\n"}).path("a.md")
    path.chmod(0o444)
    files = Files()
    with pytest.raises(WriteError, match="read-only"):
        write_all(files, contents_after(files, [Edit(files.read(path.as_posix()).span(0, 3), "ONE")]))
    assert sandbox.contents() == {"a.md": b"one\n"}


@needs_posix
def test_links_modes_and_age_survive(sandbox):
    sandbox.write({"real.md": "one\n", "link.md": {"link": "real.md"}, "run": "", "aged": {"days_old": 30}})
    sandbox.path("real.md").chmod(0o600)
    sandbox.path("run").chmod(0o640)
    age = sandbox.path("aged").stat().st_mtime
    files, root = Files(), sandbox.root
    changes = [
        Edit(files.read(f"{root}/link.md").span(0, 3), "ONE"),
        Move(f"{root}/link.md", f"{root}/moved.md"),
        Move(f"{root}/aged", f"{root}/still-aged"),
        MakeExecutable(f"{root}/run"),
    ]
    write_all(files, contents_after(files, changes))
    assert os.readlink(sandbox.path("moved.md")) == "real.md"
    assert sandbox.read("real.md") == "ONE\n"
    assert [sandbox.path(name).stat().st_mode & 0o777 for name in ("real.md", "run")] == [0o600, 0o750]
    assert sandbox.path("still-aged").stat().st_mtime == pytest.approx(age, abs=0.01)


# Moves `old` to `new` and edits `a.md`. Its first rename says so, and then waits for a line.
WRITER = """
import os, signal, sys
from cclint.files.changes import contents_after
from cclint.files.view import Files
from cclint.files.writing import write_all
from cclint.finding import Edit, Move

signal.signal(signal.SIGINT, signal.default_int_handler)  # tests that run in the background inherit these as ignored
signal.signal(signal.SIGHUP, signal.SIG_DFL)
files, root, rename = Files(), os.getcwd(), os.replace
def slow_rename(*names):
    os.replace = rename
    print("renaming", flush=True)
    sys.stdin.readline()
    rename(*names)
os.replace = slow_rename
edit = Edit(files.read(f"{root}/a.md").span(0, 3), "ONE")
contents = contents_after(files, [edit, Move(f"{root}/old", f"{root}/new")])
print("planned", flush=True)
write_all(files, contents)
"""
MOVED = {"a.md": b"ONE\n", "new/b.md": b"two\n"}


def start_writer(until):
    pipe = subprocess.PIPE
    writer = subprocess.Popen([sys.executable, "-c", WRITER], stdin=pipe, stdout=pipe, stderr=pipe, text=True)
    assert f"{until}\n" in iter(writer.stdout.readline, "")
    return writer


@needs_posix
def test_of_two_runs_at_once_one_writes_and_the_other_changes_nothing(sandbox, planned):
    first, second = start_writer("renaming"), start_writer("planned")
    second.stdin.write("\n")
    second.stdin.flush()
    first.communicate("\n")
    said, _ = second.communicate()
    assert (first.returncode, second.returncode, said) == (0, 1, "")
    assert sandbox.contents() == MOVED


@needs_posix
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP", "SIGINT"])
def test_a_signal_ends_the_run_once_the_files_are_whole(sandbox, planned, name):
    writer = start_writer("renaming")
    writer.send_signal(getattr(signal, name))
    writer.communicate("\n")
    assert writer.returncode == -getattr(signal, name)
    assert sandbox.contents() == MOVED


@needs_posix
def test_the_next_run_clears_what_a_killed_one_left(sandbox, planned):
    writer = start_writer("renaming")
    writer.kill()
    writer.communicate()
    assert sandbox.contents().items() > BEFORE.items()
    start_writer("renaming").communicate("\n")
    assert sandbox.contents() == MOVED


@pytest.mark.parametrize("command", [("context", "--snapshot"), ("--write-baseline",)])
def test_a_full_disk_spares_the_earlier_snapshot_or_baseline(sandbox, monkeypatch, command):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    sandbox.write({"CLAUDE.md": "Use tabs.\n"}).cli(*command, "kept.json")
    before = sandbox.write({"CLAUDE.md": "@docs/gone.md\n"}).contents()
    monkeypatch.setattr(os, "fsync", full)
    result = sandbox.cli(*command, "kept.json")
    assert (result.exit_code, sandbox.contents()) == (2, before)
    assert "no space left" in result.stderr
