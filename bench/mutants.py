"""The faults that mutation.py plants: one small edit each, to one line of a native backend."""

from __future__ import annotations

import hashlib
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

NATIVE = Path("backend/native")

# An area's share of the mutants, and its files.
AREAS: dict[str, tuple[int, list[str]]] = {
    "rules": (3, ["*/Rules.td"]),
    "lowering": (6, ["translate/*.c", "dag/expand_*.c", "dag/legalize_types.c", "hexagon/calls.c",
                     "hexagon/addresses.c", "hexagon/intrinsics.c", "r600/lower/*.c"]),
    "combines": (3, ["dag/fold.c", "dag/known_bits.c", "dag/combine_accesses.c",
                     "hexagon/peephole.c", "r600/inserter.c"]),
    "allocator": (2, ["machine/allocate.c", "machine/coalesce.c", "machine/liveness.c",
                      "machine/spill.c", "r600/allocate.c", "r600/vectors.c"]),
    "frames": (1, ["hexagon/frame.c"]),
    "packets": (3, ["hexagon/packets.c", "r600/emit/groups.c", "r600/emit/schedule.c",
                    "r600/emit/structurise.c"]),
    "encoder": (2, ["hexagon/encode.c", "hexagon/encodings.c", "r600/emit/encode.c"]),
}

Replacement = str | Callable[[re.Match[str]], str]


def exchanges(pairs: str, around: str) -> list[tuple[str, Replacement]]:
    """`a/b` turns a into b, and b into a."""
    both = [words for pair in pairs.split() for words in (pair.split("/"), pair.split("/")[::-1])]
    return [(around.format(re.escape(old)), new) for old, new in both]


NEXT_NUMBER = (r"(?<![\w.\[$])\d+(?![\w.\]])", lambda number: str(int(number[0]) + 1))
C_EDITS: list[tuple[str, Replacement]] = [
    *exchanges("</<= >/>= ==/!= &&/|| +/- <</>> &/| +=/-=", r"(?<=\S ){}(?= |$)"),
    *exchanges("true/false MIN/MAX OP_ADD/OP_SUB OP_AND/OP_OR OP_SRL/OP_SRA LESS/GREATER "
               "OP_ZERO_EXTEND/OP_SIGN_EXTEND EQUAL/UNEQUAL", r"\b{}\b"),
    *exchanges("[0]/[1]", r"(?<=\w){}"),
    NEXT_NUMBER,
    (r"!(?=[\w(])", ""),
    (r"(?<=^    )\s*[\w>.\[\]-]+(\(.*\)| [|+]?= .*);$", ";"),
]
RULE_EDITS: list[tuple[str, Replacement]] = [
    (r"(\$\w+), (\$\w+)(?=\)+>)", r"\2, \1"),
    *exchanges("Low/High LowWord/HighWord add/sub and/or srl/sra zext/sext smin/umin smax/umax "
               "setlt/setle setgt/setugt seteq/setne mulhs/mulhu", r"\b{}\b"),
    NEXT_NUMBER,
]
ENCODING_EDITS: list[tuple[str, Replacement]] = [
    (r'(?<=[-\w]{5})[01](?=[-\w]*", \d)', lambda bit: str(1 - int(bit[0]))),
]
EDITS_BY_FILE = {"Rules.td": RULE_EDITS, "encodings.c": ENCODING_EDITS}
# Comments, diagnostics and declarations are not what a fault in the output comes from.
SKIPPED_LINE = re.compile(r"^\s*(//|#|include\b|enum\b|g_assert)|(refuse|decline)\w*\(")


@dataclass(frozen=True)
class Mutant:
    area: str
    path: Path
    line: int  # from 0
    before: str
    after: str

    @property
    def name(self) -> str:
        """It stays the same when other lines move."""
        text = f"{self.path}\n{self.before.strip()}\n{self.after.strip()}"
        return hashlib.sha256(text.encode()).hexdigest()[:8]

    @property
    def targets(self) -> list[str]:
        both = ["hexagon", "r600"]
        return [target for target in both if target in self.path.parts] or both


def edited(line: str, edits: list[tuple[str, Replacement]]) -> Iterator[str]:
    code = line.split(" // ")[0]
    for pattern, replacement in edits:
        for match in re.finditer(pattern, code):
            new = replacement(match) if callable(replacement) else match.expand(replacement)
            yield code[:match.start()] + new + code[match.end():]


def shuffled(mutants: list[Mutant], seed: int) -> list[Mutant]:
    return sorted(mutants, key=lambda m: hashlib.sha256(f"{seed} {m.name}".encode()).digest())


def mutants_of(root: Path, area: str, seed: int) -> list[Mutant]:
    """One for each line that has any, in the seed's order."""
    chosen: dict[str, Mutant] = {}
    for path in sorted(path for glob in AREAS[area][1] for path in (root / NATIVE).glob(glob)):
        for number, line in enumerate(path.read_text().splitlines()):
            edits = [] if SKIPPED_LINE.search(line) else EDITS_BY_FILE.get(path.name, C_EDITS)
            options = [Mutant(area, path.relative_to(root), number, line, after)
                       for after in edited(line, edits) if after != line]
            chosen.update((mutant.name, mutant) for mutant in shuffled(options, seed)[:1])
    return shuffled(list(chosen.values()), seed + 1)
