#!/usr/bin/env python3
"""Plants faults in a copy of the native backends, one at a time, and gives each 30 s of `ci`.

The base is the same backend with no fault planted. A fault in the core gets half of that on each target. A survivor counts as missed, unless
mutation-harmless.tsv says why its code is still right. Mutants that FOLDER records as caught are
not run again."""

from __future__ import annotations

import argparse
import json
import os
import shutil
import signal
import subprocess
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path
from queue import SimpleQueue

from mutants import AREAS, Mutant, mutants_of

ROOT = Path(__file__).resolve().parent.parent
SECONDS = 30
SURVIVED, UNBUILT = "survived", "does not build"


def session_seconds(session: int) -> float:
    """The CPU time of a session's processes, with that of the children that they have reaped."""
    ticks = 0
    for path in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):
            fields = path.read_text().rsplit(")", 1)[1].split()
            ticks += sum(map(int, fields[11:15])) if int(fields[3]) == session else 0
    return ticks / os.sysconf("SC_CLK_TCK")


class Bench:
    """A copy of the tree, with its own build."""

    def __init__(self, folder: Path, seed: int, stretch: float) -> None:
        self.folder, self.seed, self.stretch = folder, seed, stretch
        names = subprocess.check_output(["git", "ls-files"], cwd=ROOT, text=True).splitlines()
        for old in (path for top in {Path(name).parts[0] for name in names}
                    for path in list((folder / top).rglob("*")) if path.is_file()):
            if str(old.relative_to(folder)) not in names:
                old.unlink()
        for name in names:
            copy = folder / name
            copy.parent.mkdir(parents=True, exist_ok=True)
            if not copy.exists() or copy.read_bytes() != (ROOT / name).read_bytes():
                shutil.copy(ROOT / name, copy)
        self.environment = os.environ | {"XDG_CACHE_HOME": str(folder / "cache"),
                                         "CCACHE_BASEDIR": str(folder)}
        if not self.build():
            raise SystemExit(f"{folder} does not build")
        base = shutil.copy(folder / "build" / "backstop", folder / "build" / "backstop-base")
        self.environment["NATIVE_BACKSTOP"] = str(base)
        self.environment["NATIVE_OBJECTS"] = str(folder.parent / "base-objects")

    def build(self) -> bool:
        command = ["bash", "-ec", "source scripts/setup.sh; build build backstop"]
        return not subprocess.run(command, cwd=self.folder, env=self.environment, check=False,
                                  capture_output=True).returncode

    @contextmanager
    def planted(self, mutant: Mutant) -> Iterator[None]:
        path = self.folder / mutant.path
        original = path.read_text()
        lines = original.split("\n")
        lines[mutant.line] = mutant.after
        path.write_text("\n".join(lines))
        try:
            yield
        finally:
            path.write_text(original)

    def first_fault(self, target: str, seconds: float) -> str | None:
        """The step of `ci` that makes it fail, and the verdict."""
        out, lines = self.folder / "out", self.folder / "out.jsonl"
        shutil.rmtree(out, ignore_errors=True)
        command = [self.folder / "build" / "backstop", "ci", "--backend=native", "--json",
                   "--base", ROOT / "bench" / "Inputs" / "native-llc", f"--target={target}",
                   f"--time={seconds * self.stretch}", "--jobs=1", f"--seed={self.seed}",
                   "--out", out]
        with lines.open("w") as sink, subprocess.Popen(
                command, cwd=self.folder, env=self.environment, stdout=sink,
                stderr=subprocess.DEVNULL, start_new_session=True) as ci:
            while ci.poll() is None:
                time.sleep(0.5)
                if (fault := fault_in(lines)) or session_seconds(ci.pid) > seconds:
                    os.killpg(ci.pid, signal.SIGKILL)
                    return fault
        refusal = "the rules are refused" if ci.returncode == 2 else "backstop dies"
        return {0: None, 1: fault_in(lines), 3: None}.get(ci.returncode, refusal)

    def reach(self) -> str:
        """How far the last campaign came, which helps to judge a survivor."""
        path = self.folder / "out" / "campaign.json"
        summary = json.loads(path.read_text())["summary"] if path.exists() else {}
        return f"{summary.get('differing', 0)} of {summary.get('functions', 0)} functions differ"

    def outcome(self, mutant: Mutant) -> str:
        with self.planted(mutant):
            if not self.build():
                return UNBUILT
            faults = (self.first_fault(target, SECONDS / len(mutant.targets))
                      for target in mutant.targets)
            return next(filter(None, faults), SURVIVED)


def fault_in(lines: Path) -> str | None:
    for line in lines.read_text().split("\n")[:-1]:
        item = json.loads(line)
        if item.get("change") == "regressed":
            step = "prove" if "kind" in item else "replay" if "status" in item else "fuzz"
            return f"{step}: {item['verdict']}"
    return None


def harmless_names() -> set[str]:
    rows = (ROOT / "bench" / "mutation-harmless.tsv").read_text().splitlines()
    return {row.split("\t")[0] for row in rows if not row.startswith("#")}


def print_score(outcomes: dict[Mutant, str], harmless: set[str]) -> None:
    counts: dict[str, Counter[str]] = {area: Counter() for area in [*AREAS, "all"]}
    for mutant, outcome in outcomes.items():
        kind = ("caught" if outcome != SURVIVED else
                "harmless" if mutant.name in harmless else "missed")
        counts[mutant.area][kind] += 1
        counts["all"][kind] += 1
        if kind == "missed":
            print(f"missed {mutant.name} {mutant.path}:{mutant.line + 1}\n"
                  f"  - {mutant.before.strip()}\n  + {mutant.after.strip()}")
    for area, count in counts.items():
        share = count["caught"] / max(count["caught"] + count["missed"], 1)
        print(f"{area}: {count.total()} planted, {count['harmless']} harmless, "
              f"{count['caught']} caught, {count['missed']} missed ({share:.1%})")
    print(dict(sorted(Counter(outcomes.values()).items())))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--count", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--stretch", type=float, default=1,
                        help="on a busy machine, how long by the clock a second of CPU takes")
    options = parser.parse_args()
    folder = options.folder.resolve()
    shutil.rmtree(folder / "base-objects", ignore_errors=True)
    benches: SimpleQueue[Bench] = SimpleQueue()
    for job in range(options.jobs):
        bench = Bench(folder / f"tree{job}", options.seed, options.stretch)
        if job == 0 and any(bench.first_fault(target, SECONDS) for target in ("hexagon", "r600")):
            raise SystemExit(f"ci fails with no fault planted; see {bench.folder}/out")
        benches.put(bench)
    harmless = harmless_names()

    def outcome_of(mutant: Mutant) -> str:
        record = folder / f"{mutant.name}.txt"
        known = record.read_text().split("\n")[0] if record.exists() else None
        if known and (known != SURVIVED or mutant.name in harmless):
            return known
        bench = benches.get()
        try:
            outcome = bench.outcome(mutant)
            reach = f": {bench.reach()}" if outcome == SURVIVED else ""
        finally:
            benches.put(bench)
        record.write_text(f"{outcome}\n{mutant.path}:{mutant.line + 1}{reach}\n"
                          f"- {mutant.before.strip()}\n+ {mutant.after.strip()}\n")
        return outcome

    outcomes: dict[Mutant, str] = {}
    shares = sum(share for share, _ in AREAS.values())
    with ThreadPoolExecutor(options.jobs) as pool:
        for area, (share, _) in AREAS.items():
            waiting = mutants_of(folder / "tree0", area, options.seed)
            wanted = len(outcomes) + options.count * share // shares
            while turn := waiting[:wanted - len(outcomes)]:
                waiting = waiting[len(turn):]
                outcomes.update(pair for pair in zip(turn, pool.map(outcome_of, turn))
                                if pair[1] != UNBUILT)
    print_score(outcomes, harmless)


if __name__ == "__main__":
    main()
