"""Serves many runs from one Spark application, which spares each of them Spark's start.

    spark-submit --master URL shared.py DIR

It writes DIR/submit, for the --spark-submit of a job, prints "ready", and runs until DIR/queue gets an empty line.
"""

from __future__ import annotations

import contextlib
import os
import runpy
import shlex
import sys
from pathlib import Path

from pyspark import SparkContext

# The last argument is the folder that holds a run's driver and pipes.
SUBMIT = """#!/bin/sh
for folder; do :; done
mkfifo "$folder/done"
echo "$folder" >{queue}
exec cat "$folder/done"
"""


def write_submit(folder: Path) -> Path:
    os.mkfifo(folder / "queue")
    submit = folder / "submit"
    submit.write_text(SUBMIT.format(queue=shlex.quote(str(folder / "queue"))))
    submit.chmod(0o700)
    return submit


def serve_queue(folder: Path) -> None:
    """Runs the driver of each job that comes, in the application of this process."""
    with open(os.open(folder / "queue", os.O_RDWR)) as queue:
        while run := queue.readline().strip():
            with contextlib.suppress(OSError), open(Path(run, "done"), "w"):
                runpy.run_path(str(Path(run, "pig2go.py")))["serve"](run)


if __name__ == "__main__":
    with SparkContext():
        write_submit(Path(sys.argv[1]))
        print("ready", flush=True)
        serve_queue(Path(sys.argv[1]))
