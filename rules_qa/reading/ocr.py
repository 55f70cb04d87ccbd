"""Reads the lines of a page's picture, whichever way up it was taken."""

import math
import os
import unicodedata
from dataclasses import replace
from functools import cache
from statistics import median
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from rules_qa.reading.book import Page
from rules_qa.reading.lines import Line, Sheet, Word, box_around, turned

READING_PIXELS = 6_000_000
# Lines are found on a smaller copy, as finding takes memory by the pixel, and then read at full size.
FINDING_PIXELS = 2_000_000
MIN_CONFIDENCE = 0.7

Array = NDArray[Any]


def read_picture(picture: Image.Image, page: Page) -> Sheet:
    """`picture` is the page before any turn. The sheet's page says how to turn it upright."""
    page = replace(page, ocr=True, turn=0, width=picture.width, height=picture.height)
    darkest, lightest = np.percentile(np.asarray(picture.convert("L").reduce(2)), [0.01, 99.99])
    outlines = _find_lines(picture) if lightest - darkest > 20 else []
    if not outlines:
        return Sheet(page, ())
    turn = _upright_turn(picture, outlines)
    picture = picture.rotate(-turn, expand=True)
    page = replace(page, turn=turn, width=picture.width, height=picture.height)
    corners = [_corners(outline, turn, picture) for outline in outlines]
    skew = _skew(corners)
    lines = [
        _line(text, quad, skew, page)
        for quad, (text, confidence) in zip(corners, _recognise(picture, corners), strict=True)
        if text.strip() and confidence >= MIN_CONFIDENCE
    ]
    return Sheet(page, tuple(sorted(lines, key=lambda line: (line.top, line.left))))


@cache
def _engine() -> Any:
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    from rapidocr import RapidOCR

    threads = int(os.environ.get("OMP_NUM_THREADS") or min(os.cpu_count() or 1, 4))
    return RapidOCR(
        params={
            "Global.log_level": "critical",
            "Global.max_side_len": 4000,
            "EngineConfig.onnxruntime.intra_op_num_threads": threads,
            "Det.limit_side_len": 320,
            "Rec.rec_batch_num": 1,  # A batch is padded to its widest line, and on a CPU saves nothing.
        }
    )


def _find_lines(picture: Image.Image) -> list[Array]:
    """Each line's four corners, in fractions of the picture."""
    scale = min(1, math.sqrt(FINDING_PIXELS / (picture.width * picture.height)))
    size = (round(picture.width * scale), round(picture.height * scale))
    if min(size) < 32:
        return []
    found = _engine()(picture.resize(size, Image.Resampling.BILINEAR), use_det=True, use_cls=False, use_rec=False)
    boxes = getattr(found, "boxes", None)
    return [] if boxes is None else [np.array(box) / size for box in boxes]


def _corners(outline: Array, turn: int, upright: Image.Image) -> Array:
    """In pixels of the turned picture, clockwise from the top left."""
    points = np.array([turned(x, y, turn) for x, y in outline]) * upright.size
    return np.asarray(np.roll(points, turn // 90, axis=0), np.float32)


def _upright_turn(picture: Image.Image, outlines: list[Array]) -> int:
    """The lines' shape leaves two turns. The right one is that in which the longest lines read with more confidence."""
    sides = np.array([np.ptp(outline, axis=0) for outline in outlines]) * picture.size
    sideways = sides[:, 1].sum() > sides[:, 0].sum()
    longest = [outlines[at] for at in np.argsort(-sides[:, int(sideways)])[:4]]
    confidence = {}
    for turn in (90, 270) if sideways else (0, 180):
        upright = picture.rotate(-turn, expand=True)
        read = _recognise(upright, [_corners(outline, turn, upright) for outline in longest])
        confidence[turn] = sum(score * len(text) for text, score in read)
        if all(score > 0.97 and len(text) > 15 for text, score in read):
            return turn
    return max(confidence, key=confidence.__getitem__)


def _recognise(picture: Image.Image, corners: list[Array]) -> list[tuple[str, float]]:
    engine = _engine()
    from rapidocr.utils.process_img import get_rotate_crop_image

    pixels = np.ascontiguousarray(np.asarray(picture)[:, :, ::-1])
    read = engine.recognize_txt([get_rotate_crop_image(pixels, quad.copy()) for quad in corners])
    return list(zip(read.txts, read.scores, strict=True))


def _skew(corners: list[Array]) -> float:
    tops = sorted((quad[1] - quad[0] for quad in corners), key=lambda top: -top[0])
    return median(math.atan2(top[1], top[0]) for top in tops[: len(tops) // 2 + 1])


def _line(text: str, quad: Array, skew: float, page: Page) -> Line:
    text = " ".join(unicodedata.normalize("NFKC", text).split())
    words, at = [], 0
    for word in text.split():
        shares = (at / len(text), (at + len(word)) / len(text))
        points = [
            quad[start] + share * (quad[end] - quad[start]) for share in shares for start, end in ((0, 1), (3, 2))
        ]
        xs, ys = (np.array(points) / (page.width, page.height)).T.tolist()
        words.append(Word(word, (box_around(page.number, xs, ys),)))
        at += len(word) + 1
    level = quad @ np.array([[math.cos(skew), -math.sin(skew)], [math.sin(skew), math.cos(skew)]])
    middle = float(level[:, 1].mean())
    size = 0.75 * float(np.linalg.norm(quad[3] - quad[0]))  # The outline has a margin around the type.
    left, right = float(level[:, 0].min()) + size / 5, float(level[:, 0].max()) - size / 5
    return Line(tuple(words), left, middle - size / 2, right, middle + size / 2, size)
