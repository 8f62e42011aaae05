; backstop-format: 1
; flags: -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -O2
; expect: native 0: passes
; expect: LLVM 16: passes
; expect: LLVM 19: passes
; expect: LLVM 22: passes
; RUN: backstop replay %s

; Every reduction of a vector.
define void @integers(ptr %out, <2 x i16> %v) {
  %add = call i16 @llvm.vector.reduce.add.v2i16(<2 x i16> %v)
  store volatile i16 %add, ptr %out
  %mul = call i16 @llvm.vector.reduce.mul.v2i16(<2 x i16> %v)
  store volatile i16 %mul, ptr %out
  %and = call i16 @llvm.vector.reduce.and.v2i16(<2 x i16> %v)
  store volatile i16 %and, ptr %out
  %or = call i16 @llvm.vector.reduce.or.v2i16(<2 x i16> %v)
  store volatile i16 %or, ptr %out
  %xor = call i16 @llvm.vector.reduce.xor.v2i16(<2 x i16> %v)
  store volatile i16 %xor, ptr %out
  %smin = call i16 @llvm.vector.reduce.smin.v2i16(<2 x i16> %v)
  store volatile i16 %smin, ptr %out
  %smax = call i16 @llvm.vector.reduce.smax.v2i16(<2 x i16> %v)
  store volatile i16 %smax, ptr %out
  %umin = call i16 @llvm.vector.reduce.umin.v2i16(<2 x i16> %v)
  store volatile i16 %umin, ptr %out
  %umax = call i16 @llvm.vector.reduce.umax.v2i16(<2 x i16> %v)
  store volatile i16 %umax, ptr %out
  ret void
}

define void @floats(ptr %out, <2 x float> %v, float %start) {
  %fadd = call float @llvm.vector.reduce.fadd.v2f32(float %start, <2 x float> %v)
  store volatile float %fadd, ptr %out
  %fmul = call float @llvm.vector.reduce.fmul.v2f32(float %start, <2 x float> %v)
  store volatile float %fmul, ptr %out
  ret void
}

define void @extremes(ptr %out, <2 x float> %v) {
  %fmin = call float @llvm.vector.reduce.fmin.v2f32(<2 x float> %v)
  store volatile float %fmin, ptr %out
  %fmax = call float @llvm.vector.reduce.fmax.v2f32(<2 x float> %v)
  store volatile float %fmax, ptr %out
  ret void
}
