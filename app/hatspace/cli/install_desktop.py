"""`hatspace install-desktop`: a menu entry, an icon and a file type for this user."""

import argparse
import os
import re
import shutil
import sys
from importlib import resources
from pathlib import Path

from hatspace.errors import InputError
from hatspace.lesson.format.file import SUFFIX
from hatspace.storage.atomic import reason_for, replacing
from hatspace.tasks.process import CapturedProcess

_MIME_TYPE = "application/x-hatspace"
_ENTRY = f"""\
[Desktop Entry]
Type=Application
Name=Hatspace
Comment=Teach least squares live
Exec={{}} %f
Icon=hatspace
Terminal=false
Categories=Education;Math;
Keywords=regression;statistics;lecture;
MimeType={_MIME_TYPE};
StartupWMClass=hatspace
"""
_FILE_TYPE = f"""\
<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="{_MIME_TYPE}">
    <comment>Hatspace lesson</comment>
    <icon name="hatspace"/>
    <glob pattern="*{SUFFIX}"/>
  </mime-type>
</mime-info>
"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "It needs no administrator rights. To undo it, delete the three files that it names."


def run(args: argparse.Namespace) -> None:
    if sys.platform in ("win32", "darwin"):
        raise InputError("install-desktop is for Linux desktops; here, make a shortcut that runs `hatspace`")
    home = _data_home()
    # -P: a desktop starts programs in any folder, whose Python files must not be imported.
    entry = _ENTRY.format(f"{_quoted(sys.executable)} -P -m hatspace")
    icon = resources.files("hatspace.resources") / "icon.svg"
    files = {
        home / "applications/hatspace.desktop": os.fsencode(entry),
        home / "icons/hicolor/scalable/apps/hatspace.svg": icon.read_bytes(),
        home / "mime/packages/hatspace.xml": _FILE_TYPE.encode(),
    }
    for path in files:
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise InputError(f"cannot make the folder {path.parent}: {reason_for(error)}") from None
    with replacing(list(files)) as drafts:
        for draft, content in zip(drafts, files.values(), strict=True):
            draft.write_bytes(content)
    print("Hatspace is in the desktop's menu. Its files are:", *files, sep="\n  ")
    for program, folder in (("update-mime-database", "mime"), ("update-desktop-database", "applications")):
        if not shutil.which(program) or CapturedProcess(program, home / folder).wait().returncode:
            print(f"A double-click may not open {SUFFIX} files, since {program} could not be run.")


def _data_home() -> Path:
    """The user's data folder. The XDG specification says to ignore a relative path."""
    given = Path(os.environ.get("XDG_DATA_HOME", ""))
    return given if given.is_absolute() else Path.home() / ".local/share"


def _quoted(argument: str) -> str:
    """An argument quoted for the Exec key, which is unescaped twice: as a string and as a command line."""
    escaped = re.sub(r'["`$\\]', r"\\\g<0>", argument).replace("\\", "\\\\")
    return '"{}"'.format(escaped.replace("%", "%%").replace("\n", "\\n"))
