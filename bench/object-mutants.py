#!/usr/bin/env python3
"""Edits the object code that LLVM makes of real C, and gives each mutant to `validate --object`.

A mutant that is proved is linked at random addresses and run under QEMU. It must give the checksum
that the original gives at the same addresses. Some of the others are run too, to measure how much
this oracle sees. FOLDER keeps every result, and the object of each false proof."""

from __future__ import annotations

import argparse
import json
import os
import re
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path
from random import Random
from typing import NamedTuple

ROOT = Path(__file__).resolve().parent.parent
sys.path.append(str(ROOT / "tests/tools"))

import guest
from object_edits import KINDS, Edit, Object

DRIVERS = ROOT / "bench/Inputs"
HEADERS = ["-idirafter", "/usr/include/newlib", "-D__IEEE_LITTLE_ENDIAN", "-idirafter",
           "/usr/include"]
LEVELS = ["-O0", "-O2"]
LINKS = 6
# One in this many of the mutants that are not proved is run too, once, and is not waited for long.
SAMPLE, SAMPLE_SECONDS = 5, 2


class Subject(NamedTuple):
    """A function whose own code is proved."""
    function: str
    source: Path
    object: Object
    others: tuple[Path, ...]  # the driver and the runtime

    def verdict(self, image: Path, seconds: float) -> str:
        found = guest.verdicts(self.source, image, "--function", self.function,
                               f"--timeout={seconds}")
        return found.get(self.function, "unreadable")

    def run(self, image: Path, link: int, seconds: float = 60) -> str:
        seed = Random(f"{self.source.name} {self.function} {link}").getrandbits(32)
        return guest.run(image, list(self.others), seed, f"--defsym=checksum=case_{self.function}",
                         seconds=seconds)


@cache
def expected(subject: Subject, link: int) -> str:
    checksum = subject.run(subject.object.path, link)
    if not re.fullmatch("[0-9a-f]{8}", checksum):
        raise SystemExit(f"{subject.function} of {subject.object.path} has no checksum: {checksum}")
    return checksum


@cache
def edits(subject: Subject, kind: str | None = None) -> list[Edit]:
    if kind:
        return [edit for edit in edits(subject) if edit.kind == kind]
    return subject.object.edits(subject.function)


def subjects_of(driver: Path, folder: Path, runtime: list[Path], seconds: float) -> list[Subject]:
    # The driver's own copy of the source is weak, so the object under test replaces it.
    caller = folder / f"{driver.stem}-driver.o"
    guest.tool(*guest.CLANG, *HEADERS, "-include", DRIVERS / "driver.h", "-ffunction-sections",
               "-fdata-sections", "-fno-strict-aliasing", "-c", driver, "-o", caller)
    guest.tool("llvm-objcopy", "--weaken", caller)
    cases = re.findall(r" case_(\w+)", guest.tool("llvm-nm", caller))
    program = driver.parent / driver.read_text().split('"')[1]
    text = guest.tool(*guest.CLANG, *HEADERS, "-O2", "-ffp-contract=off", "-S", "-emit-llvm",
                      program, "-o", "-")
    source = folder / f"{driver.stem}.ll"
    # A private global would have no symbol.
    source.write_text(text.replace(" = private ", " = internal "))
    subjects = []
    for level in LEVELS:
        image = folder / f"{driver.stem}{level}.o"
        guest.tool(*guest.LLC, level, "-filetype=obj", source, "-o", image)
        compiled = Object(image)
        subjects += [Subject(case, source, compiled, (caller, *runtime)) for case in cases]
    return [subject for subject in subjects
            if subject.verdict(subject.object.path, seconds) == "proved"]


def choose(subjects: list[Subject], count: int, random: Random) -> list[tuple[Subject, Edit]]:
    """The kinds take turns, and so do the sources. No mutant comes twice."""
    sources: dict[Path, list[Subject]] = {}
    for subject in subjects:
        sources.setdefault(subject.source, []).append(subject)
    chosen: list[tuple[Subject, Edit]] = []
    for kind in KINDS:
        left = [list(group) for group in sources.values()]
        wanted = count * (KINDS.index(kind) + 1) // len(KINDS)
        while len(chosen) < wanted and any(left):
            group = random.choice([group for group in left if group])
            subject = random.choice(group)
            options = edits(subject, kind)
            if options:
                chosen.append((subject, options.pop(random.randrange(len(options)))))
            else:
                group.remove(subject)
    return chosen


def judge(number: int, subject: Subject, edit: Edit, folder: Path,
          seconds: float) -> dict[str, str]:
    image = folder / f"mutant-{number}.o"
    image.write_bytes(edit.applied(subject.object.image))
    verdict = subject.verdict(image, seconds)
    result = {"mutant": image.name, "original": subject.object.path.name,
              "function": subject.function,
              "kind": edit.kind, "edit": edit.description, "verdict": verdict}
    if verdict == "proved" or number % SAMPLE == 0:
        result["qemu"] = "same"
        for link in range(LINKS if verdict == "proved" else 1):
            got = subject.run(image, link) if verdict == "proved" else subject.run(image, link,
                                                                                   SAMPLE_SECONDS)
            if got != expected(subject, link):
                result |= {"qemu": "wrong", "got": got}
                break
    if not is_false_proof(result):
        image.unlink()
    return result


def is_false_proof(result: dict[str, str]) -> bool:
    return result["verdict"] == "proved" and result["qemu"] == "wrong"


def print_table(results: list[dict[str, str]]) -> None:
    print("| Edit | Mutants | Refuted | Undecided | Proved | Proved, and wrong under QEMU |")
    print("|---" * 6 + "|")
    for kind in [*KINDS, "all"]:
        rows = [result for result in results if kind in (result["kind"], "all")]
        counts = Counter(result["verdict"] for result in rows)
        print(f"| {kind.capitalize()} | {len(rows)} | {counts['refuted']} | "
              f"{len(rows) - counts['refuted'] - counts['proved']} | {counts['proved']} | "
              f"{sum(map(is_false_proof, rows))} |")
    sample = [result["qemu"] for result in results if result["verdict"] == "refuted"
              and "qemu" in result]
    print(f"Of {len(sample)} refuted mutants that were run, "
          f"QEMU shows {sample.count('wrong')} to be wrong.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, metavar="FOLDER")
    parser.add_argument("--count", type=int, default=5000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    parser.add_argument("--timeout", type=float, default=3, help="seconds for each proof")
    options = parser.parse_args()
    subprocess.run(["bash", "-ec",
                    "source scripts/setup.sh; install_packages libstb-dev libxxhash-dev;"
                    "build build backstop; build build confined-qemu"], cwd=ROOT, check=True)
    tools = guest.tool("llvm-config-22", "--bindir").strip()
    os.environ["PATH"] = os.pathsep.join([str(ROOT / "build"), tools, os.environ["PATH"]])
    folder = options.folder
    folder.mkdir(parents=True, exist_ok=True)
    runtime = guest.build_runtime(folder)
    results = []
    with ThreadPoolExecutor(options.jobs) as pool, (folder / "results.jsonl").open("w", 1) as log:
        subjects = sum(pool.map(lambda driver: subjects_of(driver, folder, runtime,
                                                           options.timeout),
                                sorted(DRIVERS.glob("*.c"))), [])
        print(f"{len(subjects)} compiled functions are proved as they are.", flush=True)
        mutants = choose(subjects, options.count, Random(options.seed))
        for result in pool.map(lambda n: judge(n, *mutants[n], folder, options.timeout),
                               range(len(mutants))):
            results.append(result)
            print(json.dumps(result), file=log)
    print_table(results)
    false_proofs = [json.dumps(result) for result in results if is_false_proof(result)]
    if false_proofs:
        sys.exit("\n".join(["These are proved, and wrong:", *false_proofs]))
    if len(results) < options.count or not any(result.get("qemu") == "wrong" for result in results):
        sys.exit("too few mutants were made, or QEMU showed none to be wrong")


if __name__ == "__main__":
    main()
