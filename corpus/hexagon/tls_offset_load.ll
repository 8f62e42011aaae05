; backstop-format: 1
; flags: -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -O2
; backend: LLVM 22.1.8
; function: f
; verdict: refuted
; reason: a load that the IR does not make, at 0x02000988
; signature: forbidden access
; counterexample: {"arguments": {}, "memory": [{"address": "@g+200", "bytes": "00", "after_calls": 0}], "address": "0x02000988"}
; qemu: not observable
; llc: llc-22 -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -O2 -hexagon-small-data-threshold=0 %s
; cause: lowering, selection or another pass that always runs; it selects L2_loadrub_io; at -O0 -O1 -O2 -O3
; expect: LLVM 16: refuted: wrong code in the lowering of a thread_local(localexec) global
; expect: LLVM 19: refuted: wrong code in the lowering of a thread_local(localexec) global
; expect: LLVM 22: refuted: wrong code in the lowering of a thread_local(localexec) global
; expect: native 0: passes
; RUN: backstop replay %s

; The same bug as tls_offset_store.
target triple = "hexagon-unknown-linux-musl"

@g = thread_local(localexec) global [64 x i32] zeroinitializer, align 8

declare nonnull ptr @llvm.threadlocal.address.p0(ptr nonnull)

define i1 @f() {
  %v1 = call ptr @llvm.threadlocal.address.p0(ptr @g)
  %v2 = getelementptr i32, ptr %v1, i32 50
  %v3 = load i1, ptr %v2, align 1
  ret i1 %v3
}
