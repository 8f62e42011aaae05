"""Links Hexagon objects with lld at random addresses, and runs them under QEMU.

Nothing here uses backstop's model or its linker. LLVM's tools, backstop and confined-qemu must be
on $PATH."""

from __future__ import annotations

import json
import struct
import subprocess
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[2]
CLANG = ["clang", "--target=hexagon-unknown-linux-musl", "-mcpu=hexagonv67", "-w", "-fno-pic",
         "-G0", "-nostdlibinc"]
LLC = ["llc", "-mtriple=hexagon-unknown-linux-musl", "-mcpu=hexagonv67",
       "-hexagon-small-data-threshold=0", "-function-sections", "-data-sections"]
ASSEMBLER = ["llvm-mc", "-triple=hexagon", "-mcpu=hexagonv67", "-filetype=obj"]
SHF_WRITE, SHF_ALLOC, SHF_EXECINSTR = 1, 2, 4
STACK_BYTES = 1 << 18
# For each output section: what it takes from the other objects, and its segment's permissions.
OUTPUTS = {".text": (".text .text.*", 5), ".rodata": (".rodata .rodata.*", 4),
           ".data": (".data .data.* .bss .bss.*", 6), ".stack": (".stack", 6)}

# `main` calls `checksum` on the stack that the link chose, and reports its result. It mixes in the
# registers that a callee must keep.
SAVED = range(16, 28)
MAIN = "\n".join([
    ".globl main", "main: r29 = ##stack_top", *(f"r{n} = ##{n * 0x01030507}" for n in SAVED),
    "call checksum",
    *(f"r{n} = add(r{n}, ##-{n * 0x01030507})\nr0 = add(r0, r{n})" for n in SAVED),
    "r1 = ##stack_top", "r1 = sub(r1, r29)", "r0 = add(r0, r1)", "jump runtime_report", ""])


class Section(NamedTuple):
    name: str
    type: int
    flags: int
    address: int
    offset: int
    size: int
    link: int
    info: int
    alignment: int
    entry_size: int


def string_at(image: bytes, offset: int) -> str:
    return image[offset:image.index(0, offset)].decode()


def sections_of(image: bytes) -> list[Section]:
    start, size, count, names = struct.unpack_from("<32xI10xHHH", image)
    rows = [struct.unpack_from("<10I", image, start + size * i) for i in range(count)]
    return [Section(string_at(image, rows[names][4] + row[0]), *row[1:]) for row in rows]


def tool(*command: str | Path, text: str = "") -> str:
    return subprocess.run(command, input=text, stdout=subprocess.PIPE, text=True, check=True).stdout


def verdicts(source: Path, image: Path, *flags: str) -> dict[str, str]:
    """What `validate --object` says of each function. Empty if it refuses the object."""
    done = subprocess.run(["backstop", "validate", source, "--object", image, "--json", "--jobs=1",
                           *flags], capture_output=True, text=True, check=False)
    if done.returncode not in range(4):
        raise SystemExit(f"backstop ended with {done.returncode} on {image}:\n{done.stderr}")
    return {item["name"]: item["verdict"] for item in map(json.loads, done.stdout.splitlines())}


def build_runtime(folder: Path) -> list[Path]:
    """The entry point, and the routines that the backend calls."""
    runtime, main = folder / "runtime.o", folder / "main.o"
    tool(*CLANG, "-ffreestanding", "-c", ROOT / "fuzz/csmith/runtime/runtime.c", "-o", runtime)
    tool(*ASSEMBLER, "-o", main, text=MAIN)
    return [runtime, main]


def linker_script(image: bytes, random: Random) -> str:
    """Each section of `image`, and the stack, is only as aligned as it asks, but for chance."""
    own: dict[str, list[str]] = {kind: [] for kind in OUTPUTS}
    for section in sections_of(image):
        if section.flags & SHF_ALLOC and section.name != ".eh_frame":
            kind = (".text" if section.flags & SHF_EXECINSTR
                    else ".data" if section.flags & SHF_WRITE else ".rodata")
            # A constant extender holds all of an address but its low six bits.
            place = random.choice([".", f". + {random.randrange(512)}", "ALIGN(64)",
                                   f"ALIGN(64) + 64 - {min(max(section.alignment, 1), 64)}"])
            own[kind].append(f'. = {place}; *("{section.name}")')
    own[".stack"].append(f". += {STACK_BYTES + 8 * random.randrange(1024)}; stack_top = .; LONG(0)")
    # QEMU keeps its own stack at 0x40000000.
    regions = sorted(random.sample([n for n in range(1, 0xf0) if abs(n - 0x40) > 2], len(own)))
    lines, segments = [], []
    for region, (kind, parts) in zip(regions, random.sample(list(own.items()), len(own))):
        address = region << 24 | random.randrange(0x800) << 12
        lines.append(f"{kind} {address} : {{ {' '.join(random.sample(parts, len(parts)))} "
                     f"*({OUTPUTS[kind][0]}) }} :{kind}")
        segments.append(f"{kind} PT_LOAD FLAGS({OUTPUTS[kind][1]});")
    return "\n".join(["PHDRS {", *segments, "}", "SECTIONS {", *lines,
                      "/DISCARD/ : { *(.eh_frame) } }"])


def run(image: Path, others: list[Path], seed: int, *flags: str, seconds: float = 60) -> str:
    """The checksum, or why there is none. A seed gives a mutant its original's addresses."""
    with TemporaryDirectory() as folder:
        script, program = Path(folder, "script"), Path(folder, "program")
        script.write_text(linker_script(image.read_bytes(), Random(seed)))
        linked = subprocess.run(["ld.lld", "-static", "--gc-sections", "--threads=1", "-T", script,
                                 image, *others, *flags, "-o", program],
                                capture_output=True, text=True, check=False)
        if linked.returncode:
            return "not linked: " + linked.stderr.partition("\n")[0]
        return tool("confined-qemu", str(seconds), program).strip()
