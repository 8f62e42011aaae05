; backstop-format: 1
; flags: -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -O2
; backend: LLVM 22.1.8
; function: f
; verdict: refuted
; reason: memory at the return, at 0x2007e000: expected 0xfffffeff, got 0xffffffff
; signature: wrong memory
; counterexample: {"arguments": {"a": "0xfffffeff", "b": "0x00000000", "c": "0x2007e000"}, "address": "0x2007e000", "expected": "0xfffffeff", "actual": "0xffffffff"}
; qemu: confirmed
; llc: llc-22 -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -O2 -hexagon-small-data-threshold=0 %s
; cause: the pass 'hwloops', by -opt-bisect-limit; -disable-hexagon-hwloops avoids it; at -O1 -O2 -O3
; expect: LLVM 16: refuted: wrong code after the pass 'hwloops'
; expect: LLVM 19: refuted: wrong code after the pass 'hwloops'
; expect: LLVM 22: refuted: wrong code from the pass 'hwloops'
; expect: native 0: passes
; RUN: backstop replay %s

; The distance to the end is tested as signed. The same bug as hwloop_start_past_end.
target triple = "hexagon-unknown-linux-musl"

define void @f(i32 %a, i32 %b, ptr %c) {
entry:
  br label %block1

block1:
  %v1 = phi i32 [ %a, %entry ], [ %v2, %block1 ]
  store i32 %v1, ptr %c, align 4
  %v2 = add i32 %v1, 1
  %v3 = icmp ult i32 %v2, %b
  br i1 %v3, label %block1, label %block2

block2:
  ret void
}
