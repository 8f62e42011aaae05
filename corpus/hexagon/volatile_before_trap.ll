; backstop-format: 1
; flags: -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -O2
; expect: LLVM 16: refuted: wrong volatile access after the pass 'Hexagon Packetizer'
; expect: LLVM 19: refuted: wrong volatile access after the pass 'Hexagon Packetizer'
; expect: LLVM 22: refuted: wrong volatile access from the pass 'hexagon-packetizer': before a trap
; expect: native 0: passes
; RUN: backstop replay %s
; counterexample: {"arguments": {"p": "0x200bf000"}, "expected": "0x00001", "actual": "0x00000"}

; A volatile store shares the packet of the trap after it, and so never happens.
define void @f(ptr %p) {
  store volatile i32 65, ptr %p
  call void @llvm.trap()
  unreachable
}
