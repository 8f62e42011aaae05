; backstop-format: 1
; flags: -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -O2
; expect: native 0: passes
; expect: LLVM 16: passes
; expect: LLVM 19: passes
; expect: LLVM 22: passes
; RUN: backstop replay %s

; Float intrinsics that become calls, on two lanes.
define void @transcendental(ptr %out, <2 x float> %v) {
  %sin = call <2 x float> @llvm.sin.v2f32(<2 x float> %v)
  store volatile <2 x float> %sin, ptr %out
  %cos = call <2 x float> @llvm.cos.v2f32(<2 x float> %v)
  store volatile <2 x float> %cos, ptr %out
  %exp = call <2 x float> @llvm.exp.v2f32(<2 x float> %v)
  store volatile <2 x float> %exp, ptr %out
  %exp2 = call <2 x float> @llvm.exp2.v2f32(<2 x float> %v)
  store volatile <2 x float> %exp2, ptr %out
  %log = call <2 x float> @llvm.log.v2f32(<2 x float> %v)
  store volatile <2 x float> %log, ptr %out
  %log2 = call <2 x float> @llvm.log2.v2f32(<2 x float> %v)
  store volatile <2 x float> %log2, ptr %out
  %log10 = call <2 x float> @llvm.log10.v2f32(<2 x float> %v)
  store volatile <2 x float> %log10, ptr %out
  ret void
}

define void @rounding(ptr %out, <2 x float> %v) {
  %floor = call <2 x float> @llvm.floor.v2f32(<2 x float> %v)
  store volatile <2 x float> %floor, ptr %out
  %ceil = call <2 x float> @llvm.ceil.v2f32(<2 x float> %v)
  store volatile <2 x float> %ceil, ptr %out
  %trunc = call <2 x float> @llvm.trunc.v2f32(<2 x float> %v)
  store volatile <2 x float> %trunc, ptr %out
  %round = call <2 x float> @llvm.round.v2f32(<2 x float> %v)
  store volatile <2 x float> %round, ptr %out
  %rint = call <2 x float> @llvm.rint.v2f32(<2 x float> %v)
  store volatile <2 x float> %rint, ptr %out
  %nearbyint = call <2 x float> @llvm.nearbyint.v2f32(<2 x float> %v)
  store volatile <2 x float> %nearbyint, ptr %out
  %roundeven = call <2 x float> @llvm.roundeven.v2f32(<2 x float> %v)
  store volatile <2 x float> %roundeven, ptr %out
  ret void
}

define void @binary(ptr %out, <2 x float> %v, <2 x float> %w) {
  %pow = call <2 x float> @llvm.pow.v2f32(<2 x float> %v, <2 x float> %w)
  store volatile <2 x float> %pow, ptr %out
  %copysign = call <2 x float> @llvm.copysign.v2f32(<2 x float> %v, <2 x float> %w)
  store volatile <2 x float> %copysign, ptr %out
  ret void
}
