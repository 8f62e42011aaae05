#!/usr/bin/env python3
"""Usage: triage.py FOLDER [COPIES]

Buries each known miscompile in COPIES generated programs, and sees how triage groups them. An input
has landed if it is in one group with the bare case. Programs already in FOLDER are used again."""

import sys
from collections import defaultdict
from itertools import islice
from pathlib import Path

from burial import Case, build, buried_programs, miscompiles, results

HOST_SIZE = 30


def fill(folder: Path, case: Case, copies: int) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    header = f"; backstop-format: 1\n; flags: {' '.join(case.flags)}\n\n"
    (folder / f"{case.name}-bare.ll").write_text(header + case.ir)
    if len(list(folder.glob(f"{case.name}-{HOST_SIZE}-*.ll"))) < copies:
        list(islice(buried_programs(case, folder, HOST_SIZE), copies))


def main(work: Path, copies: int) -> None:
    build()
    cases = miscompiles()
    for case in cases:
        fill(work / case.backend, case, copies)
    landed = total = mixed = 0
    for backend in sorted({case.backend for case in cases}):
        inputs = results("triage", work / backend, "--backend", backend, "--jobs", 1,
                         "--out", work / f"{backend}-groups")
        signatures = {Path(item["location"]).stem: item.get("signature") for item in inputs}
        causes: dict[str, set[str]] = defaultdict(set)
        for name, signature in signatures.items():
            cause = name.split("-")[0]
            if signature:
                causes[signature].add(cause)
            if name.endswith("-bare"):
                print(f"{cause} ({backend}): {signature}")
                continue
            total += 1
            if signature and signature == signatures[f"{cause}-bare"]:
                landed += 1
            else:
                print(f"    stray {name}: {signature}")
        for signature, names in causes.items():
            if len(names) > 1:
                mixed += 1
                print(f"    mixed {signature}: {', '.join(sorted(names))}")
    print(f"{len(cases)} causes: {landed} of {total} inputs landed; {mixed} groups mix causes")


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]), int(sys.argv[2]) if len(sys.argv) > 2 else 10)
