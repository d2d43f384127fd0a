"""The wheel scrolls, and does nothing else."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QAbstractSpinBox, QApplication, QComboBox, QTabBar

HELD = (Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier, Qt.ScrollPhase.NoScrollPhase, False)


def disturbed_in(panel):
    """Only a real wheel moves the keyboard or goes on to the page, so those are judged by what Qt goes by."""
    boxes = [box for kind in (QComboBox, QAbstractSpinBox, QTabBar) for box in panel.findChildren(kind)]
    assert boxes
    disturbed = set()
    for box in boxes:
        read = box.text if isinstance(box, QAbstractSpinBox) else box.currentIndex
        before, at = read(), box.rect().center()
        for turn in (-120, 120):
            QApplication.sendEvent(box, event := QWheelEvent(at, at, QPoint(), QPoint(0, turn), *HELD))
            if read() != before or event.isAccepted() or box.focusPolicy() == Qt.FocusPolicy.WheelFocus:
                disturbed.add(box.accessibleName() or type(box).__name__)
    return disturbed


@pytest.mark.parametrize("name", ["library", "rules", "forecast"])
def test_the_wheel_changes_no_choice_in_a_panel_and_leaves_the_keyboard_alone(gm, name):
    gm.enter("sample duel")
    gm.window.tabs.open(name)
    assert disturbed_in(gm.window) == set()


@pytest.mark.parametrize("key", ["C", "Ctrl+E"])
def test_the_wheel_changes_nothing_in_a_popup_or_a_form(gm, key):
    gm.click_cell("Orc 1")
    gm.press(key)
    assert disturbed_in(gm.popup or gm.form) == set()
