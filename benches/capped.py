"""Run a command on one thread, within a time and memory cap, and read its JSON."""

import json
import os
import signal
import subprocess
from typing import Any

BYTES = 4 << 30
ONE_THREAD = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1", "RAYON_NUM_THREADS": "1"}


def run(command: list[str], seconds: float) -> dict[str, Any] | None:
    """The JSON objects that the command prints, merged. None if it fails or runs out of time."""
    env = os.environ | ONE_THREAD | {"PYTHONHASHSEED": "0"}
    capped = ["prlimit", f"--data={BYTES}", *command]
    child = subprocess.Popen(capped, stdout=subprocess.PIPE, text=True, env=env, process_group=0)
    try:
        output = child.communicate(timeout=seconds)[0].strip()
    except subprocess.TimeoutExpired:
        os.killpg(child.pid, signal.SIGKILL)
        child.communicate()
        return None
    merged: dict[str, Any] = {}
    while output:
        part, end = json.JSONDecoder().raw_decode(output)
        merged, output = merged | part, output[end:].strip()
    return merged if child.returncode == 0 else None
