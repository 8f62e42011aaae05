; backstop-format: 1
; flags: -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -O2
; expect: LLVM 16: refuted: wrong code after the pass 'Hexagon Hardware Loops'
; expect: LLVM 19: refuted: wrong code after the pass 'Hexagon Hardware Loops'
; expect: LLVM 22: refuted: wrong code from the pass 'hwloops'
; expect: native 0: passes
; RUN: backstop replay %s
; counterexample: {"arguments": {"start": "0x4ad1a8dc", "end": "0x8609b54e"}, "expected": "0x00000003", "actual": "0x92e1f5b1"}

; The hardware loop count wraps when the start is already past the end.
define i32 @f(i32 %start, i32 %end) {
entry:
  br label %loop
loop:
  %i = phi i32 [ %start, %entry ], [ %next, %loop ]
  %s = phi i32 [ 1, %entry ], [ %t, %loop ]
  %t = mul i32 %s, 3
  %next = add nsw i32 %i, 16777216
  %c = icmp slt i32 %next, %end
  br i1 %c, label %loop, label %exit
exit:
  ret i32 %t
}
