"""The slim toolbar: the commonest commands, and the transport of the animations."""

from typing import cast

from PySide6.QtCore import QSignalBlocker, QSize, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QComboBox, QSizePolicy, QSlider, QToolBar, QToolButton, QWidget

from hatspace.controller.scene.playback import SPEEDS
from hatspace.figures.scenes import animations_of
from hatspace.ui.actions import Actions
from hatspace.ui.host import Host
from hatspace.ui.parts.appearance import apply_stylesheet
from hatspace.ui.parts.icons import icon
from hatspace.ui.parts.widgets import side_control

_SCRUB_POSITIONS = 1000
_WIDEST_TITLE = 330
_COMMANDS = {
    "lessons": "examples.lessons",
    "open": "file.open",
    "save": "file.save",
    "undo": "edit.undo",
    "redo": "edit.redo",
    "play": "play.toggle",
    "stop": "play.stop",
    "loop": "play.loop",
    "pen": "ink.pen",
    "callout": "callouts.write",
    "home": "view.fit",
    "figures": "figures.choose",
    "table": "data.table",
    "steps": "lesson.steps",
    "controls": "view.controls",
    "export": "file.export",
    "present": "present.start",
}
"""Each button, by the name of its icon, with the id of its command."""
_ORDER = """lessons open save | undo redo | play stop transport loop space
pen callout | home figures table steps controls | export present"""
# A narrow toolbar leaves these to the menus.
_OPTIONAL, _ROOM_FOR_ALL = ("undo", "redo", "loop", "callout"), 960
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
    """The toolbar. It drops words, and then buttons, as the window narrows."""

    def __init__(self, host: Host, actions: Actions) -> None:
        super().__init__("Toolbar")
        self._editor, self._display = host.controller.editor, host.controller.display
        self.setMovable(False)
        self.setIconSize(QSize(20, 20))
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        apply_stylesheet(self)
        self.animations = side_control(QComboBox(), "Animation", "The animation that Play starts")
        self.scrubber = side_control(
            QSlider(Qt.Orientation.Horizontal), "Position", "Scrub through the animation"
        )
        self.speeds = side_control(QComboBox(), "Speed", "How fast the animation plays")
        self.scrubber.setMinimumWidth(70)
        self.scrubber.setRange(0, _SCRUB_POSITIONS)
        self.scrubber.setSingleStep(10)
        self.scrubber.setPageStep(100)
        self.scrubber.setMaximumWidth(320)
        self.speeds.addItems([f"{speed:g}×" for speed in SPEEDS])
        self._actions = {name: actions[command_id] for name, command_id in _COMMANDS.items()}
        self._buttons: dict[str, QToolButton] = {}
        self._optional: list[QAction] = []
        for name in _ORDER.split():
            self._add(name)
        self.animations.activated.connect(lambda: self._editor.play(self.animations.currentData()))
        self.scrubber.valueChanged.connect(
            lambda value: self._editor.play("", value / _SCRUB_POSITIONS, playing=False)
        )
        self.speeds.activated.connect(self._set_speed)
        host.controls_changed.connect(self._follow)
        host.drawn.connect(self._follow_progress)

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
        self._editor.playback.set_speed(SPEEDS[index])

    def _follow(self) -> None:
        editor, ink = self._editor, self._display.theme.colours["ink"]
        for name, action in self._actions.items():
            wanted = icon("pause" if name == "play" and editor.playback.playing else name, ink)
            if action.icon().cacheKey() != wanted.cacheKey():
                action.setIcon(wanted)
        written, box = self._display.notation.plain, self.animations
        offered = [
            (written(animation.title), name) for name, animation in animations_of(editor.scene).items()
        ]
        if offered != [(box.itemText(index), box.itemData(index)) for index in range(box.count())]:
            box.clear()
            for title, name in offered:
                box.addItem(title, name)
        self.animations.setCurrentIndex(
            self.animations.findData(editor.animation.name if editor.animation else "")
        )
        self.speeds.setCurrentIndex(SPEEDS.index(editor.playback.speed))
        for widget in (self.animations, self.scrubber, self.speeds):
            widget.setEnabled(bool(offered))

    def _follow_progress(self) -> None:
        with QSignalBlocker(self.scrubber):
            self.scrubber.setValue(round(self._editor.playback.progress * _SCRUB_POSITIONS))
