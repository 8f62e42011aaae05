; A counterexample shows the inputs, both results, the two programs and how to compile again.
; RUN: export FAULT=ashr-as-lshr
; RUN: %exits 1 backstop validate %s --backend faulty-llc | FileCheck %s
; RUN: %exits 1 backstop validate %s --backend faulty-llc --json | jq -r '.counterexample | .arguments.n, .expected != .actual' \
; RUN:   | FileCheck %s --check-prefix=JSON

; CHECK:      counterexample.ll: f: refuted: the result: expected
; CHECK-NEXT: input     %a = 0x
; CHECK-NEXT:           %n = 0x
; CHECK-NEXT: expected  0x
; CHECK-NEXT: actual    0x
; CHECK:      define i32 @f{{.*}} | {{.*}}lsr(
; CHECK-NEXT: ashr i32
; CHECK:      reproduce {{.*}}faulty-llc -mtriple=hexagon{{.*}} -O2 {{.*}}counterexample.ll
; CHECK:      1 function: 1 refuted

; JSON:      0x{{[0-9a-f]+}}
; JSON-NEXT: true

; The model runs the wrong code as it is: the right result is 0xf9abcdef.
; RUN: backstop run %s --backend faulty-llc --function f -- 0x9abcdef0 4 | FileCheck %s --check-prefix=WRONG
; WRONG: 0x09abcdef

define i32 @f(i32 %a, i32 %n) {
  %r = ashr i32 %a, %n
  ret i32 %r
}
