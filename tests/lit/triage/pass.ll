; A bug of an optional pass is named for it, with the switch that avoids it.
; RUN: backstop triage %s --jobs 1 | FileCheck %s
; CHECK: 1. wrong code after the pass 'hwloops'
; CHECK: cause     the pass 'hwloops', by -opt-bisect-limit; -disable-hexagon-hwloops avoids it; at -O1 -O2 -O3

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
