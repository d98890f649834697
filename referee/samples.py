"""Sound as the packages pass it to one another: mono floats between -1 and 1."""

import numpy as np
from numpy.typing import NDArray

RATE = 16_000

Samples = NDArray[np.float32]
