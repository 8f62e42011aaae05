; backstop-format: 1
; flags: -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -O2
; expect: LLVM 16: crashed: Cannot select: v4i1 = HexagonISD::PFALSE
; expect: LLVM 19: crashed: Cannot select: v4i1 = HexagonISD::PFALSE
; expect: LLVM 22: passes
; expect: native 0: passes
; RUN: backstop replay %s

; No rule builds an all-false <4 x i1>.
@g = global i8 15

define void @f() {
  store volatile <4 x i1> zeroinitializer, ptr @g
  ret void
}
