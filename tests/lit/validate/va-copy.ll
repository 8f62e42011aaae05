; LLVM copies a list word by word. That is right, since two lists never overlap in part.
; RUN: backstop validate %s | FileCheck %s
; CHECK: copy: proved
target triple = "hexagon-unknown-linux-musl"

define void @copy(ptr %to, ptr %from, ...) {
  call void @llvm.va_copy.p0(ptr %to, ptr %from)
  ret void
}
