"""The widget for each kind of setting."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QPalette, QWheelEvent
from PySide6.QtWidgets import QCheckBox, QComboBox, QGridLayout, QLabel, QPushButton, QSlider, QWidget

from hatspace.controller.scene.editor import SceneEditor
from hatspace.controller.scene.settings import (
    drag_slider,
    positions_of,
    readout_of,
    run_action,
    set_value,
    step_slider,
)
from hatspace.drawing.notation import Notation
from hatspace.figures.settings import Action, Choice, Setting, Slider, Text, Toggle
from hatspace.lesson.scene import Scene
from hatspace.ui.controls.text_box import TextBox
from hatspace.ui.parts.widgets import key_name, side_control


class Control(NamedTuple):
    """A setting's row in the side panel, its widget, and the function that brings it up to date."""

    row: QWidget
    widget: QWidget
    follow: Callable[[Scene], None]


class _NoWheelSlider(QSlider):
    """A slider that leaves the wheel to the panel, which must not change what it scrolls past."""

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class NoWheelCombo(QComboBox):
    """A drop-down list that leaves the wheel to the panel."""

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


def control_for(setting: Setting, editor: SceneEditor, notation: Notation) -> Control:
    title = notation.plain(setting.title)
    row = QWidget()
    grid = QGridLayout(row)
    grid.setContentsMargins(0, 0, 0, 0)
    grid.setVerticalSpacing(2)
    grid.setHorizontalSpacing(4)
    grid.setColumnStretch(0, 1)
    aside = QLabel(key_name(setting.key).replace("Shift+", "⇧"))
    aside.setForegroundRole(QPalette.ColorRole.PlaceholderText)
    grid.addWidget(aside, 0, 1, Qt.AlignmentFlag.AlignRight)
    widget: QWidget
    if isinstance(setting, Toggle):
        widget, follow = _toggle(setting, editor, title)
    elif isinstance(setting, Choice):
        widget, follow = _choice(setting, editor, notation)
    elif isinstance(setting, Slider):
        widget, follow = _slider(setting, editor, aside)
    elif isinstance(setting, Text):
        widget = box = TextBox(setting, editor)
        follow = box.follow
    else:
        assert isinstance(setting, Action)
        widget, follow = QPushButton(title), lambda scene: None
        widget.clicked.connect(lambda: run_action(editor, setting))
    if isinstance(setting, Choice | Slider):
        grid.addWidget(QLabel(title), 0, 0)
        grid.addWidget(widget, 1, 0, 1, 2)
    else:
        grid.addWidget(widget, 0, 0, 1, 1 if setting.key else 2)
        aside.setVisible(bool(setting.key))
    side_control(widget, title, notation.plain(setting.tip), setting.key).setMinimumWidth(60)
    if isinstance(setting, Text):
        widget.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def follow_quietly(scene: Scene) -> None:
        with QSignalBlocker(widget):
            follow(scene)

    return Control(row, widget, follow_quietly)


def _toggle(setting: Toggle, editor: SceneEditor, title: str) -> tuple[QWidget, Callable[[Scene], None]]:
    box = QCheckBox(title)
    box.clicked.connect(lambda checked: set_value(editor, setting, checked))
    return box, lambda scene: box.setChecked(bool(setting.get(scene)))


def _choice(
    setting: Choice, editor: SceneEditor, notation: Notation
) -> tuple[QWidget, Callable[[Scene], None]]:
    box = NoWheelCombo()
    listed: list[tuple[object, str]] = []

    def follow(scene: Scene) -> None:
        choices = setting.choices_for(scene)
        if listed != list(choices.items()):
            listed[:] = choices.items()
            box.clear()
            box.addItems(list(map(notation.plain, choices.values())))
        value = setting.get(scene)
        box.setCurrentIndex(list(choices).index(value) if value in choices else -1)

    follow(editor.scene)
    box.currentIndexChanged.connect(lambda index: set_value(editor, setting, listed[index][0]))
    return box, follow


def _slider(setting: Slider, editor: SceneEditor, readout: QLabel) -> tuple[QWidget, Callable[[Scene], None]]:
    slider = _NoWheelSlider(Qt.Orientation.Horizontal)

    def slide(position: int) -> None:
        (drag_slider if slider.isSliderDown() else step_slider)(editor, setting, position)

    def follow(scene: Scene) -> None:
        span, value = setting.span_for(scene), setting.get(scene)
        readout.setText(readout_of(value))
        if not slider.isSliderDown():
            slider.setRange(0, positions_of(span))
            slider.setPageStep(max(1, positions_of(span) // 10))
            slider.setValue(round(span.fraction(value) * positions_of(span)))

    slider.sliderPressed.connect(editor.begin_gesture)
    slider.sliderReleased.connect(lambda: editor.end_gesture(setting.title))
    slider.valueChanged.connect(slide)
    return slider, follow
