"""The faults that object-mutants.py plants: one small edit each, to a Hexagon object."""

from __future__ import annotations

import re
import struct
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import guest

KINDS = ["register", "immediate", "relocation", "packet end", "data"]
SHT_SYMTAB, SHT_RELA, SHT_NOBITS = 2, 4, 8
PARSE_SHIFT, DUPLEX, NOT_LAST, LOOP_END, LAST = 14, 0, 1, 2, 3
ADDEND_STEPS = [-64, -8, -4, -1, 1, 2, 4, 8, 64]


class Edit(NamedTuple):
    kind: str
    description: str
    patches: dict[int, bytes]  # by offset in the file

    def applied(self, image: bytes) -> bytes:
        mutant = bytearray(image)
        for offset, new in self.patches.items():
            mutant[offset:offset + len(new)] = new
        return bytes(mutant)


class Symbol(NamedTuple):
    name: str
    value: int
    size: int
    section: int


class Relocation(NamedTuple):
    offset: int  # of the entry in the file
    place: int
    type: int
    symbol: int
    addend: int


class Object:
    """Each function and each global must have a section of its own."""

    def __init__(self, path: Path) -> None:
        self.path, self.image = path, path.read_bytes()
        self.sections = guest.sections_of(self.image)
        table = next(section for section in self.sections if section.type == SHT_SYMTAB)
        names = self.sections[table.link].offset
        self.symbols = [
            Symbol(guest.string_at(self.image, names + name) or self.sections[section].name,
                   value, size, section)
            for name, value, size, section in struct.iter_unpack("<III2xH", self.bytes_of(table))]

    def bytes_of(self, section: guest.Section) -> bytes:
        size = 0 if section.type == SHT_NOBITS else section.size
        return self.image[section.offset:section.offset + size]

    def relocations(self, number: int) -> list[Relocation]:
        return [Relocation(table.offset + 12 * i, place, info & 0xff, info >> 8, addend)
                for table in self.sections if table.type == SHT_RELA and table.info == number
                for i, (place, info,
                        addend) in enumerate(struct.iter_unpack("<IIi", self.bytes_of(table)))]

    def edits(self, function: str) -> list[Edit]:
        """Of the function's code, and of the data that it names, directly or through other data."""
        reached = [next(symbol.section for symbol in self.symbols if symbol.name == function)]
        edits = list(self.code_edits(self.sections[reached[0]]))
        for number in reached:
            edits += self.relocation_edits(number)
            for relocation in self.relocations(number):
                target = self.symbols[relocation.symbol].section
                if (0 < target < len(self.sections) and target not in reached
                        and not self.sections[target].flags & guest.SHF_EXECINSTR):
                    reached.append(target)
                    edits += self.data_edits(self.sections[target])
        return edits

    def data_edits(self, section: guest.Section) -> Iterator[Edit]:
        for at, byte in enumerate(self.bytes_of(section)):
            for bit in range(8):
                yield Edit("data", f"{section.name}+{at}: bit {bit}",
                           {section.offset + at: bytes([byte ^ 1 << bit])})

    def relocation_edits(self, number: int) -> Iterator[Edit]:
        relocations = self.relocations(number)
        # An extended operand has two entries, which are edited both together and alone.
        groups = [[relocation] for relocation in relocations] + [
            [a, b] for a, b in zip(relocations, relocations[1:])
            if (a.place + 4, a.symbol, a.addend) == (b.place, b.symbol, b.addend)]
        others = sorted({r.symbol for i, section in enumerate(self.sections)
                         if section.flags & guest.SHF_ALLOC and section.name != ".eh_frame"
                         for r in self.relocations(i)})
        for group in groups:
            first = group[0]
            near = sorted(others, key=lambda other: abs(other - first.symbol))[1:7]
            changes = [(f"addend {step:+}", 0, first.symbol, step) for step in ADDEND_STEPS]
            changes += [(f"symbol {self.symbols[other].name}", 0, other, 0) for other in near]
            changes += [(f"type {first.type + step}", step, first.symbol, 0)
                        for step in (-1, 1, 2) if len(group) == 1]
            for what, type_step, symbol, step in changes:
                yield Edit("relocation",
                           f"{self.sections[number].name}+{first.place}: {len(group)} against "
                           f"{self.symbols[first.symbol].name}, to {what}",
                           {r.offset + 4: struct.pack("<Ii", symbol << 8 | r.type + type_step,
                                                      r.addend + step) for r in group})

    def code_edits(self, section: guest.Section) -> Iterator[Edit]:
        words = [word for word, in struct.iter_unpack("<I", self.bytes_of(section))]
        flips, packets, start = [], [], 0
        for end in (i + 1 for i, word in enumerate(words)
                    if word >> PARSE_SHIFT & 3 in (DUPLEX, LAST)):
            original = len(packets)
            packets.append(words[start:end])
            for i in range(start, end):
                for bit in (bit for bit in range(32) if bit - PARSE_SHIFT not in (0, 1)):
                    flips.append((i, words[i] ^ 1 << bit, original, len(packets)))
                    packets.append([*words[start:i], words[i] ^ 1 << bit, *words[i + 1:end]])
            start = end
        texts = self.disassemble(packets)
        for i, word, original, mutant in flips:
            before, after = texts[original], texts[mutant]
            kind = kind_of_difference(before, after)
            if kind:
                yield Edit(kind, f"{section.name}+{4 * i}: {before} to {after}",
                           {section.offset + 4 * i: struct.pack("<I", word)})
        for i, word in enumerate(words):
            old = word >> PARSE_SHIFT & 3
            for new in {NOT_LAST, LOOP_END, LAST} - {old} if old != DUPLEX else ():
                edited = word ^ (old ^ new) << PARSE_SHIFT
                yield Edit("packet end", f"{section.name}+{4 * i}: parse bits {old} to {new}",
                           {section.offset + 4 * i: struct.pack("<I", edited)})

    def disassemble(self, packets: list[list[int]]) -> list[str]:
        source = "".join(f'.section .p{i},"ax"\n.word {",".join(map(str, packet))}\n'
                         for i, packet in enumerate(packets))
        path = self.path.with_suffix(".packets")
        guest.tool(*guest.ASSEMBLER, "-o", path, text=source)
        listing = guest.tool("llvm-objdump", "-d", "--no-leading-addr", "--no-show-raw-insn", path)
        texts = re.split(r"Disassembly of section .*\s+<.*>:", listing)[1:]
        assert len(texts) == len(packets)
        return [" ".join(re.sub(r"<\.p.*?>", "", text).split()) for text in texts]


def kind_of_difference(before: str, after: str) -> str | None:
    """None if it is more than a register or a number, as for a word that does not decode."""
    for kind, pattern in (("register", r"\b[rp]\d+(:\d+)?"), ("immediate", r"-?\b(0x\w+|\d+)")):
        if before != after and re.sub(pattern, "", before) == re.sub(pattern, "", after):
            return kind
    return None
