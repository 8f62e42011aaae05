; A counterexample shows the inputs, both results, the two programs and how to compile again.
; RUN: %exits 1 backstop validate %s | FileCheck %s
; RUN: %exits 1 backstop validate %s --json | jq -r '.counterexample | .arguments.n, .expected != .actual' \
; RUN:   | FileCheck %s --check-prefix=JSON

; CHECK:      counterexample.ll: f: refuted: the result: expected
; CHECK-NEXT: input     %a = 0x
; CHECK-NEXT:           %b = 0x
; CHECK-NEXT:           %n = 0x
; CHECK-NEXT: expected  0x
; CHECK-NEXT: actual    0x
; CHECK:      llvm.fshl.i32{{.*}} | {{.*}}asl(
; CHECK:      reproduce llc-22 -mtriple=hexagon{{.*}} -O2 {{.*}}counterexample.ll
; CHECK:      1 function: 1 refuted

; JSON:      0x{{[0-9a-f]+}}
; JSON-NEXT: true

; The model runs the wrong code as it is: the right result is 0x23456789.
; RUN: backstop run %s --function f -- 0x12345678 0x9abcdef0 36 | FileCheck %s --check-prefix=WRONG
; WRONG: 0xabcdef00

define i32 @f(i32 %a, i32 %b, i32 %n) {
  %r = call i32 @llvm.fshl.i32(i32 %a, i32 %b, i32 %n)
  ret i32 %r
}
