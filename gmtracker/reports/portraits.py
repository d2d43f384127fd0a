"""Portraits at the size at which they are shown."""

from functools import lru_cache

from PySide6.QtCore import QBuffer, QByteArray, QIODevice, Qt
from PySide6.QtGui import QImage, QImageReader, QPainter


@lru_cache(maxsize=128)
def square(picture: bytes, side: int) -> QImage | None:
    """Cropped near the top, where a face is. None for what is not a picture."""
    source = QBuffer()
    source.setData(QByteArray(picture))
    reader = QImageReader(source)
    reader.setAutoTransform(True)
    image = reader.read()
    if image.isNull():
        return None
    edge = min(image.width(), image.height())
    image = image.copy((image.width() - edge) // 2, (image.height() - edge) // 4, edge, edge)
    return image.scaled(side, side, mode=Qt.TransformationMode.SmoothTransformation)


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
