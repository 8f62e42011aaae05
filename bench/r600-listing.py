#!/usr/bin/env python3
"""Compares the R600 decoder with llc's own listing, on generated kernels and shaders.

usage: r600-listing.py [COUNT [LLC]]

Each of llc's lines is put in backstop's syntax. What llc does not print is left out of both.
"""

from __future__ import annotations

import os
import re
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BACKSTOP = os.environ.get("BACKSTOP", str(ROOT / "build" / "backstop"))
BATCH = 25
COMPILE_SECONDS = 10

NAMES = {
    "LSHL": "LSHL_INT", "LSHR": "LSHR_INT", "ASHR": "ASHR_INT", "MULHI": "MULHI_UINT",
    "LDS_WRXCHG": "LDS_WRITE", "LDS_WRXCHG_RET": "LDS_XCHG_RET", "LDS_CMPST": "LDS_CMP_XCHG_RET",
    "END_LOOP": "LOOP_END", "CONTINUE": "LOOP_CONTINUE", "VTX_READ_eg": "VTX_READ_CONSTANT",
}  # fmt: skip
FLAGS = {
    "ExecMask": "UPDATE_MASK", "Pred": "UPDATE_PRED",
    "Pred_sel_one": "IF_PRED", "Pred_sel_zero": "IF_NOT_PRED",
}  # fmt: skip
# llc gives a bank swizzle's name for a vector slot first.
TRANS_SWIZZLES = {"122": "VEC_021", "212": "VEC_120", "221": "VEC_102"}
# Where the listing is wrong about the bytes, as Mesa's tables read them.
MISPRINTS = [
    ("a returning atomic is listed without _RTN", r"(ATOMIC_\w+?)(_INT)?_RTN ", r"\1"),
    ("PRED_SETGT_INT is listed as PRED_SETGE_INT", r"PRED_SETGT_INT ", "PRED_SETGE_INT "),
]


def output_of(*words: object) -> str | None:
    command = list(map(str, words))
    try:
        done = subprocess.run(
            command, capture_output=True, text=True, timeout=COMPILE_SECONDS, check=False
        )
    except subprocess.TimeoutExpired:
        return None
    return None if done.returncode else done.stdout


def by_function(text: str) -> dict[str, list[str]]:
    parts = re.split(r"^(f_\d+):.*\n", text, flags=re.M)
    return {
        name: re.split(r"^\.Lfunc_end", body, flags=re.M)[0].splitlines()
        for name, body in zip(parts[1::2], parts[2::2])
    }


def llc_operand(text: str, literals: list[str]) -> str:
    text = re.sub(r"literal\.(.)", lambda m: literals["xyzw".index(m[1])], text)
    text = re.sub(r"T\((\d+) \+ AR\.x\)(\..)\+", r"T[\1+AR]\2", text)
    return re.sub(r"(?<![\d.])0\.0$|(?<=\|)0\.0(?=\|)", "0", text)


def llc_alu(line: str, literals: list[str]) -> str:
    name, rest = re.split(r"[ *]+|$", line.replace("MUL NON-IEEE", "MUL"), maxsplit=1)
    swizzle = re.search(r"BS:(\w+)", rest)
    flags = [FLAGS[word] for word in re.findall(r"\b(?:ExecMask|Pred\b|Pred_sel_[a-z]+)", rest)]
    rest = re.sub(r"BS:\S+|ExecMask,|Pred,|Pred_sel_[a-z]+", "", rest)
    operands = [llc_operand(part.strip(), literals) for part in rest.split(",") if part.strip()]
    if name.startswith("LDS") or not operands:
        operands = [operand for operand in operands[:1] if operand != "OQAP"] + operands[1:]
    elif "MASKED" in operands[0]:
        operands[0] = "_"
    words = [NAMES.get(name, name), ", ".join(operands), *flags]
    if swizzle and len(operands) > (not name.startswith("LDS")):
        words.append(swizzle[1])
    return " ".join(filter(None, words))


def llc_group(lines: list[str], literals: list[str]) -> Iterator[str]:
    for index, line in enumerate(lines):
        yield llc_alu(line, literals) + (" }" if index + 1 == len(lines) else "")


def llc_other(line: str) -> str:
    line = re.sub(r"^\w+", lambda m: NAMES.get(m[0], m[0]), line)
    clause = r"^(ALU\w*|TEX|VTX) (\d+),? @(\d+),?"
    line = re.sub(clause, lambda m: f"{m[1]} @{m[3]} COUNT:{int(m[2]) + 1}", line)
    line = re.sub(r"(KC0\[[^]]*]),", r"\1", line)
    line = re.sub(r" KC\d\[]| POP:0", "", line)
    if line.startswith("MEM_RAT"):
        line = re.sub(r"\.[XYZW]+|, 0$", "", re.sub(r", 1$", " END_OF_PROGRAM", line))
    return re.sub(r"^(VTX_READ\w* T\d+)\S*,", r"\1,", line)


def llc_program(lines: list[str]) -> Iterator[str]:
    group: list[str] = []
    literals: list[str] = []
    in_alu_clause = is_complete = has_ended = False
    code = [text.strip() for text in lines if not text.lstrip().startswith(";")]
    for line in [*code, "clause starting"]:
        if re.match(r"-?\d+\(|@|\.", line):
            literals += [
                f"{int(word.split('(')[0]) & 0xFFFFFFFF:#x}" if re.match(r"-?\d", word) else "@"
                for word in line.split(", ")
            ]
            continue
        if is_complete:
            yield from llc_group(group, literals)
            group, literals, is_complete = [], [], False
        if "clause starting" in line:
            in_alu_clause, has_ended = line.startswith("ALU"), False
        elif in_alu_clause:
            group.append(line)
            is_complete = "*" in line or line == "GROUP_BARRIER"
        elif line != "PAD" and not has_ended:
            text = llc_other(line)
            has_ended = "END_OF_PROGRAM" in text
            if line != "CF_END":
                yield text


def own_line(line: str) -> str:
    line = re.sub(r"^\s*\d+\s+(\{ )?([xyzwt]: )?", "", line)
    line = re.sub(r"^(LDS\w+|GROUP_BARRIER) (_|OQAP),?", r"\1", line)
    line = re.sub(r"SCL_(122|212|221)", lambda m: TRANS_SWIZZLES[m[1]], line)
    line = re.sub(r"^(MEM_RAT\w* \w+ T\d+)\S*(, T\d+)\.X", r"\1\2", line)
    line = re.sub(r"^(VTX_READ\w* T\d+)\S*,", r"\1,", line)
    line = re.sub(r"^(VTX_READ_CONSTANT .*), #\d+", r"\1", line)
    line = re.sub(r"^EXPORT\w* \w+ \d+, (\S+).*", r"EXPORT \1", line)
    line = re.sub(r"^MEM_STREAM\w+ \d+, (T\d+).*", r"EXPORT \1", line)
    return re.sub(r" O[XYZ]:-?\d+", "", line)


def agree(theirs: str, ours: str, tally: Counter[str]) -> bool:
    if theirs == ours or re.fullmatch(re.escape(theirs).replace("@", "(@|0x[0-9a-f]+)"), ours):
        return True
    for name, pattern, printed in MISPRINTS:
        repaired = re.sub(pattern, printed, ours)
        if repaired != ours and repaired == re.sub(r"(ATOMIC_\w+?)(_INT)? ", r"\1", theirs):
            tally[f"lines where {name}"] += 1
            return True
    return False


def compare(name: str, listed: list[str], decoded: list[str], tally: Counter[str]) -> None:
    if any(line.strip() == "RETURN" for line in listed):
        is_refused = any("no end of program" in line or "bad clause" in line for line in decoded)
        tally["programs that llc leaves unfinished" if is_refused else "programs that differ"] += 1
        if not is_refused:
            print(f"seed {name[2:]}: llc leaves it unfinished, and it decodes")
        return
    theirs = list(llc_program(listed))
    ours = [own_line(line) for line in decoded if re.match(r"\s*\d+ ", line)]
    ours = [line for line in ours if line not in ("NOP END_OF_PROGRAM", "CF_END")]
    wrong = [(a, b) for a, b in zip(theirs, ours) if not agree(a, b, tally)]
    tally["instructions"] += len(theirs)
    if wrong or len(theirs) != len(ours):
        tally["programs that differ"] += 1
        print(f"seed {name[2:]}:", wrong[0] if wrong else f"{len(theirs)} lines, not {len(ours)}")
    else:
        tally["programs that agree"] += 1


def check(files: list[Path], flags: list[str], llc: str, tally: Counter[str]) -> None:
    module = files[0] if len(files) == 1 else files[0].with_name("linked.ll")
    is_linked = len(files) == 1 or output_of("llvm-link-22", "-S", *files, "-o", module) is not None
    listed = is_linked and output_of(llc, *flags, module, "-o", "-")
    decoded = listed and output_of(BACKSTOP, "compile", "-S", *flags, "--backend", llc, module)
    if listed and decoded:
        theirs, ours = by_function(listed), by_function(decoded)
        for name in (f"f_{path.stem}" for path in files):
            compare(name, theirs[name], ours[name], tally)
    elif len(files) == 1:
        tally["programs that do not compile"] += 1
    else:
        check(files[: len(files) // 2], flags, llc, tally)
        check(files[len(files) // 2 :], flags, llc, tally)


def with_suffix(text: str, suffix: str) -> str:
    """Renames the globals. The bytes of a string may hold an @ too."""
    return re.sub(r'"[^"]*"|(@(?!llvm\.)[\w.]+)', lambda m: m[1] + suffix if m[1] else m[0], text)


def main() -> int:
    count = sys.argv[1] if len(sys.argv) > 1 else "10000"
    llc = sys.argv[2] if len(sys.argv) > 2 else "llc-22"
    if "BACKSTOP" not in os.environ:
        subprocess.run([ROOT / "scripts" / "run", "--version"], check=True)
    tally: Counter[str] = Counter()
    with tempfile.TemporaryDirectory() as folder:
        generate = [BACKSTOP, "gen", "--target=r600", "--seed=0", f"--count={count}", "-o", folder]
        subprocess.run(generate, check=True)
        batches: dict[str, list[Path]] = defaultdict(list)
        for path in sorted(Path(folder).iterdir()):
            text = path.read_text()
            path.write_text(with_suffix(text, f"_{path.stem}"))
            batches[re.findall(r"^; flags: (.*)", text, flags=re.M)[0]].append(path)
        for flags, files in batches.items():
            for first in range(0, len(files), BATCH):
                check(files[first : first + BATCH], flags.split(), llc, tally)
    for what, number in sorted(tally.items()):
        print(f"{number:8} {what}")
    return 1 if tally["programs that differ"] or not tally["programs that agree"] else 0


if __name__ == "__main__":
    sys.exit(main())
