; A bug of an optional pass is named for it, with the switch that avoids it.
; This needs a real pass, so it uses a release that no longer changes.
; RUN: backstop triage %s --backend llc-19 --jobs 1 | FileCheck %s
; CHECK: 1. wrong code from the pass 'Hexagon Hardware Loops'
; CHECK: cause     the pass 'Hexagon Hardware Loops', by -opt-bisect-limit; -disable-hexagon-hwloops avoids it; at -O1 -O2 -O3
; CHECK: releases  LLVM 16{{[.0-9]*}}: fails, {{.*}}LLVM 19{{[.0-9]*}}: fails

define i32 @f(i32 %start, i32 %end) {
entry:
  br label %loop
loop:
  %i = phi i32 [ %start, %entry ], [ %next, %loop ]
  %next = add i32 %i, 16777216
  %more = icmp slt i32 %next, %end
  br i1 %more, label %loop, label %done
done:
  ret i32 %i
}
