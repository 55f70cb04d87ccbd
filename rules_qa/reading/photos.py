"""Opens a photo or a scan as the camera meant it to be seen."""

import io
import math
from collections.abc import Iterator
from contextlib import contextmanager

from PIL import Image, ImageOps

from rules_qa.reading.errors import CutShort, TooLarge

FORMATS = ("JPEG", "PNG", "WEBP", "TIFF", "GIF", "BMP", "AVIF")


def count_pictures(content: bytes, max_pixels: int) -> int:
    """A scanner's TIFF holds many pages. The further frames of other formats are previews or animation."""
    with _opened(content, 0, max_pixels) as photo:
        return getattr(photo, "n_frames", 1) if photo.format == "TIFF" else 1


def draw_photo(content: bytes, index: int, pixels: int, max_pixels: int) -> Image.Image:
    """In RGB on white, with at most about `pixels` pixels."""
    with _opened(content, index, max_pixels) as photo:
        scale = min(1, math.sqrt(pixels / (photo.width * photo.height)))
        size = (max(1, round(photo.width * scale)), max(1, round(photo.height * scale)))
        photo.draft("RGB", size)
        picture = ImageOps.exif_transpose(photo)
        if (picture.width > picture.height) != (size[0] > size[1]):
            size = (size[1], size[0])
        if picture.mode.startswith("I;16"):
            picture = picture.convert("I").point(lambda level: level / 256)
        if picture.has_transparency_data:
            picture = Image.alpha_composite(Image.new("RGBA", picture.size, "white"), picture.convert("RGBA"))
        return picture.convert("RGB").resize(size, Image.Resampling.LANCZOS)


@contextmanager
def _opened(content: bytes, index: int, max_pixels: int) -> Iterator[Image.Image]:
    Image.MAX_IMAGE_PIXELS = None  # Our own limit stands in its place.
    try:
        with Image.open(io.BytesIO(content), formats=FORMATS) as photo:
            photo.seek(index)
            if photo.width * photo.height > max_pixels:
                raise TooLarge("pixels")
            yield photo
    except (OSError, SyntaxError, EOFError, ValueError) as error:
        raise CutShort from error
