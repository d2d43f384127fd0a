"""Work that is too long for one frame, done a slice at a time between the window's other events."""

from collections.abc import Iterator
from itertools import islice

from PySide6.QtCore import QObject, QTimer

from gmtracker.ui.desk import Desk


class Chore(QObject):
    """The work is a generator, which yields after each slice of a few milliseconds."""

    def __init__(self, parent: QObject, desk: Desk) -> None:
        super().__init__(parent)
        self._desk = desk
        self._work: Iterator[None] | None = None
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._go_on)

    @property
    def busy(self) -> bool:
        return self._work is not None

    def start(self, work: Iterator[None], delay_ms: int = 0) -> None:
        """In place of any that is unfinished. With no delay, the first slice is done at once."""
        self._work = work
        self._timer.start(delay_ms) if delay_ms else self._go_on()

    def stop(self) -> None:
        self._work = None
        self._timer.stop()

    def finish(self) -> None:
        while self.busy:
            self._go_on()

    def _go_on(self) -> None:
        work = self._work
        self.stop()
        if work is not None:
            self._desk.attempt(lambda: self._do_slice(work))

    def _do_slice(self, work: Iterator[None]) -> None:
        paused = list(islice(work, 1))
        if paused and not self.busy:
            self._work = work
            self._timer.start(0)
