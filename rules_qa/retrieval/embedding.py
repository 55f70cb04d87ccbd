"""What the embedder makes of a text."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]


@dataclass(frozen=True)
class Embedding:
    """Unit vectors: one for the whole text, and a row for each of its words that carries meaning."""

    text: Floats
    words: Floats
