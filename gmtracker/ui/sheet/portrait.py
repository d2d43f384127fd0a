"""Portraits: taking one from a picture file, and showing one small."""

from functools import lru_cache
from pathlib import Path

from PySide6.QtCore import QBuffer, QIODevice, QMimeData, QRectF, Qt
from PySide6.QtGui import QImage, QImageWriter, QPainter, QPainterPath, QPixmap

from gmtracker.reports.portraits import MAX_PIXELS, decode
from gmtracker.rules.sheet import MAX_PORTRAIT
from gmtracker.rules.value import Refusal
from gmtracker.ui import theme
from gmtracker.ui.drops import local_files

KEPT_SIDE = 512  # enough for the players' screen; a photograph kept whole would swell the campaign


def read_portrait(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_PORTRAIT + 1)
    except OSError as error:
        raise Refusal(f"{path.name} cannot be read: {error.strerror}.") from error
    if len(data) > MAX_PORTRAIT:
        raise Refusal(f"{path.name} is too large: a portrait can be {MAX_PORTRAIT // 10**6} MB at most.")
    image = decode(data, KEPT_SIDE)
    if image.isNull():
        raise Refusal(
            f"{path.name} is not a picture of at most {MAX_PIXELS // 10**6} megapixels, such as a PNG or JPEG."
        )
    return _encoded(image)


def dropped_portrait(offered: QMimeData) -> bytes:
    if paths := local_files(offered):
        return read_portrait(paths[0])
    image = offered.imageData()
    if not isinstance(image, QImage) or image.isNull():
        raise Refusal("The picture did not come with the drop. Save it, and drop the file.")
    if min(image.width(), image.height()) > KEPT_SIDE:
        filling, smoothly = Qt.AspectRatioMode.KeepAspectRatioByExpanding, Qt.TransformationMode.SmoothTransformation
        image = image.scaled(KEPT_SIDE, KEPT_SIDE, filling, smoothly)
    return _encoded(image)


def _encoded(image: QImage) -> bytes:
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    writer = QImageWriter(buffer, b"png" if image.hasAlphaChannel() else b"jpeg")
    if not image.hasAlphaChannel():
        writer.setQuality(90)
    writer.write(image)
    return bytes(buffer.data().data())


@lru_cache(maxsize=64)
def thumbnail(portrait: bytes, side: int, ratio: float) -> QPixmap | None:
    """A rounded square from the top of the picture, where the face is. None if it is no picture."""
    pixels = round(side * ratio)
    image = decode(portrait, pixels) if portrait else QImage()
    if image.isNull():
        return None
    square = min(image.width(), image.height())
    picture = QPixmap(pixels, pixels)
    picture.fill(Qt.GlobalColor.transparent)
    edge = QPainterPath()
    edge.addRoundedRect(QRectF(picture.rect()), theme.RADIUS * ratio, theme.RADIUS * ratio)
    with QPainter(picture) as painter:
        painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
        painter.setClipPath(edge)
        painter.drawImage(QRectF(picture.rect()), image, QRectF((image.width() - square) / 2, 0, square, square))
    picture.setDevicePixelRatio(ratio)
    return picture
