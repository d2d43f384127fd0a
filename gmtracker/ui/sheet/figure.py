"""The shapes of a body plan: a jointed figure, put together from whatever hit locations the plan has.

Two-legged things stand facing us, things with more legs are seen from above, and legless ones coil. The creature's
right is on our left. A location that has no place on the figure becomes a disc beneath it, so that none is lost.
"""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise, zip_longest
from math import atan2, ceil, cos, degrees, hypot, pi, radians, sin, sqrt
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainterPath, QPolygonF, QTransform

from gmtracker.rules.body import Kind

WIDTH, HEIGHT = 100, 160
_MIDDLE = WIDTH / 2
_MOST_LIMBS = 6  # a side; more could not be told apart
_MIRROR = QTransform(-1, 0, 0, 1, WIDTH, 0)
_SIDE = re.compile(r"\b(left|right)\b")

type Anatomy = tuple[tuple[str, Kind], ...]
_Pair = tuple[str, str]  # the names on the creature's right and left, which are the same if the plan has no sides


class Part(NamedTuple):
    """One shape of a location, which may have several. Its label goes at `anchor`."""

    name: str
    path: QPainterPath
    anchor: QPointF


@lru_cache(maxsize=64)
def figure(anatomy: Anatomy) -> tuple[Part, ...]:
    """The parts within WIDTH by HEIGHT, from the back to the front."""
    parts = list(_Figure(anatomy).parts())
    drawn = {part.name for part in parts}
    others = [name for name in dict(anatomy) if name not in drawn]
    if not others:
        return tuple(parts)
    across = max(5, ceil(sqrt(2 * len(others))))
    step = WIDTH / across
    top = HEIGHT - step * ceil(len(others) / across)
    scale = top / HEIGHT
    shrink = QTransform(scale, 0, 0, scale, _MIDDLE * (1 - scale), 0)
    parts = [Part(part.name, shrink.map(part.path), shrink.map(part.anchor)) for part in parts]
    left = (WIDTH - step * min(across, len(others))) / 2
    for at, name in enumerate(others):
        row, column = divmod(at, across)
        parts.append(_oval(name, left + step * (column + 0.5), top + step * (row + 0.5), step * 0.45, step * 0.45))
    return tuple(parts)


class _Figure:
    def __init__(self, anatomy: Anatomy) -> None:
        self._named: dict[str, list[str]] = {}
        for name, kind in dict(anatomy).items():
            word = re.search("wing|tail|fin", name.lower()) if kind in ("arm", "limb", "extremity") else None
            role = word[0] if word else "arm" if kind == "limb" else kind
            self._named.setdefault(role, []).append(name)
        self._first = anatomy[0][0]
        self._arms, self._legs = self._pairs("arm"), self._pairs("leg")
        self._headed = bool(self._one("skull") or self._one("face"))

    def parts(self) -> Iterator[Part]:
        limbs = len(self._arms) + len(self._legs)
        if not self._one("torso") or not (self._headed or limbs):
            return self._blob()
        if len(self._legs) == 1 and len(self._arms) <= 1:
            return self._upright()
        if not self._legs and len(self._arms) <= 1 and not self._one("fin") and self._headed:
            return self._coiled()
        return self._from_above()

    def _one(self, role: str) -> str:
        return self._named.get(role, [""])[0]

    def _pairs(self, role: str) -> list[_Pair]:
        sides: dict[str, list[str]] = {}
        for name in sorted(self._named.get(role, ()), key=_front_to_back):
            numbered = re.fullmatch(r"\D+ (\d{1,3})", name)
            pair = str((int(numbered[1]) + 1) // 2) if numbered else _SIDE.sub("", name.lower()).strip()
            sides.setdefault(pair, []).append(name)
        ordered = [sorted(names, key=lambda name: "left" in name.lower()) for names in sides.values()]
        return [(names[0], names[-1]) for names in ordered][:_MOST_LIMBS]

    def _blob(self) -> Iterator[Part]:
        main = self._one("torso") or self._one("skull") or self._first
        turns = [2 * pi * step / 72 for step in range(72)]
        edge = [(_MIDDLE + (43 + 3 * sin(5 * a)) * cos(a), 82 + (50 + 3 * sin(5 * a)) * sin(a)) for a in turns]
        yield Part(main, _polygon(edge), QPointF(_MIDDLE, 82))
        for role, y, across, down in (("eye", 56, 17, 9), ("vitals", 108, 11, 11)):
            if self._one(role) not in ("", main):
                yield _oval(self._one(role), _MIDDLE, y, across, down)

    def _upright(self) -> Iterator[Part]:
        yield from self._wings(50 if self._arms else 62, spread=not self._arms)
        if tail := self._one("tail"):
            yield _limb(tail, (_MIDDLE, 100), (_MIDDLE, 154), 9, 4, label_at=0.5)
        for arm in self._arms:
            yield from self._jointed(arm, self._ends("hand", 0), (25, 49), (13, 80), 13)
        spread = 5 if tail else 0
        yield from self._jointed(self._legs[0], self._ends("foot", 0), (41, 92), (35 - spread, 137), 16)
        yield from self._head(18)
        waist = 79 if self._one("groin") or len(self._named["torso"]) > 1 else 92
        yield from self._trunk([(30, 42), (70, 42), (64, waist), (36, waist)], 55, 71)
        if waist == 79:
            lower = self._one("groin") or self._named["torso"][1]
            hips = _polygon([(36, 80), (64, 80), (65, 85), (53, 99), (47, 99), (35, 85)])
            yield Part(lower, hips, QPointF(_MIDDLE, 88))

    def _from_above(self) -> Iterator[Part]:
        rows = [(pair, self._ends("hand", at)) for at, pair in enumerate(self._arms)]
        rows += [(pair, self._ends("foot", at)) for at, pair in enumerate(self._legs)]
        rows = rows[:_MOST_LIMBS]
        end = 118 if self._one("tail") else 130
        if tail := self._one("tail"):
            yield _limb(tail, (_MIDDLE, end), (_MIDDLE + 5, 155), 14, 5)
        for pair in self._pairs("fin")[:1]:
            yield from _both(pair, _polygon([(38, 56), (5, 92), (24, 92), (38, 82)]), QPointF(24, 82))
        winged = bool(self._one("wing"))
        yield from self._wings(78, spread=False)
        thickness = 13 if len(rows) <= 3 else 42 / len(rows)
        for at, (pair, ends) in enumerate(rows):
            along = at / (len(rows) - 1) if len(rows) > 1 else 0.3
            y, turn = 54 + along * (end - 64), radians((52 if winged else 42) * (2 * along - 1))
            reach = 24 if any(ends) else 34
            yield from self._jointed(pair, ends, (37, y), (37 - reach * cos(turn), y + reach * sin(turn)), thickness)
        if self._headed:
            yield from self._head(18)
        groin = self._one("groin")
        foot = end - 16 if groin else end
        shape = QPainterPath()
        top = 41 if self._one("neck") or not self._headed else 34
        shape.addRoundedRect(QRectF(33, top, 34, end + 4 - top), 15, 20)
        yield Part(self._one("torso"), _band(shape, 0, foot if groin else HEIGHT), QPointF(_MIDDLE, 88))
        if groin:
            yield Part(groin, _band(shape, foot + 1, HEIGHT), QPointF(_MIDDLE, foot + 9))
        yield from self._inside(eye=52, vitals=68)

    def _coiled(self) -> Iterator[Part]:
        yield from self._wings(62, spread=not self._arms)
        for arm in self._arms:
            yield from self._jointed(arm, self._ends("hand", 0), (33, 50), (15, 74), 12)
        spine = [(_MIDDLE + 23 * _ease(step / 20) * sin(step / 5 - 3), 42 + step * 2.3) for step in range(51)]
        flanks = []
        for step, ((x, y), (next_x, next_y)) in enumerate(pairwise(spine)):
            girth = (12 - (step / 15.5) ** 2) / hypot(next_x - x, next_y - y)
            across, down = (next_y - y) * girth, (x - next_x) * girth
            flanks.append(((x - across, y - down), (x + across, y + down)))
        tail = self._one("tail")
        yield from self._head(18)
        for name, ribs, label in ((self._one("torso"), flanks[:35] if tail else flanks, 22), (tail, flanks[34:], 39)):
            if name:
                edge = [left for left, _ in ribs] + [right for _, right in reversed(ribs)]
                yield Part(name, _polygon(edge), QPointF(*spine[label]))
        yield from self._inside(eye=0, vitals=58)

    def _trunk(self, corners: list[tuple[float, float]], vitals: float, label: float) -> Iterator[Part]:
        rounded = QPainterPath()
        rounded.addRoundedRect(QRectF(30, 42, 40, 80), 8, 8)
        yield Part(self._one("torso"), _polygon(corners) & rounded, QPointF(_MIDDLE, label))
        yield from self._inside(eye=vitals - 6, vitals=vitals if self._headed else vitals + 6)

    def _inside(self, *, eye: float, vitals: float) -> Iterator[Part]:
        if self._one("vitals"):
            yield _oval(self._one("vitals"), _MIDDLE, vitals, 8.5, 8.5)
        if self._one("eye") and not self._headed:
            yield _oval(self._one("eye"), _MIDDLE, eye, 10, 5)

    def _head(self, y: float) -> Iterator[Part]:
        if not self._headed:
            return
        if neck := self._one("neck"):
            yield Part(neck, _polygon([(42, y + 10), (58, y + 10), (60, 42), (40, 42)]), QPointF(_MIDDLE, y + 19.5))
        oval = _oval("", _MIDDLE, y - 1, 15, 16).path
        layers = [("skull", y - 17, y - 5), ("eye", y - 5, y + 3), ("face", y + 3, y + 15)]
        present = [layer for layer in layers if self._one(layer[0])]
        top = y - 17
        for (role, _, bottom), below in zip_longest(present, present[1:]):
            bottom = bottom if below else y + 15
            yield Part(self._one(role), _band(oval, top, bottom), QPointF(_MIDDLE, (top + bottom) / 2))
            top = bottom

    def _wings(self, y: float, *, spread: bool) -> Iterator[Part]:
        """Beside arms they rise above the shoulders, to leave the arms in view."""
        if spread or y > 70:
            edge = [(42, y - 14), (16, y - 20), (1, y - 2), (3, y + 18), (14, y + 9), (24, y + 16), (42, y + 10)]
            anchor = QPointF(18, y - 2)
        else:
            edge = [(40, y - 5), (22, y - 40), (2, y - 44), (6, y - 24), (2, y - 8), (14, y - 4), (30, y + 6)]
            anchor = QPointF(17, y - 22)
        for pair in self._pairs("wing")[:1]:
            yield from _both(pair, _polygon(edge), anchor)

    def _ends(self, role: str, at: int) -> _Pair:
        """The hands or feet of a pair of limbs. A plan often lists one Foot for all of its legs."""
        pairs = self._pairs(role) or self._pairs("extremity") or [("", "")]
        return pairs[min(at, len(pairs) - 1)]

    @staticmethod
    def _jointed(
        limbs: _Pair, ends: _Pair, start: tuple[float, float], stop: tuple[float, float], thickness: float
    ) -> Iterator[Part]:
        limb = _limb("", start, stop, thickness, thickness * 0.8, label_at=0.62)
        yield from _both(limbs, limb.path, limb.anchor)
        if any(ends):
            radius = min(7.5, thickness * 0.6)
            beyond = (radius + thickness * 0.3) / hypot(stop[0] - start[0], stop[1] - start[1])
            x, y = (to + (to - since) * beyond for since, to in zip(start, stop, strict=True))
            end = _oval("", max(x, radius), y, radius, radius)
            yield from _both(ends, end.path, end.anchor)


def _ease(share: float) -> float:
    return sin(min(share, 1) * pi / 2) ** 2


def _front_to_back(name: str) -> int:
    name = name.lower()
    return 0 if re.search("fore|front", name) else 2 if re.search("hind|rear|back", name) else 1


def _both(names: _Pair, path: QPainterPath, anchor: QPointF) -> Iterator[Part]:
    yield Part(names[0], path, anchor)
    yield Part(names[1], _MIRROR.map(path), _MIRROR.map(anchor))


def _oval(name: str, x: float, y: float, across: float, down: float) -> Part:
    path = QPainterPath()
    path.addEllipse(QPointF(x, y), across, down)
    return Part(name, path, QPointF(x, y))


def _polygon(corners: Sequence[tuple[float, float]]) -> QPainterPath:
    path = QPainterPath()
    path.addPolygon(QPolygonF([QPointF(x, y) for x, y in corners]))
    path.closeSubpath()
    return path


def _band(shape: QPainterPath, top: float, bottom: float) -> QPainterPath:
    """Qt flattens curves to intersect them, so it is done at a scale where the corners do not show."""
    band = QPainterPath()
    band.addRect(0, top * 8, WIDTH * 8, (bottom - top) * 8)
    return QTransform.fromScale(1 / 8, 1 / 8).map(QTransform.fromScale(8, 8).map(shape) & band)


def _limb(
    name: str, start: tuple[float, float], stop: tuple[float, float], root: float, tip: float, label_at: float = 0.4
) -> Part:
    """A taper with round ends."""
    across, down = stop[0] - start[0], stop[1] - start[1]
    length = hypot(across, down)
    path = QPainterPath(QPointF(0, -root / 2))
    path.setFillRule(Qt.FillRule.WindingFill)
    path.arcTo(-root / 2, -root / 2, root, root, 90, 180)
    path.arcTo(length - tip / 2, -tip / 2, tip, tip, 270, 180)
    path.closeSubpath()
    placed = QTransform().translate(*start).rotate(degrees(atan2(down, across)))
    return Part(name, placed.map(path), placed.map(QPointF(length * label_at, 0)))
