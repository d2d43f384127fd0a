"""Portraits at the size at which they are shown."""

from functools import lru_cache

from PySide6.QtCore import QBuffer, QByteArray, QIODevice, Qt
from PySide6.QtGui import QImage, QImageReader, QPainter

MAX_PIXELS = 50_000_000
_LARGEST = 320


@lru_cache(maxsize=128)
def square(picture: bytes, side: int) -> QImage | None:
    """None for what is not a picture."""
    image = _cropped(picture)
    return None if image is None else image.scaled(side, side, mode=Qt.TransformationMode.SmoothTransformation)


@lru_cache(maxsize=64)
def _cropped(picture: bytes) -> QImage | None:
    """From the top, where a face is. It is kept, so that resizing a window does not decode a photograph again."""
    image = decode(picture, _LARGEST)
    edge = min(image.width(), image.height())
    return image.copy((image.width() - edge) // 2, 0, edge, edge) if edge else None


def decode(picture: bytes, side: int) -> QImage:
    """Shrunk until its shorter side is `side`; a null image if it is not a picture, or one too vast to unpack."""
    source = QBuffer()
    source.setData(QByteArray(picture))
    reader = QImageReader(source)
    reader.setAutoTransform(True)
    size = reader.size()
    if size.isEmpty() or size.width() * size.height() > MAX_PIXELS:
        return QImage()
    if min(size.width(), size.height()) > side:
        reader.setScaledSize(size.scaled(side, side, Qt.AspectRatioMode.KeepAspectRatioByExpanding))
    return reader.read()


def jpeg(picture: bytes, side: int) -> bytes:
    """Drawn afresh, so that the file's size and its hidden text do not travel with a report."""
    image = square(picture, side)
    if image is None:
        return b""
    flat = QImage(image.size(), QImage.Format.Format_RGB32)
    flat.fill(Qt.GlobalColor.white)
    with QPainter(flat) as painter:
        painter.drawImage(0, 0, image)
    file = QBuffer()
    file.open(QIODevice.OpenModeFlag.WriteOnly)
    flat.save(file, "JPEG", 85)  # type: ignore[call-overload]  # the stubs ask for bytes, which PySide refuses
    return bytes(file.data().data())
