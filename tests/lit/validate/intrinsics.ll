; The less usual intrinsics. LLVM expands each in its own way, so agreement tests their meaning.
; RUN: backstop validate %s --timeout 60 | FileCheck %s
; CHECK: 22 functions: 22 proved

define i16 @use.smul.fix(i16 %a, i16 %b) {
  %r = call i16 @llvm.smul.fix(i16 %a, i16 %b, i32 7)
  ret i16 %r
}

define i16 @use.umul.fix(i16 %a, i16 %b) {
  %r = call i16 @llvm.umul.fix(i16 %a, i16 %b, i32 7)
  ret i16 %r
}

define i16 @use.smul.fix.sat(i16 %a, i16 %b) {
  %r = call i16 @llvm.smul.fix.sat(i16 %a, i16 %b, i32 7)
  ret i16 %r
}

define i16 @use.umul.fix.sat(i16 %a, i16 %b) {
  %r = call i16 @llvm.umul.fix.sat(i16 %a, i16 %b, i32 7)
  ret i16 %r
}

define i4 @use.sdiv.fix(i4 %a, i4 %b) {
  %r = call i4 @llvm.sdiv.fix(i4 %a, i4 %b, i32 2)
  ret i4 %r
}

define i4 @use.udiv.fix(i4 %a, i4 %b) {
  %r = call i4 @llvm.udiv.fix(i4 %a, i4 %b, i32 2)
  ret i4 %r
}

define i4 @use.sdiv.fix.sat(i4 %a, i4 %b) {
  %r = call i4 @llvm.sdiv.fix.sat(i4 %a, i4 %b, i32 2)
  ret i4 %r
}

define i4 @use.udiv.fix.sat(i4 %a, i4 %b) {
  %r = call i4 @llvm.udiv.fix.sat(i4 %a, i4 %b, i32 2)
  ret i4 %r
}

define i8 @use.clmul(i8 %a, i8 %b) {
  %r = call i8 @llvm.clmul(i8 %a, i8 %b)
  ret i8 %r
}

define float @use.canonicalize(float %a) {
  %r = call float @llvm.canonicalize(float %a)
  ret float %r
}

define float @use.atan2(float %a, float %b) {
  %r = call float @llvm.atan2(float %a, float %b)
  ret float %r
}

define double @use.sinh(double %a) {
  %r = call double @llvm.sinh(double %a)
  ret double %r
}

define i32 @use.lround(double %a) {
  %r = call i32 @llvm.lround(double %a)
  ret i32 %r
}

define i64 @use.llrint(float %a) {
  %r = call i64 @llvm.llrint(float %a)
  ret i64 %r
}

define float @use.vector.reduce.fmax(<2 x float> %a) {
  %r = call float @llvm.vector.reduce.fmax(<2 x float> %a)
  ret float %r
}

define <4 x i16> @use.vector.reverse(<4 x i16> %a) {
  %r = call <4 x i16> @llvm.vector.reverse(<4 x i16> %a)
  ret <4 x i16> %r
}

define <4 x i16> @use.vector.interleave2(<2 x i16> %a, <2 x i16> %b) {
  %r = call <4 x i16> @llvm.vector.interleave2(<2 x i16> %a, <2 x i16> %b)
  ret <4 x i16> %r
}

define {<2 x i16>, <2 x i16>} @use.vector.deinterleave2(<4 x i16> %a) {
  %r = call {<2 x i16>, <2 x i16>} @llvm.vector.deinterleave2(<4 x i16> %a)
  ret {<2 x i16>, <2 x i16>} %r
}

define <2 x i16> @use.vector.extract(<4 x i16> %a) {
  %r = call <2 x i16> @llvm.vector.extract(<4 x i16> %a, i64 2)
  ret <2 x i16> %r
}

define <4 x i16> @use.vector.insert(<4 x i16> %a, <2 x i16> %b) {
  %r = call <4 x i16> @llvm.vector.insert(<4 x i16> %a, <2 x i16> %b, i64 0)
  ret <4 x i16> %r
}

define i1 @use.is.constant(i32 %a) {
  %r = call i1 @llvm.is.constant(i32 %a)
  ret i1 %r
}

define i32 @empty_assembly(i32 %a) {
  call void asm sideeffect "", "~{memory}"()
  %r = call i32 asm "", "=r,0"(i32 %a)
  ret i32 %r
}
