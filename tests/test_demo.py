from scripts.demo import main


def test_demo_lints_shows_the_context_and_writes_the_report(tmp_path, capfd):
    assert main(tmp_path / "demo") == 0
    shown = capfd.readouterr().out
    assert "warning[stale-memory]" in shown and "Your configuration" in shown
    assert "claude-opus-5-6" in (tmp_path / "demo/report.html").read_text("utf-8")
