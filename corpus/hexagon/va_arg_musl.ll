; backstop-format: 2
; flags: -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -O2
; expect: LLVM 16: refuted: wrong code in the lowering of va_arg
; expect: LLVM 19: refuted: wrong code in the lowering of va_arg
; expect: LLVM 22: refuted: wrong code in the lowering of va_arg
; expect: native 0: undecided
; RUN: backstop replay %s
; counterexample: {"arguments": {"list": "0x200bf000"}, "memory": [{"address": "0x200bf000", "bytes": "00 f0 09 20 00 70 08 20 00 70 02 20", "after_calls": 0}, {"address": "0x20027000", "bytes": "00 90 02 20", "after_calls": 0}], "expected": "0x20029000", "actual": "0x20060000"}

; va_arg moves only the first pointer of musl's list. Clang's code for the next argument then reads an earlier one again.
target triple = "hexagon-unknown-linux-musl"

define i32 @f(ptr %list) {
  %r = va_arg ptr %list, i32
  ret i32 %r
}
