"""Builds the bundle in dist/ and packs it as this system's users expect. start.py runs this."""

import os
import platform
import re
import shutil
import subprocess
import sys
import sysconfig
import tomllib
from importlib import metadata
from pathlib import Path

from packaging.requirements import Requirement

from tracker import VERSION, qt_libraries

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent
DIST = ROOT / "dist"
FOLDER = DIST / "tactical-tracker"
RELEASE = DIST / f"tactical-tracker-{VERSION}-{platform.system()}-{platform.machine()}".lower()


def main():
    if sys.platform == "linux" and (lacking := qt_libraries.absent("xcb")):
        sys.exit(qt_libraries.how_to_install(lacking))
    options = ["--noconfirm", "--clean", "--log-level=WARN"]
    run(sys.executable, "-m", "PyInstaller", *options, HERE / "tracker.spec")
    pack = {"linux": pack_for_linux, "darwin": pack_for_macos, "win32": pack_for_windows}
    print(f"Built {pack[sys.platform]()}")


def pack_for_linux():
    # Only Python's own files: strip can spoil the patched libraries that wheels bring.
    inside = FOLDER / "_internal"
    run("strip", "--strip-debug", *inside.glob("libpython*"), *inside.glob("*/lib-dynload/*"))
    licences = gather_licences(FOLDER)
    if shutil.which("dpkg-query"):
        gather_debian_licences(licences)
    shutil.copytree(HERE / "linux", FOLDER, dirs_exist_ok=True)
    return shutil.make_archive(RELEASE, "gztar", DIST, FOLDER.name)


def pack_for_macos():
    # The licences go beside the application, as a file added to it would break its signature.
    disk, image = ROOT / "build" / "disk", f"{RELEASE}.dmg"
    shutil.rmtree(disk, ignore_errors=True)
    shutil.copytree(DIST / "Tactical Tracker.app", disk / "Tactical Tracker.app", symlinks=True)
    (disk / "Applications").symlink_to("/Applications")
    gather_licences(disk)
    run("hdiutil", "create", "-ov", "-volname", "Tactical Tracker", "-srcfolder", disk, image)
    return image


def pack_for_windows():
    gather_licences(FOLDER)
    # NSIS's own installer leaves it off the PATH.
    usual = Path(os.environ.get("PROGRAMFILES(X86)", ""), "NSIS")
    makensis = shutil.which("makensis") or shutil.which("makensis", path=usual)
    if not makensis:
        return f"{FOLDER}. For an installer, install NSIS and build again."
    installer = f"{RELEASE}-setup.exe"
    values = [f"-DVERSION={VERSION}", f"-DBUNDLE={FOLDER}", f"-DINSTALLER={installer}"]
    run(makensis, "-V2", *values, HERE / "windows" / "installer.nsi")
    return installer


def gather_licences(parent):
    """The project's notices, and the licence files of Python and of each dependency."""
    folder = parent / "licences"
    shutil.copytree(HERE / "licences", folder)
    shutil.copytree(ROOT / "resources" / "notices", folder, dirs_exist_ok=True)
    shutil.copy(ROOT / "resources" / "fonts" / "OFL.txt", folder)
    shutil.copy(ROOT / "LICENSE", folder / "Tactical-Tracker.txt")
    shutil.copy(python_licence(), folder / "Python.txt")
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    for name in set(installed_for(project["dependencies"])):
        texts = [
            file.read_text(encoding="utf-8")
            for file in metadata.files(name)
            if re.search(r"\.dist-info/.*(licen[cs]e|copying)", file.as_posix(), re.IGNORECASE)
        ]
        if texts:
            (folder / f"{name}.txt").write_text("\n\n".join(texts), encoding="utf-8")
    return folder


def installed_for(requirements):
    """The names of these packages and of all that they bring with them."""
    for requirement in map(Requirement, requirements):
        if not requirement.marker or requirement.marker.evaluate({"extra": ""}):
            yield requirement.name
            yield from installed_for(metadata.requires(requirement.name) or [])


def python_licence():
    """Its place and name depend on the system and on who built Python: conda has its own."""
    for folder in (sysconfig.get_path("stdlib"), sys.base_prefix):
        for name in ("LICENSE.txt", "LICENSE_PYTHON.txt", "LICENSE"):
            if Path(folder, name).is_file():
                return Path(folder, name)
    sys.exit(f"The bundle must carry Python's licence, and there is none in {sys.base_prefix}.")


def gather_debian_licences(folder):
    """For the system libraries that the bundle carries."""
    for library in (FOLDER / "_internal").glob("lib*.so*"):
        if library.is_symlink() or library.name.startswith("libpython"):
            continue
        search = ["dpkg-query", "--search", f"*/{library.name}"]
        package = subprocess.run(search, capture_output=True, text=True).stdout.partition(":")[0]
        notice = Path("/usr/share/doc", package, "copyright")
        if notice.is_file():
            shutil.copy(notice, folder / f"{package}.txt")


def run(*command):
    if subprocess.call(command, cwd=ROOT):
        sys.exit("The bundle was not built; the reason is above.")


if __name__ == "__main__":
    main()
