"""Sets the tracker up in .venv, if that is still to do, and starts it.

python3 packaging/start.py                   open a sample fight
python3 packaging/start.py ARGUMENTS         run `tracker ARGUMENTS`
python3 packaging/start.py test [OPTIONS]    run the tests with no display
python3 packaging/start.py bundle            build, in dist/, a copy that needs no Python
"""

import os
import shutil
import subprocess
import sys
import zlib
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
LOCK = VENV / "setup.lock"
# The stamp's lines: where and by which Python the environment was made, then what is installed.
STAMP = VENV / "setup.txt"
PLACE = ascii((str(ROOT), sys.version_info[:2]))
NEEDED_PYTHON = (3, 11)


def main(arguments):
    if sys.version_info < NEEDED_PYTHON:
        sys.exit(f"The tracker needs Python 3.11 or later. This is {sys.version.split()[0]}.")
    testing, bundling = arguments[:1] == ["test"], arguments == ["bundle"]
    if testing:
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
    if sys.platform == "linux":
        provide_libraries(testing)
    provide_packages(f".[{arguments[0]}]" if testing or bundling else ".")
    # macOS can mark what is in .venv as hidden, and Python skips a hidden .pth file.
    paths = os.environ.get("PYTHONPATH"), str(ROOT)
    os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, paths))
    if testing:
        os.chdir(ROOT)
        become(PYTHON, "-m", "pytest", "-n", "auto", *arguments[1:])
    elif bundling:
        become(PYTHON, ROOT / "packaging" / "bundle.py")
    else:
        # -P keeps the current folder's files from being imported.
        become(PYTHON, "-P", "-m", "tracker", *(arguments or ["--sample"]))


def provide_libraries(testing):
    """Install what Qt lacks, as root. The tracker itself tells other users what it lacks."""
    root = os.geteuid() == 0
    if not (root or testing):
        return
    sys.path.insert(0, str(ROOT))
    from tracker import qt_libraries

    platform = qt_libraries.platforms()[0]
    libraries = qt_libraries.absent(platform)
    if not libraries:
        return
    command = qt_libraries.install_command(libraries)
    if root and command:
        say("Installing the system libraries that Qt needs.")
        if command[0] == "apt-get":
            succeeds("apt-get", "-qq", "update")
        succeeds(*command, env={**os.environ, "DEBIAN_FRONTEND": "noninteractive"})
    if testing and (libraries := qt_libraries.absent(platform)):
        sys.exit(qt_libraries.how_to_install(libraries))


def provide_packages(requirement):
    project = zlib.crc32((ROOT / "pyproject.toml").read_bytes())
    wanted = {f"{project} .", f"{project} {requirement}"}
    if is_installed(wanted):
        return
    import sqlite3

    VENV.mkdir(exist_ok=True)
    # A second start waits here for the first. SQLite has a file lock for every system.
    lock = sqlite3.connect(LOCK, timeout=3600)
    try:
        lock.execute("BEGIN EXCLUSIVE")
        if not is_installed(wanted):
            install(requirement, wanted)
    finally:
        lock.close()


def is_installed(wanted):
    return PYTHON.exists() and {PLACE, *wanted} <= set(stamp())


def stamp():
    return STAMP.read_text().splitlines() if STAMP.exists() else []


def install(requirement, wanted):
    say(f"Setting up {VENV}. This takes a minute, once.")
    # An environment with no stamp is the user's own, and is kept.
    spoiled = STAMP.exists() and (PLACE not in stamp() or not PYTHON.exists())
    STAMP.write_text("")  # Stays empty if this is cut short, and the next start begins afresh.
    if spoiled:
        # The lock's journal is open too, and Windows deletes no open file.
        for entry in set(VENV.iterdir()) - {STAMP, *VENV.glob(f"{LOCK.name}*")}:
            if entry.is_dir() and not entry.is_symlink():
                shutil.rmtree(entry)
            else:
                entry.unlink()
    if not PYTHON.exists():
        import venv

        venv.create(VENV, symlinks=os.name != "nt")
    escape_checkout_path()
    if not (has("pip") or add_pip()):
        sys.exit(
            "This Python came without pip, and pip could not be fetched. Install it and start "
            "again. On Debian and Ubuntu:\n\n    sudo apt-get install python3-venv"
        )
    done = succeeds(PYTHON, "-m", "pip", "install", "--quiet", "--editable", requirement, cwd=ROOT)
    escape_checkout_path()
    STAMP.write_text("\n".join([PLACE, *(wanted if done else [])]))
    if not done:
        sys.exit("The packages were not installed; pip says why above. Put that right and retry.")


def escape_checkout_path():
    """The install names the checkout in UTF-8, which Python 3.11 reads in the locale's encoding.

    A path with an accent would then be not found, or would stop that Python from starting.
    """
    for file in VENV.glob("[Ll]ib/**/site-packages/*tactical_tracker*.pth"):
        if not file.read_bytes().isascii():
            file.write_text(f"import sys; sys.path.append({str(ROOT)!a})\n")


def add_pip():
    if has("ensurepip"):
        return succeeds(PYTHON, "-m", "ensurepip", "--default-pip", stdout=subprocess.DEVNULL)
    if not shutil.which("apt-get"):
        return False
    # Debian and Ubuntu ship pip's wheel apart from Python. Fetching it takes no root.
    import tempfile

    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "partial").mkdir()
        apt = ["apt-get", "-qq", "-o", f"Dir::State::Lists={folder}", "-o", f"Dir::Cache={folder}"]
        succeeds(*apt, "update")
        succeeds(*apt, "download", "python3-pip-whl", cwd=folder)
        for package in Path(folder).glob("*.deb"):
            succeeds("dpkg-deb", "--extract", package, folder)
        wheel = next(Path(folder).rglob("pip-*.whl"), None)
        return wheel and succeeds(PYTHON, wheel / "pip", "install", "--quiet", "--no-index", wheel)


def has(module):
    return subprocess.run([PYTHON, "-c", f"import {module}"], capture_output=True).returncode == 0


def succeeds(*command, stdout=sys.stderr, **options):
    """Run a set-up command. Standard input and output stay free for the tracker's script."""
    return subprocess.call(command, stdin=subprocess.DEVNULL, stdout=stdout, **options) == 0


def say(text):
    print(text, file=sys.stderr, flush=True)


def become(*command):
    if os.name == "nt":
        sys.exit(subprocess.call(command))
    os.execv(command[0], command)


if __name__ == "__main__":
    # In a pipe, Windows would use the locale's code page, and the tracker itself writes UTF-8.
    sys.stderr.reconfigure(encoding="utf-8", errors="replace")
    try:
        main(sys.argv[1:])
    except OSError as error:
        sys.exit(f"The tracker could not be set up: {error}")
    except KeyboardInterrupt:
        sys.exit(130)
