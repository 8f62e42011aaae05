"""Usage: composition.py FOLDER FIRST_SEED COUNT

If every function of a module is proved, the linked module gives the result that `lli` does.

LLVM's code is mostly right, so that alone would pass with a validator that proves everything. So
faults are also planted in the assembly, and a module that QEMU then shows to be wrong must have a
function that is not proved."""

from __future__ import annotations

import re
import sys
from collections import Counter
from pathlib import Path
from random import Random

import guest
from modules import generate

LINKS = 2
HOST_MAIN = """
@format = constant [5 x i8] c"%08x\\00"
declare i32 @printf(ptr, ...)
define i32 @main() {
  %checksum = call i32 @checksum()
  call i32 (ptr, ...) @printf(ptr @format, i32 %checksum)
  ret i32 0
}
"""
# Each is a fault that one function leaves for another to find.
FAULTS = {
    "a value's padding": (
        r"= (?:and\((r\d+),##?(?:1|7|127|8191|131071)\)|extractu\((r\d+),#\d+,#0\))", r"= \1\2"),
    "a stored i1": (r"(= mux\(p\d,#)1(,#0\))", r"\g<1>-1\2"),
    "a pointer's initialiser": (r"(\.word\s+g\d)(\+\d+)?$", r"\1\2+1"),
    "the wrong global": (r"##g([0-4])\b", lambda match: f"##g{int(match[1]) + 1}"),
    "overlapping globals": (r"^g([1-5]):$",
                            lambda match: f".set g{match[1]}, g{int(match[1]) - 1}"),
    "a callee-saved register": (r"r17:16 = memd\(", "r15:14 = memd("),
}


class Module:
    def __init__(self, folder: Path, seed: int, runtime: list[Path]) -> None:
        self.random, self.runtime = Random(seed), runtime
        self.source = folder / f"{seed}.ll"
        text = generate(self.random)
        self.source.write_text(text)
        self.functions = text.count("define ")
        self.expected = guest.tool("lli", "-O0", text=text + HOST_MAIN)
        self.assembly = guest.tool(*guest.LLC, f"-O{self.random.choice('0222')}", text=text)

    def assemble(self, name: str, assembly: str) -> Path:
        image = self.source.with_name(f"{self.source.stem}-{name}.o")
        image.with_suffix(".s").write_text(assembly)
        guest.tool(*guest.ASSEMBLER, "-o", image, text=assembly)
        return image

    def is_proved(self, image: Path) -> bool:
        verdicts = guest.verdicts(self.source, image, "--timeout=10")
        return list(verdicts.values()) == ["proved"] * self.functions

    def runs_right(self, image: Path) -> bool:
        return all(guest.run(image, self.runtime, self.random.getrandbits(32)) == self.expected
                   for _ in range(LINKS))

    def with_fault(self, number: int, kind: str) -> Path | None:
        pattern, replacement = FAULTS[kind]
        matches = list(re.finditer(pattern, self.assembly, re.MULTILINE))
        if not matches:
            return None
        match = self.random.choice(matches)
        new = replacement(match) if callable(replacement) else match.expand(replacement)
        return self.assemble(f"fault{number}",
                             self.assembly[:match.start()] + new + self.assembly[match.end():])


def main(folder: Path, seeds: range) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    runtime = guest.build_runtime(folder)
    proved, shown, false_proofs = 0, Counter[str](), []
    for seed in seeds:
        module = Module(folder, seed, runtime)
        image = module.assemble("plain", module.assembly)
        if not module.is_proved(image):
            continue
        proved += 1
        if not module.runs_right(image):
            false_proofs.append(f"{image}: proved, and does not give lli's {module.expected}")
            continue
        for number, kind in module.random.sample(list(enumerate(FAULTS)), 3):
            faulty = module.with_fault(number, kind)
            if faulty and not module.runs_right(faulty):
                shown[kind] += 1
                if module.is_proved(faulty):
                    false_proofs.append(f"{faulty}: proved, with a fault in {kind}")
    print(f"{proved} of {len(seeds)} modules are proved. Faults that QEMU shows: {dict(shown)}")
    if false_proofs:
        sys.exit("\n".join(false_proofs))
    if 2 * proved < len(seeds) or 2 * shown.total() < len(seeds):
        sys.exit("too few modules were proved, or too few faults shown, for this to mean anything")


if __name__ == "__main__":
    main(Path(sys.argv[1]), range(int(sys.argv[2]), int(sys.argv[2]) + int(sys.argv[3])))
