#!/usr/bin/env python3
"""Usage: measure.py LOG COMMAND...

Runs a command with its output in LOG. Prints the CPU seconds of all its processes, and the peak
resident MiB of the largest. Fails if the command's exit status is 2 or a signal.
"""

import ctypes
import resource
import subprocess
import sys

from burial import PR_SET_CHILD_SUBREAPER, reap


def main(log: str, *command: str) -> None:
    ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1)
    with open(log, "wb") as output:
        status = subprocess.run(command, stdout=output, stderr=output, check=False).returncode
    reap()
    if status == 2 or status < 0:
        sys.exit(f"{command[0]} ended with {status}; see {log}")
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    print(f"{usage.ru_utime + usage.ru_stime:.2f} {usage.ru_maxrss // 1024}")


if __name__ == "__main__":
    main(*sys.argv[1:])
