"""The controls of the shown figures, and only those that apply to the scene."""

from itertools import pairwise
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QScrollArea, QSizePolicy, QToolButton, QVBoxLayout, QWidget

from hatspace.controller.commands.table import Command
from hatspace.controller.controller import Controller
from hatspace.controller.scene.editor import SceneEditor
from hatspace.controller.scene.settings import sections_of
from hatspace.drawing.notation import Notation
from hatspace.figures.scenes import takes_text, uses_points
from hatspace.figures.settings import Setting, Text
from hatspace.lesson.scene import Scene
from hatspace.ui.controls.setting_controls import Control, control_for
from hatspace.ui.controls.text_box import TextBox
from hatspace.ui.host import Host
from hatspace.ui.parts.appearance import apply_stylesheet
from hatspace.ui.parts.widgets import side_control

if TYPE_CHECKING:
    from hatspace.ui.controls.column_controls import ColumnControls

_WIDTH, _COMPACT_WIDTH = 248, 202
_COLUMNS = "Predictors and groups"
_ROOMY_WINDOW = 1600
"""In a narrower one the panel is compact, so that the pictures keep their share."""


class _Section(QWidget):
    """A heading that folds. Its controls are made when it is first opened."""

    def __init__(
        self,
        title: str,
        settings: list[Setting],
        editor: SceneEditor,
        notation: Notation,
        opened: bool,
        compact: bool,
    ) -> None:
        super().__init__()
        self._settings, self._editor, self._notation = settings, editor, notation
        title = notation.plain(title)
        self.has_text = any(isinstance(setting, Text) for setting in settings)
        self._controls: dict[Setting, Control] = {}
        self.heading = side_control(QToolButton(), title, "Fold or unfold these controls")
        self.heading.setObjectName("heading")
        self.heading.setText(title)
        self.heading.setCheckable(True)
        self.heading.setChecked(opened)
        self.heading.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.heading.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.heading.toggled.connect(self.follow)
        self._column = QVBoxLayout(self)
        self._column.setContentsMargins(0, 0, 0, 0)
        self._column.setSpacing(4 if compact else 7)
        self._column.addWidget(self.heading)

    def follow(self) -> None:
        self.heading.setArrowType(
            Qt.ArrowType.DownArrow if self.heading.isChecked() else Qt.ArrowType.RightArrow
        )
        self._follow_controls(self._editor.scene, self.heading.isChecked())

    def _follow_controls(self, scene: Scene, opened: bool) -> None:
        if opened and not self._controls:
            self._controls = {
                setting: control_for(setting, self._editor, self._notation) for setting in self._settings
            }
            for control in self._controls.values():
                self._column.addWidget(control.row)
            # New widgets would come last in the window's order of Tab.
            for first, second in pairwise([self.heading, *(each.widget for each in self._controls.values())]):
                QWidget.setTabOrder(first, second)
        for setting, control in self._controls.items():
            wanted = opened and setting.applies(scene)
            control.row.setVisible(wanted)
            if wanted:
                control.follow(scene)
        self.setVisible(any(setting.applies(scene) for setting in self._settings))


class _ColumnsSection(_Section):
    """The section for the columns of the model."""

    def __init__(self, controller: Controller, opened: bool, compact: bool) -> None:
        super().__init__(_COLUMNS, [], controller.editor, controller.display.notation, opened, compact)
        self._controller = controller
        self._columns: ColumnControls | None = None

    def _follow_controls(self, scene: Scene, opened: bool) -> None:
        if opened and self._columns is None:
            from hatspace.ui.controls import column_controls

            self._columns = column_controls.ColumnControls(self._controller, self.heading)
            self._column.addWidget(self._columns)
        if self._columns is not None:
            self._columns.setVisible(opened)
            if opened:
                self._columns.follow()
        self.setVisible(uses_points(scene))


class SidePanel(QScrollArea):
    """A folding section of controls for each figure on show, and for each named group of settings."""

    def __init__(self, host: Host) -> None:
        super().__init__()
        self._editor, self._display = host.controller.editor, host.controller.display
        self._notation = self._display.notation
        self._controller = host.controller
        self._presentation = host.controller.presentation
        self._built_for: tuple[str, ...] = ()
        self._sections: dict[str, _Section] = {}
        self._opened: dict[str, bool] = {}
        self._compact, self._window_width = False, 0
        self.setAccessibleName("Controls")
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setWidgetResizable(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFixedWidth(_WIDTH)
        apply_stylesheet(self)
        host.controls_changed.connect(self._follow)
        self._editor.writing_wanted.connect(self._begin_writing)

    def commands(self) -> list[Command]:
        return [
            Command(
                "view.controls",
                "View",
                "Controls",
                lambda: self.setVisible(self.isHidden()),
                "Show or hide the side panel",
                keys=("F9",),
                checked=lambda: not self.isHidden(),
            ),
            Command(
                "view.focus-controls",
                "Layers",
                "Sliders and more…",
                self._take_focus,
                "Go to the side panel. Tab moves through it, and Esc returns to the figures",
                keys=("Shift+F9",),
                order=200,
            ),
        ]

    def fit_window(self, width: int) -> None:
        self._window_width = width
        if (compact := width < _ROOMY_WINDOW) != self._compact:
            self._compact, self._built_for = compact, ()
            apply_stylesheet(self, small=compact)
            self._follow()
        self._fit_width()

    def _fit_width(self) -> None:
        """Takes all that the pictures can spare when there are words to write."""
        spare = self._window_width // 4 if any(map(takes_text, self._built_for)) else 0
        self.setFixedWidth(max(spare, _COMPACT_WIDTH if self._compact else _WIDTH))

    def _begin_writing(self) -> None:
        """Gives the keys to the editor of the words. Not before a class, who would then see every item."""
        if self._presentation.active:
            return
        self.setVisible(True)
        for section in self._sections.values():
            if section.has_text:
                section.heading.setChecked(True)
                for box in section.findChildren(TextBox):
                    box.begin()

    def _take_focus(self) -> None:
        self.setVisible(True)
        for section in self._sections.values():
            if not section.isHidden():
                section.heading.setFocus()
                return

    def setVisible(self, visible: bool) -> None:
        super().setVisible(visible)
        self._follow()

    def _follow(self) -> None:
        if self.isHidden():
            return
        if self._built_for != self._editor.scene.shown or self._notation != self._display.notation:
            self._build()
        for section in self._sections.values():
            section.follow()

    def _build(self) -> None:
        self._built_for, self._notation = self._editor.scene.shown, self._display.notation
        self._fit_width()
        self._opened |= {title: section.heading.isChecked() for title, section in self._sections.items()}
        page = QWidget()
        page.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        column = QVBoxLayout(page)
        column.setContentsMargins(*((4, 4, 4, 4) if self._compact else (12, 8, 12, 8)))
        column.setSpacing(6 if self._compact else 10)
        self._sections = {}
        columns = self._sections[_COLUMNS] = _ColumnsSection(
            self._controller, self._opened.get(_COLUMNS, False), self._compact
        )
        column.addWidget(columns)
        for (title, main), settings in sections_of(self._editor.scene).items():
            self._sections[title] = _Section(
                title, settings, self._editor, self._notation, self._opened.get(title, main), self._compact
            )
            column.addWidget(self._sections[title])
        column.addStretch()
        # The old page may hold the very control that asked for this, so it must outlive the call.
        if old := self.takeWidget():
            old.deleteLater()
        self.setWidget(page)
