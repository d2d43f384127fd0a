"""Selecting rows of a view from code."""

from collections.abc import Iterable
from itertools import groupby

from PySide6.QtCore import QAbstractItemModel, QItemSelection


def whole_rows(model: QAbstractItemModel, rows: Iterable[int], last_column: int = 0) -> QItemSelection:
    """Neighbours go in as one run, since Qt compares every run with every other."""
    runs = QItemSelection()
    for _, run in groupby(enumerate(sorted(rows)), lambda pair: pair[1] - pair[0]):
        together = [row for _, row in run]
        runs.select(model.index(together[0], 0), model.index(together[-1], last_column))
    return runs
