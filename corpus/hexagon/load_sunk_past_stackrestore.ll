; backstop-format: 2
; flags: -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -O2
; expect: LLVM 16: refuted: wrong code after the pass 'Machine code sinking'
; expect: LLVM 19: refuted: wrong code after the pass 'Machine code sinking'
; expect: LLVM 22: refuted: wrong code from the pass 'machine-sink': load
; expect: native 0: passes
; RUN: backstop replay %s
; counterexample: {"arguments": {"again": "0x0", "count": "0x00000002"}, "registers": {"r0": "0x6ed8e9aa"}, "calls": [{"callee": "@fill", "result": ""}], "address": "entry sp-48"}

; Machine sinking takes the load out of the loop, to where its alloca has been freed.
target triple = "hexagon-unknown-linux-musl"

define i32 @f(i1 %again, i32 %count) {
entry:
  br label %loop

loop:
  %saved = call ptr @llvm.stacksave.p0()
  %array = alloca i32, i32 %count, align 4
  call void @fill(ptr %array)
  %first = load i32, ptr %array, align 4
  call void @llvm.stackrestore.p0(ptr %saved)
  br i1 %again, label %loop, label %done

done:
  ret i32 %first
}

declare void @fill(ptr)
declare ptr @llvm.stacksave.p0()
declare void @llvm.stackrestore.p0(ptr)
