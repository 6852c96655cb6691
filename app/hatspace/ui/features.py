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

FEATURES = (
    view_commands,
    point_commands,
    figure_commands,
    setting_commands,
    play_commands,
    export_commands,
    help_commands,
)
