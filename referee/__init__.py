"""An offline, Polish-speaking referee for table games.

The command line is the public interface (docs/command-line.md). Every module here is internal.
"""

import os

__all__: "list[str]" = []

# Here, because both libraries read these as they are imported. ONNX Runtime would at once write a device id
# and queue reports for Microsoft, and the hub's client would describe this computer with each download.
os.environ.update(ORT_DISABLE_TELEMETRY="1", HF_HUB_DISABLE_TELEMETRY="1")
# So does NumPy. After each product its threads spin for a while, on the cores that the speech model needs.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
