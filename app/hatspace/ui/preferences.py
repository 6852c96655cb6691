"""Where preferences, logs and recovery files are kept."""

import os
from pathlib import Path

from PySide6.QtCore import QSettings, QStandardPaths

PAGES_FOLDER = "pages/folder"
DATA_FOLDER, EXPORT_FOLDER = "data/folder", "export/folder"
"""The keys under which the folders of the last table and the last export are kept."""


def home() -> Path:
    """Our own folder.

    It is HATSPACE_HOME if that is set, as on a memory stick, and else in the user's application data.
    """
    shared = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.GenericDataLocation)
    return Path(os.environ.get("HATSPACE_HOME") or Path(shared) / "hatspace")


def preferences() -> QSettings:
    return QSettings(str(home() / "preferences.ini"), QSettings.Format.IniFormat)
