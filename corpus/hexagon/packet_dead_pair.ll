; backstop-format: 1
; flags: -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -O2 -relocation-model=pic
; backend: LLVM 22.1.8
; function: f
; verdict: refuted
; reason: illegal packet: the packet writes r4 twice
; signature: illegal packet
; llc: llc-22 -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -O2 -relocation-model=pic -hexagon-small-data-threshold=0 %s
; cause: the pass 'hexagon-packetizer', by -opt-bisect-limit; -disable-packetizer avoids it; at -O1 -O2 -O3
; expect: LLVM 16: refuted: illegal packet: the packet writes _ twice
; expect: LLVM 19: refuted: illegal packet: the packet writes _ twice
; expect: LLVM 22: refuted: illegal packet: the packet writes _ twice
; expect: native 0: passes
; RUN: backstop replay %s

; Dead results are compared by name, so a pair and its half share a packet. The same bug as packet_dead_loads.
target triple = "hexagon-unknown-linux-musl"

@g = global [1024 x i32] zeroinitializer, align 128

define void @f(ptr align 8 %a, <2 x i32> %b) {
  %v1 = load volatile i64, ptr %a, align 8
  %v2 = load volatile i64, ptr %a, align 2
  store <2 x i32> %b, ptr @g, align 8
  ret void
}
