from types import SimpleNamespace

from tracker import app


def test_on_a_mac_qt_is_told_of_every_argument_that_comes_back_as_a_file(monkeypatch):
    words = ["python", "-P", "-m", "tracker", "my fight.encounter"]
    monkeypatch.setattr(app, "sys", SimpleNamespace(platform="darwin", orig_argv=words))
    assert app.qt_arguments() == ["Tactical Tracker", *words[1:]]
