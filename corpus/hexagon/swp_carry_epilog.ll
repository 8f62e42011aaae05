; backstop-format: 1
; flags: -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -O2
; expect: LLVM 16: refuted: wrong code after the pass 'Hexagon Packetizer'
; expect: LLVM 19: refuted: wrong code after the pass 'Hexagon Packetizer'
; expect: LLVM 22: refuted: wrong code from the pass 'pipeliner'
; expect: native 0: passes
; RUN: backstop replay %s
; counterexample: {"arguments": {"n": "0x00000004", "d": "0x00000000", "up": "0x00000000", "keep": "0x0000000d"}, "memory": [{"address": "@g", "bytes": "01 00 00 00", "after_calls": 0}, {"address": "@g+4", "bytes": "ff ff ff ff", "after_calls": 0}, {"address": "@g+8", "bytes": "04 00 00 00", "after_calls": 0}, {"address": "@g+12", "bytes": "02 00 00 00", "after_calls": 0}], "address": "@g+12", "expected": "0x00000006", "actual": "0x00000003"}

; The epilogue of the pipelined loop uses the carry of the first iteration instead of the latest.
@g = global [4 x i32] [i32 1, i32 2, i32 3, i32 4]

define i32 @f(i32 %n, i32 %d, i32 %up, i32 %keep) {
entry:
  %any = icmp sgt i32 %n, 0
  br i1 %any, label %loop, label %exit
loop:
  %p = phi ptr [ @g, %entry ], [ %q, %loop ]
  %carry = phi i32 [ 0, %entry ], [ %low, %loop ]
  %i = phi i32 [ 0, %entry ], [ %j, %loop ]
  %x = load i32, ptr %p
  %low = and i32 %x, %keep
  %a = lshr i32 %x, %d
  %b = shl i32 %carry, %up
  %y = or i32 %a, %b
  store i32 %y, ptr %p
  %q = getelementptr i32, ptr %p, i32 1
  %j = add i32 %i, 1
  %done = icmp eq i32 %j, %n
  br i1 %done, label %exit, label %loop
exit:
  %r = load i32, ptr getelementptr (i32, ptr @g, i32 2)
  ret i32 %r
}
