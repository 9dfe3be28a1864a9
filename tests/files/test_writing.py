import errno
import os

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
