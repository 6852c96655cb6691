"""The slim toolbar: the commands that have an icon, and the transport of the animations."""

from typing import TypeVar

from PySide6.QtCore import QSignalBlocker, QSize, Qt
from PySide6.QtWidgets import QComboBox, QSizePolicy, QSlider, QToolBar, QToolButton, QWidget

from hatspace.figures.scenes import animations_of
from hatspace.ui.commands import CommandTable
from hatspace.ui.icons import icon
from hatspace.ui.stage import Stage

SPEEDS = 0.25, 0.5, 1.0, 2.0, 4.0
_SCRUB_POSITIONS = 1000
_ORDER = """open save | undo redo | play stop transport loop space
home figures table steps | export present controls"""


class Toolbar(QToolBar):
    def __init__(self, stage: Stage, commands: CommandTable) -> None:
        super().__init__("Toolbar")
        self._stage = stage
        self.setMovable(False)
        self.setIconSize(QSize(22, 22))
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        self.setStyleSheet("QToolBar { spacing: 3px; padding: 2px 6px }")
        self.animations = _described(QComboBox(), "Animation", "The animation that Play starts")
        self.scrubber = _described(
            QSlider(Qt.Orientation.Horizontal), "Position", "Scrub through the animation"
        )
        self.speeds = _described(QComboBox(), "Speed", "How fast the animation plays")
        self.animations.setFixedWidth(250)
        self.scrubber.setRange(0, _SCRUB_POSITIONS)
        self.scrubber.setSingleStep(10)
        self.scrubber.setPageStep(100)
        self.scrubber.setMaximumWidth(320)
        self.speeds.addItems([f"{speed:g}×" for speed in SPEEDS])
        self._figures = _described(
            QToolButton(), "Figures", "Choose the figures, or a ready-made arrangement"
        )
        self._figures.setMenu(commands.menus["Figures"])
        self._figures.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        self._actions = {command.icon: action for command, action in commands.actions.items() if command.icon}
        for name in _ORDER.split():
            self._add(name)
        self.animations.activated.connect(lambda: stage.play(self.animations.currentData()))
        self.scrubber.valueChanged.connect(
            lambda value: stage.play("", value / _SCRUB_POSITIONS, playing=False)
        )
        self.speeds.activated.connect(self._set_speed)
        stage.changed.connect(self._follow)
        stage.frame_due.connect(self._follow_progress)

    def _add(self, name: str) -> None:
        if name == "|":
            self.addSeparator()
        elif name == "transport":
            for widget in (self.animations, self.scrubber, self.speeds):
                self.addWidget(widget)
        elif name == "space":
            space = QWidget()
            space.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
            self.addWidget(space)
        elif name == "figures":
            self.addWidget(self._figures)
        elif name in self._actions:
            self.addAction(self._actions[name])
            self.widgetForAction(self._actions[name]).setAccessibleName(self._actions[name].text())

    def _set_speed(self, index: int) -> None:
        self._stage.playback.speed = SPEEDS[index]

    def _follow(self) -> None:
        stage, ink = self._stage, self._stage.theme.colours["ink"]
        for name, action in self._actions.items():
            wanted = icon("pause" if name == "play" and stage.playback.playing else name, ink)
            if action.icon().cacheKey() != wanted.cacheKey():
                action.setIcon(wanted)
        if self._figures.icon().cacheKey() != icon("figures", ink).cacheKey():
            self._figures.setIcon(icon("figures", ink))
        offered = animations_of(stage.scene)
        if list(offered) != [self.animations.itemData(index) for index in range(self.animations.count())]:
            self.animations.clear()
            for name, animation in offered.items():
                self.animations.addItem(animation.title, name)
        self.animations.setCurrentIndex(
            self.animations.findData(stage.animation.name if stage.animation else "")
        )
        self.speeds.setCurrentIndex(SPEEDS.index(stage.playback.speed))
        for widget in (self.animations, self.scrubber, self.speeds):
            widget.setEnabled(bool(offered))

    def _follow_progress(self) -> None:
        with QSignalBlocker(self.scrubber):
            self.scrubber.setValue(round(self._stage.playback.progress * _SCRUB_POSITIONS))


W = TypeVar("W", bound=QWidget)


def _described(widget: W, name: str, tip: str) -> W:
    widget.setAccessibleName(name)
    widget.setToolTip(tip)
    widget.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    return widget
