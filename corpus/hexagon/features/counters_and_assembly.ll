; backstop-format: 1
; flags: -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -O2
; expect: LLVM 16: undecided
; expect: LLVM 19: undecided
; expect: LLVM 22: undecided
; expect: native 0: undecided
; RUN: backstop replay %s

; The cycle counter, and inline assembly with register constraints.
declare i64 @llvm.readcyclecounter()

define i64 @cycles() {
  %r = call i64 @llvm.readcyclecounter()
  ret i64 %r
}

define i32 @assembly(i32 %a, i32 %b) {
  %r = call i32 asm "$0 = add($1,$2)", "=r,r,r"(i32 %a, i32 %b)
  ret i32 %r
}
