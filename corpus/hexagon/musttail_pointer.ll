; backstop-format: 1
; flags: -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -O2
; expect: LLVM 16: refuted: wrong code in the lowering of musttail: callr
; expect: LLVM 19: refuted: wrong code in the lowering of musttail: callr
; expect: LLVM 22: refuted: wrong code in the lowering of musttail: callr
; expect: native 0: passes
; RUN: backstop replay %s
; counterexample: {"arguments": {"callee": "0x200bf000", "a": "0x00000000"}}

; A musttail call through a pointer is made as an ordinary call, with no diagnostic.
define i32 @f(ptr %callee, i32 %a) {
  %r = musttail call i32 %callee(ptr null, i32 %a)
  ret i32 %r
}
