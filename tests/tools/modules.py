"""Random modules whose functions call each other and share globals.

Each has one right result: no undefined behaviour, no poison, and nothing that depends on the size
of a pointer. So `lli` on the host must give what Hexagon does."""

from __future__ import annotations

from dataclasses import dataclass
from random import Random

WIDTHS = [1, 1, 1, 3, 7, 8, 13, 16, 17, 24, 32, 33, 48, 64]


@dataclass
class Place:
    """An integer in memory."""
    width: int
    address: str
    writable: bool = True
    indirect: bool = False  # the address is of a pointer to it


@dataclass
class Callee:
    name: str
    result: tuple[int, str]  # a width, and its extension attribute
    parameters: list[tuple[int, str]]
    pointee: int  # it also takes a pointer to an integer of this width


class Body:
    def __init__(self, random: Random, places: list[Place]) -> None:
        self.random, self.places = random, places
        self.lines: list[str] = []
        self.values: list[tuple[int, str]] = []

    def emit(self, text: str) -> str:
        name = f"%v{len(self.lines)}"
        self.lines.append(f"{name} = {text}")
        return name

    def convert(self, width: int, value: str, wanted: int) -> str:
        cast = "trunc" if wanted < width else self.random.choice(["zext", "sext"])
        return value if width == wanted else self.emit(f"{cast} i{width} {value} to i{wanted}")

    def operand(self, width: int) -> str:
        return self.convert(*self.random.choice(self.values[-4:]), width)

    def address(self, place: Place) -> str:
        return self.emit(f"load ptr, ptr {place.address}") if place.indirect else place.address

    def load(self, place: Place | None = None) -> None:
        place = place or self.random.choice(self.places)
        self.values.append((place.width,
                            self.emit(f"load i{place.width}, ptr {self.address(place)}")))
        self.combine()

    def store(self, place: Place | None = None) -> None:
        place = place or self.random.choice([place for place in self.places if place.writable])
        value = self.operand(place.width)
        self.lines.append(f"store i{place.width} {value}, ptr {self.address(place)}")

    def combine(self) -> None:
        """Folds the last two values into one, so that few are dead. A sum is slower to prove."""
        a, b = (self.convert(*value, 64) for value in (self.values * 2)[-2:])
        mixed = self.emit(f"xor i64 {a}, {b}")
        rotated = self.emit(f"call i64 @llvm.fshl.i64(i64 {mixed}, i64 {mixed}, i64 7)")
        self.values.append((64, rotated))

    def compute(self) -> None:
        width = self.random.choice(WIDTHS)
        operation = self.random.choice(["add", "sub", "and", "or", "icmp slt", "icmp ult"])
        value = self.emit(f"{operation} i{width} {self.operand(width)}, {self.operand(width)}")
        self.values.append((1 if "icmp" in operation else width, value))

    def branch(self) -> None:
        condition, label = self.operand(1), f"b{len(self.lines)}"
        self.lines += [f"br i1 {condition}, label %{label}, label %{label}.end", f"{label}:"]
        self.store()
        self.lines += [f"br label %{label}.end", f"{label}.end:"]

    def redirect(self) -> None:
        pointer = self.random.choice([place for place in self.places if place.indirect])
        target = self.random.choice([place for place in self.places if place.writable and
                                     place.width == pointer.width and "@" in place.address])
        self.lines.append(f"store ptr {self.address(target)}, ptr {pointer.address}")

    def call(self, callee: Callee) -> None:
        arguments = [f"i{width} {extension} {self.operand(width)}"
                     for width, extension in callee.parameters]
        fitting = [place for place in self.places if place.writable
                   and place.width == callee.pointee]
        if fitting and self.random.random() < 0.5:
            place = self.random.choice(fitting)
        else:
            place = Place(callee.pointee, f"%local{len(self.lines)}")
            self.lines.insert(0, f"{place.address} = alloca i{place.width}")
            self.store(place)
        target = callee.name
        if self.random.random() < 0.3:
            target = self.emit(f"load ptr, ptr {callee.name}.pointer")
        width, extension = callee.result
        arguments.append(f"ptr {self.address(place)}")
        result = self.emit(f"call {extension} i{width} {target}({', '.join(arguments)})")
        self.values.append((width, result))
        self.combine()
        self.load(place)

    def finish(self, header: str, width: int) -> str:
        self.lines.append(f"ret i{width} {self.convert(*self.values[-1], width)}")
        return "\n  ".join([f"define {header} nounwind {{", *self.lines]) + "\n}"


def make_globals(random: Random) -> tuple[list[str], list[Place]]:
    lines, places = [], []
    for number in range(6):
        widths = random.choices(WIDTHS, k=random.choice([1, 1, 2, 3]))
        is_array, writable = random.random() < 0.3, number == 0 or random.random() < 0.8
        widths = widths[:1] * len(widths) if is_array else widths
        fields = ", ".join(f"i{width} {random.getrandbits(width)}" for width in widths)
        shape = (f"[{len(widths)} x i{widths[0]}]" if is_array
                 else "{" + ", ".join(f"i{width}" for width in widths) + "}")
        value = random.choice([f"[{fields}]"
                               if is_array else f"{{{fields}}}"] * 4 + ["zeroinitializer"])
        lines.append(f"@g{number} = {random.choice(['', 'internal'])} "
                     f"{'global' if writable else 'constant'} {shape} {value}"
                     f"{random.choice(['', '', ', align 8', ', align 64'])}")
        places += [Place(width, f"getelementptr ({shape}, ptr @g{number}, i32 0, i32 {i})",
                         writable)
                   for i, width in enumerate(widths)]
    for number, target in enumerate(random.choices([place for place in places if place.writable],
                                                   k=2)):
        lines.append(f"@p{number} = global {{i8, ptr}} {{i8 1, ptr {target.address}}}")
        places.append(Place(target.width,
                            f"getelementptr ({{i8, ptr}}, ptr @p{number}, i32 0, i32 1)",
                            indirect=True))
    return lines, places


def draw_integer(random: Random) -> tuple[int, str]:
    width = random.choice(WIDTHS)
    return width, random.choice(["", "signext", "zeroext"]) if width < 32 else ""


def generate(random: Random) -> str:
    """A module whose `i32 @checksum()` depends on every function and global."""
    lines, places = make_globals(random)
    callees: list[Callee] = []
    for number in range(4):
        callee = Callee(f"@f{number}", draw_integer(random),
                        [draw_integer(random) for _ in range(random.choice([1, 2, 3, 6]))],
                        random.choice(places).width)
        body = Body(random, [*places, *[Place(callee.pointee, "%p")] * 4])
        parameters = []
        for i, (width, extension) in enumerate(callee.parameters):
            parameters.append(f"i{width} {extension} %a{i}")
            body.values.append((width, f"%a{i}"))
            body.combine()
        steps = [body.load, body.load, body.store, body.store, body.compute, body.branch,
                 body.redirect]
        for step in random.choices(steps, k=6):
            step()
        if callees:
            body.call(callees[-1])
        width, extension = callee.result
        linkage = random.choice(["", "internal"])
        lines += [body.finish(f"{linkage} {extension} i{width} {callee.name}"
                              f"({', '.join(parameters)}, ptr %p)", width),
                  f"{callee.name}.pointer = constant ptr {callee.name}"]
        callees.append(callee)

    # A round makes two calls, and then reads every place. Small functions are quick to prove.
    parts = []
    for work in [callees[-1], random.choice(callees),
                 *(places[i:i + 3] for i in range(0, len(places), 3))]:
        body = Body(random, places)
        body.values.append((64, "%state"))
        if isinstance(work, Callee):
            body.call(work)
        else:
            for place in work:
                body.load(place)
        parts.append(f"@part{len(parts)}")
        lines.append(body.finish(f"i64 {parts[-1]}(i64 %state)", 64))
    body = Body(random, [])
    state = "%state"
    for part in parts:
        state = body.emit(f"call i64 {part}(i64 {state})")
    body.values.append((64, state))
    lines.append(body.finish("i64 @step(i64 %state)", 64))

    body = Body(random, [])
    state = str(random.getrandbits(63))
    for _ in range(8):
        state = body.emit(f"add i64 {state}, {random.getrandbits(63)}")
        state = body.emit(f"call i64 @step(i64 {state})")
    body.values.append((64, body.emit(f"xor i64 {state}, {body.emit(f'lshr i64 {state}, 32')}")))
    return "\n".join([*lines, body.finish("i32 @checksum()", 32), ""])
