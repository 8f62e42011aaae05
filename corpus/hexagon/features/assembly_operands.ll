; backstop-format: 1
; flags: -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -O2
; expect: native 0: undecided
; expect: LLVM 16: undecided
; expect: LLVM 19: undecided
; expect: LLVM 22: undecided
; RUN: backstop replay %s

; Inline assembly with an immediate and with a symbol.
@data = external global [8 x i32]

define i32 @immediate(i32 %a) {
  %r = call i32 asm "$0 = add($1,#$2)", "=r,r,i"(i32 %a, i32 -5)
  ret i32 %r
}

define ptr @symbol() {
  %r = call ptr asm "$0 = ##$1", "=r,i"(ptr getelementptr (i8, ptr @data, i32 12))
  ret ptr %r
}
