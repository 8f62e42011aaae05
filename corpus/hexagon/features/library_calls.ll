; backstop-format: 1
; flags: -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -O2
; expect: LLVM 16: passes
; expect: LLVM 19: passes
; expect: LLVM 22: passes
; expect: native 0: passes
; RUN: backstop replay %s

; Operations that become calls, and copies that are short enough not to.
declare float @llvm.sin.f32(float)
declare void @llvm.memcpy.p0.p0.i32(ptr, ptr, i32, i1)
declare void @llvm.memset.p0.i32(ptr, i8, i32, i1)

define i32 @divide(i32 %a, i32 %b) {
  %r = sdiv i32 %a, %b
  ret i32 %r
}

define i64 @remainder(i64 %a, i64 %b) {
  %r = urem i64 %a, %b
  ret i64 %r
}

define float @sine(float %a) {
  %r = call float @llvm.sin.f32(float %a)
  ret float %r
}

define void @copy(ptr %to, ptr %from) {
  call void @llvm.memcpy.p0.p0.i32(ptr align 4 %to, ptr align 4 %from, i32 10, i1 false)
  ret void
}

define void @fill(ptr %to, i8 %a) {
  call void @llvm.memset.p0.i32(ptr align 4 %to, i8 %a, i32 7, i1 false)
  ret void
}
