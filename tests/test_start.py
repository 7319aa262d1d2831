"""The start script on a tiny project, with a pip that only takes notes and needs no network."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PIP = """
import os, signal, sys, sysconfig
with open(os.environ["NOTES"], "a") as notes:
    print(sys.argv[-1], file=notes)
if os.environ["PIP"] == "killed":
    os.kill(int(os.environ["STARTER"]), signal.SIGTERM)
link = os.path.join(sysconfig.get_path("purelib"), "_editable_impl_tactical_tracker.pth")
with open(link, "w", encoding="utf-8") as file:
    file.write(os.getcwd())
sys.exit(os.environ["PIP"] != "works")
"""
ECHO = "import os, sys; print(__package__, sys.argv[1:], os.getcwd()); sys.exit('fail' in sys.argv)"


class Checkout:
    def __init__(self, folder):
        self.folder, self.root = folder, folder / "my fights" / "Grük's tracker"
        (self.root / "packaging").mkdir(parents=True)
        shutil.copy(ROOT / "packaging" / "start.py", self.root / "packaging")
        (self.root / "pyproject.toml").write_text("one")
        for name, code in [("pip", PIP), ("tracker", ECHO), ("pytest", ECHO)]:
            (folder / "site" / name).mkdir(parents=True)
            (folder / "site" / name / "__init__.py").touch()
            (folder / "site" / name / "__main__.py").write_text(code)
        # On Windows, pip's parent is a launcher and not the start script.
        first = "import os; os.environ.setdefault('STARTER', str(os.getpid()))"
        (folder / "site" / "sitecustomize.py").write_text(first)
        libraries = "platforms = lambda: ['offscreen']\nabsent = lambda platform: []"
        (folder / "site" / "tracker" / "qt_libraries.py").write_text(libraries)

    def start(self, *arguments, pip="works"):
        extra = {"PYTHONPATH": self.folder / "site", "NOTES": self.folder / "notes", "PIP": pip}
        return subprocess.run(
            [sys.executable, self.root / "packaging" / "start.py", *arguments],
            cwd=self.folder,
            env=os.environ | {name: str(value) for name, value in extra.items()},
            capture_output=True,
            text=True,
        )

    def installs(self):
        return (self.folder / "notes").read_text().split()


@pytest.fixture
def checkout(tmp_path):
    return Checkout(tmp_path)


def test_it_sets_up_once_and_passes_on_arguments_folder_and_exit_status(checkout):
    assert checkout.start().stdout == f"tracker ['--sample'] {checkout.folder}\n"
    again = checkout.start("my file", "fail")
    assert again.stdout.startswith("tracker ['my file', 'fail']")
    assert (again.returncode, again.stderr, checkout.installs()) == (1, "", ["."])


def test_the_tests_add_their_own_packages_which_serve_the_window_too(checkout):
    checkout.start()
    assert checkout.start("test", "-x").stdout.startswith("pytest ['-n', 'auto', '-x']")
    checkout.start(), checkout.start("test")
    assert checkout.installs() == [".", ".[test]"]


def test_a_changed_project_installs_again_and_a_failure_is_retried(checkout):
    checkout.start()
    (checkout.root / ".venv" / "kept").touch()
    (checkout.root / "pyproject.toml").write_text("two")
    failed = checkout.start(pip="fails")
    assert (failed.returncode, failed.stdout) == (1, "")
    assert "not installed" in failed.stderr
    assert checkout.start().returncode == 0
    assert checkout.installs() == ["."] * 3
    assert (checkout.root / ".venv" / "kept").exists()


@pytest.mark.parametrize("mishap", ["killed", "moved"])
def test_a_half_made_or_moved_environment_is_made_afresh(checkout, mishap):
    checkout.start(pip="killed" if mishap == "killed" else "works")
    if mishap == "moved":
        checkout.root = checkout.root.rename(checkout.folder / "moved")
    (checkout.root / ".venv" / "debris").touch()
    assert checkout.start().returncode == 0
    assert not (checkout.root / ".venv" / "debris").exists()


def test_a_checkout_with_an_accent_is_found_in_any_locale_and_when_its_link_is_skipped(checkout):
    (checkout.root / "found.py").touch()
    (checkout.folder / "site" / "tracker" / "__main__.py").write_text("import found")
    assert checkout.start().returncode == 0
    (link,) = checkout.root.rglob("*.pth")
    assert link.read_bytes().isascii()
    python = checkout.root / ".venv" / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    assert subprocess.call([python, "-I", "-c", "import found"]) == 0
    link.unlink()
    assert checkout.start().returncode == 0


def test_bundle_installs_its_tools_and_runs_the_recipe(checkout):
    (checkout.root / "packaging" / "bundle.py").write_text("print('building')")
    assert checkout.start("bundle").stdout == "building\n"
    assert checkout.installs() == [".[bundle]"]
