; backstop-format: 1
; flags: -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -O2 -relocation-model=pic
; expect: LLVM 16: passes
; expect: LLVM 19: passes
; expect: LLVM 22: passes
; expect: native 0: passes
; RUN: backstop replay %s

; A global and a jump table in position-independent code.
@g = external global [8 x i32]

define i32 @f(i32 %a, i32 %b) {
entry:
  switch i32 %a, label %other [
    i32 0, label %zero
    i32 1, label %one
    i32 2, label %two
    i32 3, label %three
    i32 4, label %four
  ]
zero:
  %x = load i32, ptr getelementptr (i32, ptr @g, i32 3)
  ret i32 %x
one:
  %y = add i32 %b, 100000
  ret i32 %y
two:
  %z = shl i32 %b, 3
  ret i32 %z
three:
  ret i32 %b
four:
  store i32 %b, ptr @g
  ret i32 4
other:
  ret i32 -1
}
