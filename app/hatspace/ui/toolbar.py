"""The slim toolbar: the commands that have an icon, and the transport of the animations."""

from typing import cast

from PySide6.QtCore import QSignalBlocker, QSize, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QComboBox, QSizePolicy, QSlider, QToolBar, QToolButton, QWidget

from hatspace.figures.scenes import animations_of
from hatspace.ui.appearance import dress
from hatspace.ui.commands import CommandTable
from hatspace.ui.icons import icon
from hatspace.ui.stage import Stage
from hatspace.ui.widgets import beside_board

SPEEDS = 0.25, 0.5, 1.0, 2.0, 4.0
_SCRUB_POSITIONS = 1000
_WIDEST_TITLE = 330
_ORDER = """lessons open save | undo redo | play stop transport loop space
home figures table steps controls | export present"""
# A narrow toolbar leaves these to the menus.
_OPTIONAL, _ROOM_FOR_ALL = ("undo", "redo", "loop"), 880
# Each button's word, and the width of toolbar from which there is room for it.
_LABELS = {
    "open": ("Open", 1260),
    "lessons": ("Lessons", 1000),
    "export": ("Export", 1260),
    "present": ("Present", 1260),
    "figures": ("Figures", 1560),
    "table": ("Table", 1560),
    "steps": ("Steps", 1560),
    "controls": ("Controls", 1560),
}


class Toolbar(QToolBar):
    def __init__(self, stage: Stage, commands: CommandTable) -> None:
        super().__init__("Toolbar")
        self._stage = stage
        self.setMovable(False)
        self.setIconSize(QSize(20, 20))
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        dress(self)
        self.animations = beside_board(QComboBox(), "Animation", "The animation that Play starts")
        self.scrubber = beside_board(
            QSlider(Qt.Orientation.Horizontal), "Position", "Scrub through the animation"
        )
        self.speeds = beside_board(QComboBox(), "Speed", "How fast the animation plays")
        self.scrubber.setMinimumWidth(70)
        self.scrubber.setRange(0, _SCRUB_POSITIONS)
        self.scrubber.setSingleStep(10)
        self.scrubber.setPageStep(100)
        self.scrubber.setMaximumWidth(320)
        self.speeds.addItems([f"{speed:g}×" for speed in SPEEDS])
        self._figures = beside_board(
            QToolButton(), "Figures", "Choose the figures, or a ready-made arrangement"
        )
        self._figures.setMenu(commands.menus["Figures"])
        self._figures.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        self._actions = {command.icon: action for command, action in commands.actions.items() if command.icon}
        self._figures.setText(_LABELS["figures"][0])
        self._buttons = {"figures": self._figures}
        self._optional: list[QAction] = []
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
            after_optional = self.actions()[-1] in self._optional
            separator = self.addSeparator()
            if after_optional:
                self._optional.append(separator)
        elif name == "transport":
            self.addWidget(self.animations)
            self.addWidget(self.scrubber)
            self._optional.append(self.addWidget(self.speeds))
        elif name in _OPTIONAL:
            # As a widget, since hiding the action would take it from its menu too.
            button = QToolButton(autoRaise=True)
            button.setIconSize(self.iconSize())
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            button.setDefaultAction(self._actions[name])
            button.setAccessibleName(self._actions[name].text())
            self._optional.append(self.addWidget(button))
        elif name == "space":
            space = QWidget()
            space.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
            self.addWidget(space)
        elif name == "figures":
            self.addWidget(self._figures)
        else:
            action = self._actions[name]
            if name in _LABELS:
                action.setIconText(_LABELS[name][0])
            self.addAction(action)
            button = self._buttons[name] = cast(QToolButton, self.widgetForAction(action))
            button.setAccessibleName(action.text())

    def resizeEvent(self, event: object) -> None:
        self.animations.setFixedWidth(min(_WIDEST_TITLE, self.width() // 5))
        for action in self._optional:
            action.setVisible(self.width() >= _ROOM_FOR_ALL)
        style = Qt.ToolButtonStyle
        for name, (_, room) in _LABELS.items():
            self._buttons[name].setToolButtonStyle(
                style.ToolButtonTextBesideIcon if self.width() >= room else style.ToolButtonIconOnly
            )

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
