; backstop-format: 2
; flags: -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -O1
; expect: LLVM 16: refuted: wrong volatile access for alloca i32, br, getelementptr ptr, load i32, store i32
; expect: LLVM 19: refuted: wrong volatile access for alloca i32, br, getelementptr ptr, load i32, store i32
; expect: LLVM 22: refuted: forbidden access in the lowering of the stack frame: load
; expect: native 0: passes
; RUN: backstop replay %s
; counterexample: {"arguments": {"a": "0x00000000", "i": "0x00000002", "c": "0x1"}, "expected": "0x00000000", "actual": "0x00000012"}

; Shrink-wrapping frees the frame in the entry block, since no later one names a slot.
target triple = "hexagon-unknown-linux-musl"

define i32 @f(i32 %a, i32 %i, i1 zeroext %c) nounwind {
entry:
  %slots = alloca [4 x i32], align 4
  %p = getelementptr inbounds i32, ptr %slots, i32 %i
  store volatile i32 %a, ptr %p, align 4
  br i1 %c, label %read, label %none

read:
  %v = load volatile i32, ptr %p, align 4
  %q = mul i32 %v, %i
  %r = mul i32 %q, %v
  ret i32 %r

none:
  ret i32 0
}
