"""What the random walk does. Each action takes the walk, and makes its choices with `walk.chance`."""

import itertools
import json

from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QCheckBox,
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QFileDialog,
    QLineEdit,
    QListWidget,
    QMessageBox,
    QSlider,
    QSpinBox,
    QTableView,
)
from shiboken6 import isValid

from hatspace.lesson.format.file import dumps
from hatspace.storage.lesson_files import built_in_lessons, open_lesson
from hatspace.storage.trimming import trimmed
from hatspace.ui.controls.text_box import TextBox
from hatspace.ui.export.dialog import ExportDialog
from hatspace.ui.lessons.step_editor import StepEditor
from hatspace.ui.slide.callout_field import CalloutField
from hatspace.ui.tasks import TaskBar
from support.lessons import AWKWARD, short_lesson
from support.pdfs import slides
from support.random_settings import has_become_slow
from support.window import LEFT, PLAIN, RIGHT, SHIFT, wait_until

_TABLES = {
    "plain": "x,y\n1,2\n2,3.5\n3,3\n4,7\n5,6\n",
    "continental": "Größe;Preis\n1,5;2,25\n2,5;NA\n3,5;4,75\n4,5;5,5\nTotal;12,5\n",
    "wide": "name,a,b,c,y\n"
    + "".join(f"p{k},{k},{k * k % 7},{2 * k},{k % 5 + k / 3:.2f}\n" for k in range(12)),
    "classes": "a,b,y\n" + "".join(f"{k % 7},{k * k % 11},{k % 2}\n" for k in range(20)),
    "stamps": "t,y\n" + "".join(f"{1_700_000_000 + k},{k * k % 5}e-12\n" for k in range(8)),
    "huge": "x,y\n1e99,-1e99\n-1e99,2e98\n3e98,1e100\n0,0\n",
    "upright": "x,y\n1,1\n1,2\n1,4\n",
    "level": "x,y\n1,0\n2,0\n3,0\n",
    "single": "x,y\n1,2\n",
    "stray": "x,y\n1,2\n2,many\n3,4\n4,4\n",
    "prose": "There is no table here.\n",
    "empty": "",
}
_TYPED = "0", "1", "-2.5", "7", "40", "1e9", "1e-12", "1e100", "1e400", "", "many"
_WORDS = "", AWKWARD, r"$\hat y = Hy$", r"$\frac{1}{$", "word " * 60
_SIZES = (640, 420), (800, 520), (900, 420), (500, 640), (1024, 768)
_INTERRUPTIONS = "Ctrl+Z", "Ctrl+Y", "PgDown", "PgUp", "Del", "Space", "Home", "Return", "Ctrl+M", "G", "F4"
_numbers = itertools.count()


def write_files(folder):
    """Tables and lessons, good and bad."""
    lesson = dumps(short_lesson())
    texts = {f"{name}.csv": text for name, text in _TABLES.items()} | {
        "good.hatspace": lesson,
        "cut.hatspace": lesson[: len(lesson) // 2],
        "newer.hatspace": lesson.replace('"hatspace": 2', '"hatspace": 99'),
        "fake.xlsx": "PK, but no workbook",
    }
    for name, text in texts.items():
        (folder / name).write_text(text, encoding="utf-8")
    pdfs = {"one.pdf": slides("Aims: fit"), "two.pdf": slides("Aims: fit", "End: read"), "cut.pdf": b"%PDF-1"}
    for name, content in pdfs.items():
        (folder / name).write_bytes(content)
    return [folder / name for name in (*texts, *pdfs)]


def command(walk):
    walk.window.menu_actions.refresh()
    offered = {
        each.title: action
        for each in walk.commands
        if (action := walk.window.menu_actions[each.id]).isEnabled()
        and each.title != "Quit"
        and (each.title != "Undo" or walk.may_undo)
    }
    title = walk.chance.choice(sorted(offered))
    if title == "Paste":
        QApplication.clipboard().setText(walk.chance.choice(list(_TABLES.values())))
    walk.note(repr(title))
    walk.commands_run.add(title)
    offered[title].trigger()
    walk.settle()


def undo_or_redo(walk):
    _press(walk, "Ctrl+Z", "Ctrl+Z", "Ctrl+Y")


def clicker(walk):
    _press(walk, "PgDown", "PgDown", "PgUp", "Esc")


def _press(walk, *keys):
    key = walk.chance.choice(keys)
    if key != "Ctrl+Z" or walk.may_undo:
        walk.note(key)
        walk.slide.setFocus()
        walk.key(key)


def setting(walk):
    if walk.controller.presentation.active:
        return clicker(walk)
    panel, before = walk.window.side_panel, walk.scene
    panel.setVisible(True)
    _work_a_control(walk, panel)
    if has_become_slow(before, walk.scene) and walk.may_undo:
        walk.controller.run("edit.undo")
    walk.settle()


def _work_a_control(walk, parent, kinds=(QAbstractButton, QComboBox, QSlider)):
    chance, controls = walk.chance, [each for kind in kinds for each in _usable(parent, kind)]
    if not controls:
        return
    control = chance.choice(controls)
    walk.note(repr(control.accessibleName()))
    if isinstance(control, QAbstractButton):
        control.click()
    elif isinstance(control, QComboBox):
        control.setCurrentIndex(chance.randrange(max(1, control.count())))
    elif isinstance(control, QLineEdit):
        control.setText(chance.choice(_TYPED))
    elif isinstance(control, QListWidget):
        control.setCurrentRow(chance.randrange(max(1, control.count())))
    elif isinstance(control, QSpinBox):
        control.setValue(chance.choice([0, 1, 2, 3, 10, 60]))
    else:
        low, high = control.minimum(), control.maximum()
        control.setSliderDown(chance.random() < 0.5)
        if control.isSliderDown() and parent is walk.window.side_panel and chance.random() < 0.2:
            _press(walk, *_INTERRUPTIONS)
        if isValid(control):  # Another step has other controls.
            control.setValue(chance.choice([low, high, chance.randint(low, high)]))
            control.setSliderDown(False)


def _usable(parent, kind):
    return [each for each in parent.findChildren(kind) if each.isVisible() and each.isEnabled()]


def _somewhere(walk):
    """On a handle, more often than not."""
    chance, slide = walk.chance, walk.slide
    handles = [
        (shown, each) for shown in slide.panels.values() for each in shown.picture.handles if len(each.at)
    ]
    if handles and chance.random() < 0.75:
        shown, handle = chance.choice(handles)
        index = chance.randrange(len(handle.at))
        at = handle.at[index] if handle.until is None else (handle.at[index] + handle.until[index]) / 2
        position = QPointF(*shown.to_page(at))
        if shown.rect.contains(position.toTuple()):
            walk.note(f"{shown.figure}/{handle.name}")
            return position.toPoint()
    return QPoint(chance.randrange(1, slide.width()), chance.randrange(1, slide.height()))


def drag(walk):
    chance, position = walk.chance, _somewhere(walk)
    reach, modifiers = chance.choice([8, 60, 600]), chance.choice([PLAIN, PLAIN, SHIFT])
    walk.press(position)
    for _ in range(chance.randint(1, 2)):
        if chance.random() < 0.15:
            _press(walk, *_INTERRUPTIONS)
        position += QPoint(chance.randint(-reach, reach), chance.randint(-reach, reach))
        walk.move(position, modifiers)
    if chance.random() < 0.15:
        _press(walk, *_INTERRUPTIONS)
    walk.release(position, LEFT, modifiers)


def click(walk):
    walk.click(_somewhere(walk), *walk.chance.choice([(LEFT, PLAIN), (LEFT, SHIFT), (RIGHT, PLAIN)]))


def double_click(walk):
    walk.double_click(_somewhere(walk))


def wheel(walk):
    walk.wheel(_somewhere(walk), walk.chance.choice([-10, -1, 1, 10]))


def resize(walk):
    if not walk.controller.presentation.active:
        walk.window.resize(*walk.chance.choice(_SIZES))
    walk.settle()


def reword(walk):
    if walk.lesson.state.step:
        editor, words = walk.window.findChild(StepEditor), walk.chance.choice(_WORDS)
        if editor and editor.isVisible():
            writers = editor.title.setText, editor.caption.setPlainText, editor.notes.setPlainText
            walk.chance.choice(writers)(words)
            _work_a_control(walk, editor)
    walk.settle()


def ink(walk):
    walk.slide.setFocus()
    walk.controller.run(walk.chance.choice(["ink.pen", "ink.pen", "ink.highlighter", "ink.eraser"]))
    drag(walk)
    walk.controller.run("ink.stop")


def callout(walk):
    walk.controller.run("callouts.write")
    walk.click(_somewhere(walk))
    _type(walk, CalloutField, "Return", "Esc", "PgDown")
    walk.controller.run("ink.stop")


def write(walk):
    if not any(_usable(walk.window, TextBox)):
        walk.controller.run("step.add-text")
        walk.settle()
    _type(walk, TextBox, "Esc")


def _type(walk, kind, *endings):
    for field in _usable(walk.window, kind):
        field.setFocus()
        QTest.keyClicks(field, walk.chance.choice(["- One", "# $x^2$", "[[cost]] <b>", "$\\frac{"]))
        walk.key(walk.chance.choice(endings))


def edit_clicks(walk):
    ids = [each.id for each in walk.commands if each.id.startswith("click.") and each.enabled()]
    if ids:
        walk.note(command_id := walk.chance.choice(ids))
        walk.controller.run(command_id)
    walk.settle()


def add_pages(walk):
    walk.window.opener.open(walk.chance.choice([path for path in walk.files if path.suffix == ".pdf"]))


def type_a_value(walk):
    for view in _usable(walk.window, QTableView):
        model, chance = view.model(), walk.chance
        index = model.index(chance.randrange(model.rowCount()), chance.randrange(model.columnCount()))
        view.setCurrentIndex(index)
        model.setData(index, chance.choice(_TYPED))
    walk.settle()


def open_a_file(walk):
    path = walk.chance.choice([*walk.files, walk.folder / "missing.csv", walk.folder])
    walk.note(path.name)
    walk.window.opener.open(path)


def open_a_built_in_lesson(walk):
    name, file = walk.chance.choice(list(built_in_lessons().items()))
    walk.note(name)
    walk.window.open_lesson(open_lesson(file), None)
    walk.finish()
    lesson = walk.lesson
    if lesson.state.ids:
        lesson.go(walk.chance.choice(lesson.state.ids))
    walk.settle()


def save_and_reopen(walk):
    lesson = walk.lesson
    walk.command("Stop presenting" if walk.controller.presentation.active else "Save")
    walk.finish()
    if walk.window.files.path and not lesson.unsaved:
        saved = json.loads(dumps(trimmed(lesson.edited, lesson.extras)))
        walk.window.opener.open(walk.window.files.path)
        walk.finish()
        assert json.loads(dumps(lesson.edited)) == saved, "the lesson reopened differently"


def answer_dialogs(walk):
    walk.settle()
    answered = False
    for _ in range(10):
        dialogs = [each for each in walk.window.findChildren(QDialog) if each.isVisible()]
        if not dialogs:
            break
        answered, dialog = True, QApplication.activeModalWidget() or dialogs[-1]
        walk.note(f"[{dialog.windowTitle()}]")
        if walk.chance.random() < 0.2 or not _answer(walk, dialog):
            dialog.reject()
        walk.settle()
    else:
        for dialog in dialogs:
            dialog.reject()
    if answered:
        walk.activate()


def _answer(walk, dialog):
    chance = walk.chance
    if isinstance(dialog, QMessageBox):
        chance.choice(dialog.buttons()).click()
    elif isinstance(dialog, QFileDialog):
        saving = dialog.acceptMode() == QFileDialog.AcceptMode.AcceptSave
        path = walk.folder / f"saved-{next(_numbers)}" if saving else chance.choice(walk.files)
        dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
        # The suggested file may stay selected, and nobody would answer Qt's question about replacing it.
        dialog.setOption(QFileDialog.Option.DontConfirmOverwrite)
        dialog.accept()
        _cut_short(walk)
    else:
        for _ in range(chance.randint(1, 4)):
            _work_a_control(walk, dialog, (QCheckBox, QComboBox, QSlider, QSpinBox, QLineEdit, QListWidget))
        if isinstance(dialog, ExportDialog):
            dialog.form.across.setValue(320)
            dialog.form.down.setValue(240)
        wait_until(lambda: getattr(dialog, "idle", True))
        for box in dialog.findChildren(QDialogButtonBox):
            for button in box.buttons():
                if box.buttonRole(button) == QDialogButtonBox.ButtonRole.AcceptRole and button.isEnabled():
                    button.click()
                    return True
        QTest.keyClick(dialog, Qt.Key.Key_Return)
        return not dialog.isVisible()
    return True


def _cut_short(walk):
    """Decks, videos and web pages take seconds, so most are cancelled."""
    slow = ".pptx", ".mp4", ".gif", ".html"
    for task in walk.window.findChildren(TaskBar):
        if task.bar.accessibleName().endswith(slow) and walk.chance.random() < 0.8:
            task.cancel()


ACTIONS = {
    command: 36,
    setting: 18,
    drag: 14,
    clicker: 8,
    undo_or_redo: 6,
    click: 5,
    wheel: 3,
    double_click: 3,
    reword: 2,
    ink: 4,
    callout: 3,
    write: 2,
    edit_clicks: 5,
    add_pages: 0.6,
    type_a_value: 2,
    resize: 1,
    open_a_file: 1.2,
    open_a_built_in_lesson: 0.4,
    save_and_reopen: 0.4,
}
"""Each with how often it is chosen."""
