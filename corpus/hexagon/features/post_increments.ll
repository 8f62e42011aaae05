; backstop-format: 1
; flags: -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -O2
; expect: native 0: passes
; expect: LLVM 16: passes
; expect: LLVM 19: passes
; expect: LLVM 22: passes
; RUN: backstop replay %s

; Stores of a fresh value that move their pointer on, at each width.
define ptr @bytes(ptr %p, i32 %a, i32 %b) {
  %sum = add i32 %a, %b
  %v = trunc i32 %sum to i8
  store i8 %v, ptr %p
  %next = getelementptr i8, ptr %p, i32 7
  ret ptr %next
}

define ptr @halves(ptr %p, i32 %a, i32 %b) {
  %sum = add i32 %a, %b
  %v = trunc i32 %sum to i16
  store i16 %v, ptr %p
  %next = getelementptr i16, ptr %p, i32 -8
  ret ptr %next
}

define ptr @words(ptr %p, i32 %a, i32 %b) {
  %v = add i32 %a, %b
  store i32 %v, ptr %p
  %next = getelementptr i32, ptr %p, i32 7
  ret ptr %next
}

define ptr @doubles(ptr %p, i64 %a, i64 %b) {
  %v = add i64 %a, %b
  store i64 %v, ptr %p
  %next = getelementptr i64, ptr %p, i32 -3
  ret ptr %next
}

define ptr @out_of_range(ptr %p, i32 %v) {
  store i32 %v, ptr %p
  %next = getelementptr i32, ptr %p, i32 8
  ret ptr %next
}
