; backstop-format: 2
; flags: -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -mattr=+hvxv67,+hvx-length128b -O2
; expect: LLVM 16: passes
; counterexample: {"arguments": {"a": "0x20080000", "b": "0x20080008"}, "memory": [{"address": "0x20080008", "bytes": "08 00 08 20 08 00 08 20 08 00 08 20 00 00 08 20 01 fe ff ff 00 00 08 20 c2 aa 3d 98 00 00 08 20 00 00 08 20 08 00 08 20 10 00 08 20 01 00 00 80 10 00 08 20 08 00 08 20 10 00 08 20 00 00 08 20 10 00 08 20 00 00 08 20 08 00 08 20 00 00 08 20 10 00 08 20 08 00 08 20 08 00 08 20 00 00 08 20 00 00 08 20 08 00 08 20 00 00 08 20 00 00 08 20 00 00 08 20 00 00 08 20 08 00 08 20 11 cb 39 88", "after_calls": 0}, {"address": "0x2008000c", "bytes": "08 00 08 20 08 00 08 20 00 00 08 20 01 fe ff ff 00 00 08 20 c2 aa 3d 98 00 00 08 20 00 00 08 20 08 00 08 20 10 00 08 20 01 00 00 80 10 00 08 20 08 00 08 20 10 00 08 20 00 00 08 20 10 00 08 20 00 00 08 20 08 00 08 20 00 00 08 20 10 00 08 20 08 00 08 20 08 00 08 20 00 00 08 20 00 00 08 20 08 00 08 20 00 00 08 20 00 00 08 20 00 00 08 20 00 00 08 20 08 00 08 20 11 cb 39 88 00 00 08 20", "after_calls": 0}], "address": "0x20080100"}
; expect: LLVM 19: refuted: forbidden access from the pass 'Hexagon Vector Combine': load
; expect: LLVM 22: refuted: forbidden access from the pass 'hexagon-vc': load
; expect: native 0: passes
; RUN: backstop replay %s

; Two loads that overlap are made from three blocks. The third may lie past both, in the next page.
target triple = "hexagon-unknown-linux-musl"

define void @f(ptr %a, ptr %b) {
  %x = load <32 x i32>, ptr %b, align 4
  %next = getelementptr inbounds i8, ptr %b, i32 4
  %y = load <32 x i32>, ptr %next, align 4
  %r = add <32 x i32> %x, %y
  store <32 x i32> %r, ptr %a, align 128
  ret void
}
