"""Qt's Fusion style without its gradients and bevels, so that stock widgets match the painted ones."""

from functools import cache
from typing import cast

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QIcon, QPainter
from PySide6.QtWidgets import (
    QApplication,
    QMenu,
    QProxyStyle,
    QStyle,
    QStyleOption,
    QStyleOptionButton,
    QStyleOptionComplex,
    QStyleOptionMenuItem,
    QStyleOptionSlider,
    QStyleOptionTab,
    QWidget,
)

from gmtracker.ui import icons, theme
from gmtracker.ui.lettering import joins_up

_PART = QStyle.PrimitiveElement
_BUTTON, _TOOL = _PART.PE_PanelButtonCommand, _PART.PE_PanelButtonTool
_FIELD, _TAB_BASE = _PART.PE_FrameLineEdit, _PART.PE_FrameTabBarBase
_TICK, _DOT, _CORNER = _PART.PE_IndicatorCheckBox, _PART.PE_IndicatorRadioButton, _PART.PE_PanelScrollAreaCorner
_TAB, _TAB_NAME = QStyle.ControlElement.CE_TabBarTabShape, QStyle.ControlElement.CE_TabBarTabLabel
_SCROLL_BAR = QStyle.ComplexControl.CC_ScrollBar
_SLIDER = QStyle.SubControl.SC_ScrollBarSlider
_STATE = QStyle.StateFlag
_ENABLED, _HOVER, _FOCUS, _ON = _STATE.State_Enabled, _STATE.State_MouseOver, _STATE.State_HasFocus, _STATE.State_On
_SUNKEN, _SELECTED = _STATE.State_Sunken, _STATE.State_Selected
_DEFAULT = QStyleOptionButton.ButtonFeature.DefaultButton
_ARROWS = {"SP_ArrowBack": "back", "SP_ArrowForward": "prompt", "SP_FileDialogToParent": "up"}
_CLEAR = QColor(Qt.GlobalColor.transparent)


class FlatStyle(QProxyStyle):
    def __init__(self) -> None:
        super().__init__("Fusion")

    def drawPrimitive(
        self,
        element: QStyle.PrimitiveElement,
        option: QStyleOption,
        painter: QPainter,
        /,
        widget: QWidget | None = None,
    ) -> None:
        colours = theme.colours()
        if element is _BUTTON or element is _TOOL:
            state = option.state
            pressure = 0.14 if state & _SUNKEN else 0.06 if state & _HOVER and state & _ENABLED else 0
            default = isinstance(option, QStyleOptionButton) and option.features & _DEFAULT and state & _ENABLED
            lit = state & _ON or default
            fill = theme.mix(colours.selection if lit else colours.button, colours.text, pressure)
            _round(painter, option.rect, fill, colours.accent if lit or state & _FOCUS else colours.edge)
        elif element is _FIELD:
            _round(painter, option.rect, _CLEAR, colours.accent if option.state & _FOCUS else colours.edge)
        elif element is _TICK or element is _DOT:
            _indicator(painter, option, dot=element is _DOT)
        elif element is _CORNER:
            painter.fillRect(option.rect, colours.base)
        elif element is _TAB_BASE:
            painter.fillRect(option.rect.left(), option.rect.bottom(), option.rect.width(), 1, colours.line)
        else:
            super().drawPrimitive(element, option, painter, widget)

    def drawControl(
        self, element: QStyle.ControlElement, option: QStyleOption, painter: QPainter, /, widget: QWidget | None = None
    ) -> None:
        if element is _TAB_NAME and isinstance(option, QStyleOptionTab):
            _tab_name(painter, option)
        elif element is not _TAB:
            super().drawControl(element, option, painter, widget)
        elif option.state & (_SELECTED | _HOVER):
            colours, box = theme.colours(), option.rect
            colour = colours.accent if option.state & _SELECTED else colours.edge
            painter.fillRect(box.left() + 4, box.bottom() - 2, box.width() - 8, 3, colour)

    def standardIcon(
        self, which: QStyle.StandardPixmap, /, option: QStyleOption | None = None, widget: QWidget | None = None
    ) -> QIcon:
        """Qt's own file dialog has black arrows, whatever the scheme."""
        name = _ARROWS.get(which.name)
        return icons.icon(name) if name else super().standardIcon(which, option, widget)

    def drawComplexControl(
        self,
        control: QStyle.ComplexControl,
        option: QStyleOptionComplex,
        painter: QPainter,
        /,
        widget: QWidget | None = None,
    ) -> None:
        if control is not _SCROLL_BAR:
            super().drawComplexControl(control, option, painter, widget)
            return
        colours = theme.colours()
        painter.fillRect(option.rect, colours.base)
        if isinstance(option, QStyleOptionSlider) and option.minimum == option.maximum:
            return
        slider = self.subControlRect(control, option, _SLIDER, cast(QWidget, widget)).adjusted(3, 3, -3, -3)
        _round(painter, slider, colours.muted if option.state & (_HOVER | _SUNKEN) else colours.edge, _CLEAR)


class _TwoColumnStyle(FlatStyle):
    """Fusion and the menu each make room for the second column. Apart, since every widget's size would come here."""

    def sizeFromContents(
        self, kind: QStyle.ContentsType, option: QStyleOption, size: QSize, /, widget: QWidget | None = None
    ) -> QSize:
        if isinstance(option, QStyleOptionMenuItem):
            option = QStyleOptionMenuItem(option)
            option.reservedShortcutWidth = theme.em(1)
        return super().sizeFromContents(kind, option, size, cast(QWidget, widget))


@cache
def _two_column_style() -> QStyle:
    style = _TwoColumnStyle()
    style.setParent(QApplication.instance())
    return style


def close_up_columns(menu: QMenu) -> None:
    """Its text is left unshaped if it can be, since a long menu then opens a third sooner."""
    for part in (menu, *menu.findChildren(QMenu)):
        part.setStyle(_two_column_style())
        words = "".join([item.text() for item in part.actions()])  # none yet, in one that is filled as it opens
        part.setFont(theme.font(joined=not words or joins_up(words)))


def _tab_name(painter: QPainter, option: QStyleOptionTab) -> None:
    """Fusion keeps wide margins, and cuts the name to keep them."""
    colours, box = theme.colours(), option.rect
    if option.state & _FOCUS:
        _round(painter, box.adjusted(1, 2, -1, -4), _CLEAR, colours.accent)
    painter.setPen(option.palette.windowText().color())
    name = option.fontMetrics.elidedText(option.text, Qt.TextElideMode.ElideRight, box.width() - 2)
    painter.drawText(box, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextHideMnemonic, name)


def _indicator(painter: QPainter, option: QStyleOption, dot: bool) -> None:
    """Fusion's own can hardly be seen on a dark ground."""
    colours, on, box = theme.colours(), option.state & _ON, option.rect
    ink = (colours.accent if on else colours.muted) if option.state & _ENABLED else colours.edge
    _round(painter, box, ink if on else colours.base, ink, box.height() / 2 if dot else 3)
    if on:
        icons.draw(painter, "check", QRectF(box).adjusted(1.5, 1.5, -1.5, -1.5), colours.base)


def _round(painter: QPainter, box: QRect, fill: QColor, edge: QColor, radius: float = 3) -> None:
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(edge)
    painter.setBrush(fill)
    painter.drawRoundedRect(QRectF(box).adjusted(0.5, 0.5, -0.5, -0.5), radius, radius)
    painter.restore()
