; backstop-format: 1
; flags: -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -mattr=+hvxv67,+hvx-length128b -O2
; expect: LLVM 16: passes
; expect: LLVM 19: passes
; expect: LLVM 22: passes
; expect: native 0: passes
; RUN: backstop replay %s

; Arithmetic, a compare and a select on HVX vectors.
define void @f(ptr %p, ptr %q) {
  %a = load <32 x i32>, ptr %p, align 128
  %b = load <32 x i32>, ptr %q, align 128
  %sum = add <32 x i32> %a, %b
  %more = icmp sgt <32 x i32> %sum, %a
  %r = select <32 x i1> %more, <32 x i32> %sum, <32 x i32> %b
  store <32 x i32> %r, ptr %p, align 128
  ret void
}
