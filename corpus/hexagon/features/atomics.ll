; backstop-format: 1
; flags: -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -O2
; expect: LLVM 16: passes
; expect: LLVM 19: passes
; expect: LLVM 22: passes
; expect: native 0: passes
; RUN: backstop replay %s

; Load-locked and store-conditional at both widths, and a fence.
define i32 @add(ptr %p, i32 %a) {
  %r = atomicrmw add ptr %p, i32 %a seq_cst
  fence seq_cst
  ret i32 %r
}

define i64 @exchange(ptr %p, i64 %old, i64 %new) {
  %s = cmpxchg ptr %p, i64 %old, i64 %new seq_cst seq_cst
  %r = extractvalue { i64, i1 } %s, 0
  ret i64 %r
}
