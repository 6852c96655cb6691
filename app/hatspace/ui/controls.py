"""The widget for each kind of setting."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QPalette, QWheelEvent
from PySide6.QtWidgets import QCheckBox, QComboBox, QGridLayout, QLabel, QPushButton, QSlider, QWidget

from hatspace.drawing.text.numbers import MINUS
from hatspace.figures.settings import Action, Choice, Setting, Slider, Span, Toggle
from hatspace.lesson.scene import Scene
from hatspace.ui.setting_commands import leave_finished_animation, run_action, set_value
from hatspace.ui.stage import Stage
from hatspace.ui.widgets import beside_board, key_name

_POSITIONS = 200


class Control(NamedTuple):
    row: QWidget
    widget: QWidget
    follow: Callable[[Scene], None]


class _NoWheelSlider(QSlider):
    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # the wheel scrolls the panel, and must not change what it passes over


class _NoWheelCombo(QComboBox):
    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


def control_for(setting: Setting, stage: Stage) -> Control:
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
        widget, follow = _toggle(setting, stage)
    elif isinstance(setting, Choice):
        widget, follow = _choice(setting, stage)
    elif isinstance(setting, Slider):
        widget, follow = _slider(setting, stage, aside)
    else:
        assert isinstance(setting, Action)
        widget, follow = QPushButton(setting.title), lambda scene: None
        widget.clicked.connect(lambda: run_action(stage, setting))
    if isinstance(setting, Choice | Slider):
        grid.addWidget(QLabel(setting.title), 0, 0)
        grid.addWidget(widget, 1, 0, 1, 2)
    else:
        grid.addWidget(widget, 0, 0, 1, 1 if setting.key else 2)
        aside.setVisible(bool(setting.key))
    beside_board(widget, setting.title, setting.tip, setting.key).setMinimumWidth(60)

    def follow_quietly(scene: Scene) -> None:
        with QSignalBlocker(widget):
            follow(scene)

    return Control(row, widget, follow_quietly)


def _toggle(setting: Toggle, stage: Stage) -> tuple[QWidget, Callable[[Scene], None]]:
    box = QCheckBox(setting.title)
    box.clicked.connect(lambda checked: set_value(stage, setting, checked))
    return box, lambda scene: box.setChecked(bool(setting.get(scene)))


def _choice(setting: Choice, stage: Stage) -> tuple[QWidget, Callable[[Scene], None]]:
    values = list(setting.choices)
    box = _NoWheelCombo()
    box.addItems(list(setting.choices.values()))
    box.currentIndexChanged.connect(lambda index: set_value(stage, setting, values[index]))
    return box, lambda scene: box.setCurrentIndex(
        values.index(value) if (value := setting.get(scene)) in values else -1
    )


def _positions(span: Span) -> int:
    """One for each whole number where they are few enough, so that an arrow key always changes the value."""
    return max(1, round(span.high - span.low)) if span.whole and not span.log else _POSITIONS


def _slider(setting: Slider, stage: Stage, readout: QLabel) -> tuple[QWidget, Callable[[Scene], None]]:
    slider = _NoWheelSlider(Qt.Orientation.Horizontal)

    def slide(position: int) -> None:
        leave_finished_animation(stage)
        span, old = setting.span_for(stage.scene), setting.get(stage.scene)
        value = span.value(position / _positions(span))
        if slider.isSliderDown():
            if stage.in_gesture:  # an undo or a change of step has not ended it
                stage.look(lambda scene: setting.set(scene, value))
            return
        if span.whole and value == old:
            direction = 1 if position > span.fraction(old) * _positions(span) else -1
            value = int(min(span.high, max(span.low, old + direction)))
        stage.edit(setting.title, lambda scene: setting.set(scene, value), glide=0, merge=True)

    def follow(scene: Scene) -> None:
        span, value = setting.span_for(scene), setting.get(scene)
        readout.setText(
            (f"{value:,}" if isinstance(value, int) else f"{value:.4g}").replace("-", MINUS, value < 0)
        )
        if not slider.isSliderDown():
            slider.setRange(0, _positions(span))
            slider.setPageStep(max(1, _positions(span) // 10))
            slider.setValue(round(span.fraction(value) * _positions(span)))

    slider.sliderPressed.connect(stage.begin_gesture)
    slider.sliderReleased.connect(lambda: stage.end_gesture(setting.title))
    slider.valueChanged.connect(slide)
    return slider, follow
