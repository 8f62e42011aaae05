; backstop-format: 1
; flags: -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -O2
; expect: LLVM 16: undecided
; expect: LLVM 19: undecided
; expect: LLVM 22: crashed: hang, Post RA top-down list latency scheduler
; expect: native 0: passes
; RUN: backstop replay %s

; The compiler never finishes; the intrinsic is unknown before LLVM 22.
define void @f() {
  call void @llvm.reloc.none(metadata !"g")
  ret void
}

declare void @llvm.reloc.none(metadata)
