; backstop-format: 1
; flags: -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -O2
; expect: native 0: passes
; expect: LLVM 16: passes
; expect: LLVM 19: passes
; expect: LLVM 22: passes
; RUN: backstop replay %s

; Two dense runs of cases far apart, and the ends of the type.
define i32 @f(i32 %a, i32 %b) {
  switch i32 %a, label %other [
    i32 -2147483648, label %one
    i32 -3, label %two
    i32 -2, label %three
    i32 -1, label %one
    i32 0, label %two
    i32 1, label %three
    i32 1000, label %three
    i32 1001, label %one
    i32 1003, label %two
    i32 1004, label %one
    i32 2147483647, label %two
  ]
one:
  ret i32 %b
two:
  %twice = shl i32 %b, 1
  ret i32 %twice
three:
  %less = sub i32 %b, %a
  ret i32 %less
other:
  ret i32 0
}
