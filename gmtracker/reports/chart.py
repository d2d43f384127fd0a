"""The chart of HP by round, laid out as plain shapes that the web page, the PDF and the window each draw.

Everyone has a named lane over one axis of rounds. Lines in one plot would need colour to tell them apart, and
would be a tangle with sixty. Inks are named after the window's colours.
"""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple
from unicodedata import east_asian_width

from gmtracker.reports.lanes import Lane
from gmtracker.reports.wording import MOMENTS

type Point = tuple[float, float]
TEXT_SIZE = 12
SMALL_SIZE = 10
_AXIS = 22
_LEGEND = 26
_RESULT_WIDTH = 58
_NARROWEST, _TALLEST = 27, 76  # of a lane
_USUAL_HEIGHT = 460  # of all the lanes
_BELOW_ZERO = 0.28
_LANES_A_BLOCK = 30  # what fits on a printed page
_MARKERS: dict[str, tuple[Point, ...]] = {
    "death": ((-1, -3), (1, -3), (1, -1.4), (2.6, -1.4), (2.6, 0.4), (1, 0.4), (1, 3.6), (-1, 3.6), (-1, 0.4),
              (-2.6, 0.4), (-2.6, -1.4), (-1, -1.4)),
    "mortal": ((-2.6, -2.8), (2.6, -2.8), (0.5, 0), (2.6, 2.8), (-2.6, 2.8), (-0.5, 0)),
    "unconscious": ((-2.3, -2.3), (2.3, -2.3), (2.3, 2.3), (-2.3, 2.3)),
    "collapse": ((-3.2, -1.1), (3.2, -1.1), (3.2, 1.1), (-3.2, 1.1)),
    "crippled": ((0, -3), (2.6, 0), (0, 3), (-2.6, 0)),
    "critical": ((0, -3.6), (1, -1), (3.6, 0), (1, 1), (0, 3.6), (-1, 1), (-3.6, 0), (-1, -1)),
    "knockdown": ((-2.8, -2.2), (2.8, -2.2), (0, 2.8)),
}  # fmt: skip


class Line(NamedTuple):
    points: Sequence[Point]
    ink: str
    width: float = 1
    dashed: bool = False


class Area(NamedTuple):
    points: Sequence[Point]
    ink: str
    opacity: float = 1


class Label(NamedTuple):
    """`y` is the baseline."""

    x: float
    y: float
    text: str
    ink: str = "text"
    anchor: Literal["start", "middle", "end"] = "start"
    size: float = TEXT_SIZE


class Block(NamedTuple):
    """Some lanes under their own axis. Areas are drawn first, then lines, markers and labels."""

    width: float
    height: float
    areas: list[Area]
    lines: list[Line]
    markers: list[Area]
    labels: list[Label]
    description: str


class Chart:
    """Its blocks, each laid out only when it is asked for. The lanes narrow to fit `room`, if that is enough."""

    def __init__(self, lanes: Sequence[Lane], width: float, room: float = 0) -> None:
        self._width = width
        rounds = max((max(1, lane.last_round, next(reversed(lane.hp))) for lane in lanes), default=1)
        cellar = _BELOW_ZERO if any(min(lane.hp.values()) < 0 for lane in lanes) else 0
        longest = max((text_width(lane.figure.name) for lane in lanes), default=0)
        left = min(max(longest, 40) + 14, width * 0.28)
        count = max(1, len(lanes))
        height, fitting = min(_TALLEST, max(_NARROWEST, _USUAL_HEIGHT / count)), (room - _AXIS - _LEGEND) / count
        height = min(height, fitting) if fitting >= _NARROWEST else height
        self._scale = _Scale(left, width - _RESULT_WIDTH - 12, rounds, height, cellar)
        each = math.ceil(count / math.ceil(count / _LANES_A_BLOCK))
        self._groups = [lanes[start : start + each] for start in range(0, len(lanes), each)]
        self.heights = [_AXIS + self._scale.lane_height * len(group) + _LEGEND for group in self._groups]

    def block(self, index: int, top: float = 0, bottom: float = math.inf) -> Block:
        """With only the lanes that reach between these two depths in it."""
        return _block(self._groups[index], self._scale, self._width, top, bottom)


def lay_out(lanes: Sequence[Lane], width: float, room: float = 0) -> list[Block]:
    chart = Chart(lanes, width, room)
    return [chart.block(index) for index in range(len(chart.heights))]


@lru_cache(maxsize=2048)
def text_width(text: str, size: float = TEXT_SIZE) -> float:
    """A generous guess, since the font of a web page is not ours to measure."""
    return size * sum(1 if east_asian_width(letter) in "WF" or letter in "MWmw" else 0.6 for letter in text)


class _Scale(NamedTuple):
    """`cellar` is the share of a lane that is under 0 HP. It reaches -1 x HP, and anything lower is drawn there."""

    left: float
    right: float
    rounds: int
    lane_height: float
    cellar: float

    def x(self, number: int) -> float:
        return round(self.left + (self.right - self.left) * number / self.rounds, 1)

    def y(self, top: float, share: float) -> float:
        head = 14 if self.numbered else 5
        fallen = 1 - self.cellar - max(-1, share) * (self.cellar if share < 0 else 1 - self.cellar)
        return round(top + head + fallen * (self.lane_height - head - 5), 1)

    @property
    def numbered(self) -> bool:
        return self.lane_height >= 36


def _full(lane: Lane) -> int:
    return max(1, lane.figure.max_hp or 0, *lane.hp.values())


def _block(charted: Sequence[Lane], scale: _Scale, width: float, start: float, end: float) -> Block:
    foot = _AXIS + scale.lane_height * len(charted)
    block = Block(width, foot + _LEGEND, [], [], [], [], "; ".join(lane.description for lane in charted))
    block.labels.append(Label(4, _AXIS - 8, "Round", "muted", size=SMALL_SIZE))
    block.labels.append(Label(width - 4, _AXIS - 8, "HP", "muted", "end", SMALL_SIZE))
    for number in _ticks(scale):
        x = scale.x(number)
        block.lines.append(Line(((x, _AXIS - 3), (x, foot)), "line", 0.5))
        block.labels.append(Label(x, _AXIS - 8, str(number or "start"), "muted", "middle", SMALL_SIZE))
    for index, lane in enumerate(charted):
        top = _AXIS + scale.lane_height * index
        bottom = top + scale.lane_height
        if bottom < start or top > end:
            continue
        if index % 2 == 0:
            block.areas.append(Area(((0, top), (width, top), (width, bottom), (0, bottom)), "line", 0.25))
        _draw_lane(block, lane, scale, top)
    _draw_legend(block, charted, scale.left, foot + 17)
    return block


def _ticks(scale: _Scale) -> range:
    steps = (step * 10**power for power in range(12) for step in (1, 2, 5))
    return range(
        0, scale.rounds + 1, next(step for step in steps if scale.x(step) - scale.left >= 28 or step > scale.rounds)
    )


def _corners(lane: Lane) -> Iterator[tuple[int, int]]:
    """Level through quiet rounds, and sloping through a round in which HP changed."""
    before: tuple[int, int] | None = None
    for number, hp in lane.hp.items():
        if before and before[0] < number - 1:
            yield number - 1, before[1]
        before = number, hp
        yield before
    if before and before[0] < lane.last_round:
        yield lane.last_round, before[1]


def _draw_lane(block: Block, lane: Lane, scale: _Scale, top: float) -> None:
    figure, full = lane.figure, _full(lane)
    corners = list(_corners(lane))
    heights = {hp: scale.y(top, hp / full) for hp in set(lane.hp.values())}
    points = [(scale.x(number), heights[hp]) for number, hp in corners]
    zero, baseline = scale.y(top, 0), top + scale.lane_height / 2 + 4
    block.areas.append(Area([(points[0][0], zero), *points, (points[-1][0], zero)], figure.side, 0.18))
    block.lines.append(Line(((scale.left, zero), (scale.right, zero)), "muted", 0.7, dashed=True))
    block.lines.append(Line(points, figure.side, 1.8))
    block.labels.append(Label(4, baseline, _fitted(figure.name, scale.left - 14)))
    result = f"{corners[-1][1]}/{figure.max_hp}"
    size = min(TEXT_SIZE, TEXT_SIZE * _RESULT_WIDTH / text_width(result))
    block.labels.append(
        Label(block.width - 4, baseline, result, "danger" if corners[-1][1] <= 0 else "text", "end", size)
    )

    clear_from, shown = 0.0, None
    for (_, hp), (x, y) in zip(corners, points, strict=True):
        if scale.numbered and hp != shown and x - (half := text_width(str(hp), SMALL_SIZE) / 2) >= clear_from:
            block.labels.append(Label(x, min(y - 6, zero - 3), str(hp), "muted", "middle", SMALL_SIZE))
            clear_from = x + half + 6
        shown = hp
    for number, moment in lane.moments.items():
        if number >= corners[0][0]:
            block.markers.append(_marker(moment, scale.x(number), scale.y(top, lane.hp_at(number) / full)))


def _marker(moment: str, x: float, y: float) -> Area:
    points = [(round(x + 1.5 * across, 1), round(y + 1.5 * down, 1)) for across, down in _MARKERS[moment]]
    return Area(points, "danger" if moment == "death" else "text")


def _draw_legend(block: Block, charted: Sequence[Lane], left: float, baseline: float) -> None:
    used = {moment for lane in charted for moment in lane.moments.values()}
    keys = [(moment, title) for moment, title in MOMENTS.items() if moment in used]
    needed = 66 + sum(text_width(title, SMALL_SIZE) + 24 for _, title in keys)
    x, scale = max(4, min(left, block.width - needed)), min(1, (block.width - 4) / needed)
    size = round(SMALL_SIZE * scale, 1)
    block.lines.append(Line(((x, baseline - 3.5), (x + 20 * scale, baseline - 3.5)), "muted", 0.7, dashed=True))
    block.labels.append(Label(x + 25 * scale, baseline, "0 HP", "muted", size=size))
    x += 66 * scale
    for moment, title in keys:
        block.markers.append(_marker(moment, x + 4, baseline - 3.5))
        block.labels.append(Label(x + 13 * scale, baseline, title, "muted", size=size))
        x += (text_width(title, SMALL_SIZE) + 24) * scale


def _fitted(name: str, width: float) -> str:
    """Cut from the middle, since the end is what tells copies apart."""
    name = " ".join(name.split())
    if text_width(name) <= width + 0.01:
        return name
    head, tail = name[:-4], f"…{name[-4:]}"
    while head and text_width(head + tail) > width:
        head = head[:-1]
    return head + tail
