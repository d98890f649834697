"""Runs a graph on ONNX Runtime."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path

from referee.hearing.whisper.checkpoint import Floats

_MOST_THREADS = 4


def default_threads() -> int:
    """What `OMP_NUM_THREADS` asks for, or else the cores, of which short windows can use only a few."""
    asked = os.environ.get("OMP_NUM_THREADS", "")
    if asked.isdecimal() and int(asked) > 0:
        return int(asked)
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    # Beyond two, every other one is usually a hyperthread.
    return min(_MOST_THREADS, max(min(cores, 2), cores // 2))


class Session:
    def __init__(self, path: Path, threads: int | None = None) -> None:
        import onnxruntime

        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads or default_threads()
        options.log_severity_level = 4
        # Shapes change with every call, so a remembered layout of memory would never be used again.
        options.enable_mem_pattern = False
        # Threads wait busily within a run only, and sleep while the table is quiet.
        options.add_session_config_entry("session.force_spinning_stop", "1")
        # Small pieces of work, claimed as threads come free, so that none waits for a slower one.
        options.add_session_config_entry("session.dynamic_block_base", "4")
        self._session = onnxruntime.InferenceSession(str(path), options, providers=["CPUExecutionProvider"])

    def run(self, outputs: Sequence[str], inputs: Mapping[str, Floats]) -> list[Floats]:
        return list(self._session.run(outputs, inputs))
