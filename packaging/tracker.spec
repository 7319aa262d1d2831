# What PyInstaller puts in the bundle. `python3 packaging/start.py bundle` builds it.
import sys
from fnmatch import fnmatch
from importlib.util import find_spec
from pathlib import Path

from tracker import VERSION
from tracker.canvas.icons import _FONTS

ROOT = Path(SPECPATH).parent
ICON = None if sys.platform == "linux" else str(ROOT / "resources" / "icons" / "tracker.png")

# Many modules are found at run time, where PyInstaller cannot follow, so all are taken.
modules = [
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
    for path in sorted(ROOT.glob("tracker/**/*.py"))
    if path.stem != "__main__"
]

# qtawesome is never imported. Its __init__.py only lets find_spec lead to the fonts.
qtawesome = Path(find_spec("qtawesome").origin)
data = [(ROOT / "resources", "tracker/resources"), (qtawesome, "qtawesome")]
data += [(qtawesome.parent / "fonts" / f"{font}-*", "qtawesome/fonts") for font in _FONTS.values()]

# Reached only through the libraries' optional imports.
UNUSED_MODULES = """
    PIL PySide6.QtNetwork _pytest curses hypothesis numpy pydoc pytest readline
    setuptools ssl tkinter
""".split()
# The tracker draws with no OpenGL, speaks English, and reads PNG, JPEG, WebP and SVG.
UNUSED_FILES = """
    */translations/* */egldeviceintegrations/* */generic/* */xcbglintegrations/*
    */wayland-graphics-integration-* *qeglfs* *qlinuxfb* *qminimal* *qvkkhrdisplay* *qvnc*
    *qdirect2d* *qgtk3* *qgif* *qicns* *qtga* *qtiff* *qwbmp* *qpdf* *virtualkeyboard*
    *qt6eglfs* *qt6network* *qt6opengl* *qt6qml* *qt6quick* *opengl32sw*
""".split()
# A Linux desktop's own fontconfig, GLib and C++ library suit it better than copies would.
# These are the ones that it may lack, or have in another version.
CARRIED_LIBRARIES = """
    libbz2.* libcrypto.* libexpat.* libffi.* liblzma.* libmpdec.* libsqlite3.* libxkbcommon*
    libxcb-cursor.* libxcb-icccm.* libxcb-image.* libxcb-keysyms.* libxcb-render-util.*
    libxcb-util.* libxcb-xkb.*
""".split()

found = Analysis(
    [str(ROOT / "tracker" / "__main__.py")],
    hiddenimports=modules,
    datas=[(str(source), folder) for source, folder in data],
    excludes=UNUSED_MODULES,
)
if sys.platform == "linux":
    found.exclude_system_libraries(CARRIED_LIBRARIES)


def is_used(name):
    name = Path(name).as_posix().lower()
    return name.startswith("tracker/") or not any(fnmatch(name, each) for each in UNUSED_FILES)


files = [entry for entry in found.binaries + found.datas if is_used(entry[0])]
archive = PYZ(found.pure)


def program(name, console):
    return EXE(archive, found.scripts, exclude_binaries=True, name=name, console=console, icon=ICON)


# A Windows program has either a console, which `tracker run` needs, or none.
programs = [program("tracker", console=sys.platform != "darwin")]
if sys.platform == "win32":
    programs.append(program("Tactical Tracker", console=False))
folder = COLLECT(*programs, files, name="tactical-tracker")

if sys.platform == "darwin":
    ENCOUNTER = "app.tactical-tracker.encounter"
    BUNDLE(
        folder,
        name="Tactical Tracker.app",
        icon=ICON,
        bundle_identifier="app.tactical-tracker",
        version=VERSION,
        info_plist={
            "CFBundleDocumentTypes": [
                {
                    "CFBundleTypeName": "Tactical Tracker encounter",
                    "CFBundleTypeRole": "Editor",
                    "LSHandlerRank": "Owner",
                    "LSItemContentTypes": [ENCOUNTER],
                }
            ],
            "UTExportedTypeDeclarations": [
                {
                    "UTTypeIdentifier": ENCOUNTER,
                    "UTTypeDescription": "Tactical Tracker encounter",
                    "UTTypeConformsTo": ["public.data", "public.content"],
                    "UTTypeTagSpecification": {"public.filename-extension": ["encounter"]},
                }
            ],
        },
    )
