import json
import re
import subprocess
import sys

import pytest

from scripts.demo import main, stage


def test_demo_lints_shows_the_context_and_writes_the_report(tmp_path, capfd):
    assert main(tmp_path / "demo") == 0
    shown = capfd.readouterr().out
    assert "warning[stale-memory]" in shown and "Your configuration" in shown
    assert "claude-opus-5-6" in (tmp_path / "demo/report.html").read_text("utf-8")


def test_all_fixes_leave_the_example_clean_and_state_the_real_saving(tmp_path):
    staged = stage(tmp_path / "demo")

    def cclint(*arguments):
        command = [sys.executable, "-m", "cclint", *arguments]
        options = {"cwd": staged.project, "env": staged.environment, "encoding": "utf-8"}
        return subprocess.run(command, capture_output=True, **options).stdout

    def tokens():
        return json.loads(cclint("context", "--format", "json"))["total_tokens"]

    before = tokens()
    said = re.search(r"Each request now saves about ([\d,]+) tokens", cclint("--user", "--fix", "--unsafe-fixes"))
    assert 800 < int(said[1].replace(",", "")) == pytest.approx(before - tokens(), rel=0.02)
    assert json.loads(cclint("--user", "--format", "json"))["findings"] == []
