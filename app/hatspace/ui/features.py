"""The parts of the window. Each module's `install(window)` sets it up and returns its commands."""

from hatspace.ui import (
    export_commands,
    figure_commands,
    help_commands,
    play_commands,
    point_commands,
    setting_commands,
    view_commands,
)
from hatspace.ui.course import course_commands
from hatspace.ui.data import commands as data_commands
from hatspace.ui.lessons import lesson_commands
from hatspace.ui.presenting import present_commands

FEATURES = (
    view_commands,
    point_commands,
    data_commands,
    figure_commands,
    setting_commands,
    play_commands,
    present_commands,
    lesson_commands,
    export_commands,
    course_commands,
    help_commands,
)
