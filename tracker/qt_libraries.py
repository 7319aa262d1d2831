"""Finds out what Linux lacks for a Qt window, before Qt aborts over it.

Standard library only: packaging/start.py imports this before anything is installed.
"""

import builtins
import ctypes
import os
import shutil
import sys
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

# What Qt's wheels link to, with the package on Debian and on Arch. RPM systems take the name.
_WIDGETS = {
    "libEGL.so.1": ("libegl1", "libglvnd"),
    "libGL.so.1": ("libgl1", "libglvnd"),
    "libX11.so.6": ("libx11-6", "libx11"),
    "libdbus-1.so.3": ("libdbus-1-3", "dbus"),
    "libfontconfig.so.1": ("libfontconfig1", "fontconfig"),
    "libfreetype.so.6": ("libfreetype6", "freetype2"),
    "libglib-2.0.so.0": ("libglib2.0-0", "glib2"),
    "libgthread-2.0.so.0": ("libglib2.0-0", "glib2"),
    "libxkbcommon.so.0": ("libxkbcommon0", "libxkbcommon"),
    "libzstd.so.1": ("libzstd1", "zstd"),
}
_PLUGINS = {
    "xcb": {
        "libX11-xcb.so.1": ("libx11-xcb1", "libx11"),
        "libxcb.so.1": ("libxcb1", "libxcb"),
        "libxcb-cursor.so.0": ("libxcb-cursor0", "xcb-util-cursor"),
        "libxcb-icccm.so.4": ("libxcb-icccm4", "xcb-util-wm"),
        "libxcb-image.so.0": ("libxcb-image0", "xcb-util-image"),
        "libxcb-keysyms.so.1": ("libxcb-keysyms1", "xcb-util-keysyms"),
        "libxcb-randr.so.0": ("libxcb-randr0", "libxcb"),
        "libxcb-render.so.0": ("libxcb-render0", "libxcb"),
        "libxcb-render-util.so.0": ("libxcb-render-util0", "xcb-util-renderutil"),
        "libxcb-shape.so.0": ("libxcb-shape0", "libxcb"),
        "libxcb-shm.so.0": ("libxcb-shm0", "libxcb"),
        "libxcb-sync.so.1": ("libxcb-sync1", "libxcb"),
        "libxcb-util.so.1": ("libxcb-util1", "xcb-util"),
        "libxcb-xfixes.so.0": ("libxcb-xfixes0", "libxcb"),
        "libxcb-xkb.so.1": ("libxcb-xkb1", "libxcb"),
        "libxkbcommon-x11.so.0": ("libxkbcommon-x11-0", "libxkbcommon-x11"),
    },
    "wayland": {
        "libwayland-client.so.0": ("libwayland-client0", "wayland"),
        "libwayland-cursor.so.0": ("libwayland-cursor0", "wayland"),
    },
}
_NO_DISPLAY = (
    "There is no display to open a window on. Start the tracker from a desktop session, "
    "or use `tracker run SCRIPT`, which needs no window."
)


def missing_libraries() -> str | None:
    """Why Qt could not open a window, and what to do about it. None when it can."""
    if sys.platform != "linux":
        return None
    problems = []
    for platform in platforms():
        problem = _problem_with(platform)
        if not problem:
            return None
        problems.append(problem)
    return next((problem for problem in problems if problem != _NO_DISPLAY), _NO_DISPLAY)


def plain_imports() -> None:
    """PySide6 reads the source of imported modules, for a `__feature__` that is not used here."""
    import_module("PySide6.QtCore")
    builtins.__import__ = getattr(builtins, "__orig_import__", builtins.__import__)


def platforms() -> list[str]:
    """The platform plugins that Qt will try, in order."""
    chosen = os.environ.get("QT_QPA_PLATFORM", "").lower().split(";")
    usual = ["wayland", "xcb"] if _wayland_is_up() else ["xcb"]
    return [name.partition(":")[0] for name in chosen if name] or usual


def absent(platform: str) -> list[str]:
    """The system libraries that this platform plugin needs and cannot load."""
    return [name for name in _WIDGETS | _PLUGINS.get(platform, {}) if _load_error(name)]


def install_command(libraries: list[str]) -> list[str] | None:
    """What root runs to install libraries, where the package manager is a known one."""
    known = _WIDGETS | _PLUGINS["xcb"] | _PLUGINS["wayland"]
    provided = [f"{name}()(64bit)" for name in libraries]
    commands = (
        ["apt-get", "install", "-y", *sorted({known[name][0] for name in libraries})],
        ["pacman", "-S", "--noconfirm", *sorted({known[name][1] for name in libraries})],
        ["dnf", "install", "-y", *provided],
        ["zypper", "install", "-y", *provided],
    )
    return next((command for command in commands if shutil.which(command[0])), None)


def how_to_install(libraries: list[str]) -> str:
    import shlex

    command = install_command(libraries)
    remedy = f"with:\n\n    sudo {shlex.join(command)}" if command else "with your package manager."
    return f"Qt needs system libraries that are missing: {', '.join(libraries)}.\nAdd them {remedy}"


def _problem_with(platform: str) -> str | None:
    if (platform == "xcb" and not os.environ.get("DISPLAY")) or (
        platform.startswith("wayland") and not _wayland_is_up()
    ):
        return _NO_DISPLAY
    # The plugin itself is the judge, as another Qt may need other libraries. Qt loads it next.
    if error := _plugin_error(platform):
        libraries = absent(platform)
        return how_to_install(libraries) if libraries else f"Qt cannot start: {error}"
    return _NO_DISPLAY if platform == "xcb" and not _x_is_up() else None


def _plugin_error(platform: str) -> str | None:
    spec = find_spec("PySide6")
    if not spec or not spec.origin:
        return "PySide6 is not installed."
    folder = Path(spec.origin).with_name("Qt") / "plugins" / "platforms"
    if not folder.is_dir():
        return None  # A distribution's own Qt, whose packages bring what it needs.
    plugin = min(folder.glob(f"libq{platform.partition('-')[0]}[.-]*"), default=None)
    return _load_error(str(plugin)) if plugin else f"it has no platform plugin “{platform}”."


def _load_error(library: str) -> str | None:
    try:
        ctypes.CDLL(library)
    except OSError as error:
        return str(error)
    return None


def _wayland_is_up() -> bool:
    usual = "wayland-0" if os.environ.get("XDG_SESSION_TYPE") == "wayland" else ""
    name = os.environ.get("WAYLAND_DISPLAY", usual)
    return Path(os.environ.get("XDG_RUNTIME_DIR", ""), name).is_socket()


def _x_is_up() -> bool:
    xcb = ctypes.CDLL("libxcb.so.1")
    xcb.xcb_connect.restype = ctypes.c_void_p
    # Left open: an X server resets when its last client leaves, just as Qt would be connecting.
    connection = ctypes.c_void_p(xcb.xcb_connect(None, None))
    return not xcb.xcb_connection_has_error(connection)
