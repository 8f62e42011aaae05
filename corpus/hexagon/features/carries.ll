; backstop-format: 1
; flags: -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -O2
; expect: LLVM 16: passes
; expect: LLVM 19: passes
; expect: LLVM 22: passes
; expect: native 0: passes
; RUN: backstop replay %s

; Overflow and carry.
declare { i32, i1 } @llvm.uadd.with.overflow.i32(i32, i32)
declare { i64, i1 } @llvm.ssub.with.overflow.i64(i64, i64)

define i1 @unsigned(i32 %a) {
  %s = call { i32, i1 } @llvm.uadd.with.overflow.i32(i32 %a, i32 1)
  %r = extractvalue { i32, i1 } %s, 1
  ret i1 %r
}

define i1 @signed(i64 %a, i64 %b) {
  %s = call { i64, i1 } @llvm.ssub.with.overflow.i64(i64 %a, i64 %b)
  %r = extractvalue { i64, i1 } %s, 1
  ret i1 %r
}

define i128 @carry(i128 %a, i128 %b) {
  %r = add i128 %a, %b
  ret i128 %r
}
