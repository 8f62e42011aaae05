; backstop-format: 2
; flags: -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -O2
; expect: LLVM 16: refuted: forbidden access in the lowering of the stack frame: store
; expect: LLVM 19: refuted: forbidden access in the lowering of the stack frame: store
; expect: LLVM 22: refuted: forbidden access in the lowering of the stack frame: store
; expect: native 0: passes
; RUN: backstop replay %s
; counterexample: {"arguments": {"named": "0x6fffa004", "list": "0x200b9000"}, "registers": {"r1": "0x8b977613", "r2": "0xe525f389", "r3": "0xf4355614", "r4": "0xd78dc428", "r5": "0xc5d5dcd1"}, "address": "0x200b9000", "expected": "0x6fffa41c", "actual": "0x70001230"}

; After 12 bytes of named arguments, the registers are saved 4 bytes from where the list points.
target triple = "hexagon-unknown-linux-musl"

define void @f(ptr byval([12 x i8]) align 4 %named, ptr %list, ...) {
  call void @llvm.va_start.p0(ptr %list)
  ret void
}

declare void @llvm.va_start.p0(ptr)
