"""The side panel's controls for the model's columns: predictors, logs, the group and the weights."""

from collections.abc import Callable
from functools import partial
from itertools import pairwise

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QComboBox, QGridLayout, QLabel, QSizePolicy, QVBoxLayout, QWidget

from hatspace.controller.controller import Controller
from hatspace.controller.data import columns
from hatspace.lesson.data import Data
from hatspace.lesson.derivation import LOG
from hatspace.lesson.levels import is_equal_weights
from hatspace.lesson.rescaling import source_of
from hatspace.ui.controls.setting_controls import NoWheelCombo
from hatspace.ui.parts.widgets import plain_label, side_control

_LONGEST_NAME = 60


class ColumnControls(QWidget):
    """A tick and a log for each column. They are made again whenever other columns are on offer."""

    def __init__(self, controller: Controller, heading: QWidget) -> None:
        """Tab goes from `heading` to these controls."""
        super().__init__()
        self._heading = heading
        self._controller, self._made_for = controller, object()
        self._page = QWidget()
        self._column = QVBoxLayout(self)
        self._column.setContentsMargins(0, 0, 0, 0)
        self._column.addWidget(self._page)
        self._resets: list[Callable[[], object]] = []

    def follow(self) -> None:
        data = self._controller.editor.scene.data
        if (
            choice := (data.table, data.x_columns, data.y_column, data.group_column, data.weight_column)
        ) != self._made_for:
            self._made_for = choice
            self._make(data)

    def _make(self, data: Data) -> None:
        focused = self._page.focusWidget()
        keyed = focused.accessibleName() if focused and focused.hasFocus() else None
        # The old page may hold the very control that asked for this, so it must outlive the call.
        self._page.hide()
        self._page.deleteLater()
        self._page, self._resets, offer = QWidget(), [], columns.offer(data)
        grid = QGridLayout(self._page)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setVerticalSpacing(3)
        grid.setColumnStretch(0, 1)
        changes = self._controller.data
        for row, column in enumerate((data.y_column, *offer.predictors)):
            source = source_of(data, column, LOG)
            name = _title(data, column if source is None else source)
            if row:
                tick = partial(changes.set_predictor, column)
                first: QWidget = self._box(
                    name, name, "A predictor while it is ticked", column in data.x_columns, tick
                )
            else:
                first = plain_label(f"y: {name}", wrap=False)
            first.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            grid.addWidget(first, row, 0)
            if column in (*data.x_columns, data.y_column) and not data.is_text(column):
                log = partial(changes.set_log, column)
                box = self._box(
                    "log",
                    f"Log of {name}",
                    "Fit its natural log",
                    source is not None,
                    log,
                )
                grid.addWidget(box, row, 1)
        groups = {None: "None"} | {k: _title(data, k) for k in offer.groups}
        weights = {None: "None", columns.EQUAL_WEIGHTS: "Set by hand"} | {
            k: _title(data, k) for k in offer.weights
        }
        weight = columns.EQUAL_WEIGHTS if is_equal_weights(data, data.weight_column) else data.weight_column
        for title, tip, choices, current, choose in (
            ("Group by", "The column that colours the points", groups, data.group_column, changes.set_group),
            ("Weights", "The precision of each point", weights, weight, changes.set_weights),
        ):
            if len(choices) > 1:
                grid.addWidget(QLabel(title), grid.rowCount(), 0, 1, 2)
                grid.addWidget(self._list(title, tip, choices, current, choose), grid.rowCount(), 0, 1, 2)
        self._column.addWidget(self._page)
        controls = [each for each in self._page.children() if isinstance(each, QCheckBox | QComboBox)]
        for before, control in pairwise([self._heading, *controls]):
            QWidget.setTabOrder(before, control)
            if control.accessibleName() == keyed:
                control.setFocus(Qt.FocusReason.OtherFocusReason)

    def _box(
        self, text: str, name: str, tip: str, checked: bool, change: Callable[[bool], object]
    ) -> QCheckBox:
        box = side_control(QCheckBox(text.replace("&", "&&")), name, tip)
        box.setChecked(checked)
        box.clicked.connect(lambda on: self._ask(change, on))
        self._resets.append(partial(box.setChecked, checked))
        return box

    def _list(
        self,
        title: str,
        tip: str,
        choices: dict[int | None, str],
        current: int | None,
        choose: Callable[[int | None], object],
    ) -> QComboBox:
        box, values = side_control(NoWheelCombo(), title, tip), list(choices)
        box.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        box.addItems(list(choices.values()))
        box.setCurrentIndex(values.index(current))
        box.activated.connect(lambda index: self._ask(choose, values[index]))
        self._resets.append(partial(box.setCurrentIndex, values.index(current)))
        return box

    def _ask(self, change: Callable[..., object], value: object) -> None:
        """Asks for a change. If it is refused, the control goes back."""
        resets = self._resets
        change(value)
        self.follow()
        for reset in resets if resets is self._resets else ():
            reset()


def _title(data: Data, column: int) -> str:
    return " ".join(data.table.columns[column].name.split())[:_LONGEST_NAME]
