; backstop-format: 1
; flags: -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -O2
; expect: LLVM 16: refuted: illegal packet: the packet writes _ twice
; expect: LLVM 19: refuted: illegal packet: the packet writes _ twice
; expect: LLVM 22: refuted: illegal packet: the packet writes _ twice
; expect: native 0: passes
; RUN: backstop replay %s

; Two predicated dead loads share a packet and both write r0.
define void @f(i1 %c, ptr %p) {
entry:
  br i1 %c, label %read, label %exit
read:
  %a = load volatile i32, ptr %p
  %b = load volatile i32, ptr %p
  br label %exit
exit:
  ret void
}
