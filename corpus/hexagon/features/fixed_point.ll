; backstop-format: 1
; flags: -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -O2
; expect: native 0: passes
; expect: LLVM 16: passes
; expect: LLVM 19: passes
; expect: LLVM 22: passes
; RUN: backstop replay %s

; Every fixed-point operation.
define i8 @smul(i8 %a, i8 %b) {
  %r = call i8 @llvm.smul.fix.i8(i8 %a, i8 %b, i32 3)
  ret i8 %r
}

define i8 @smul_sat(i8 %a, i8 %b) {
  %r = call i8 @llvm.smul.fix.sat.i8(i8 %a, i8 %b, i32 3)
  ret i8 %r
}

define i8 @umul(i8 %a, i8 %b) {
  %r = call i8 @llvm.umul.fix.i8(i8 %a, i8 %b, i32 3)
  ret i8 %r
}

define i8 @umul_sat(i8 %a, i8 %b) {
  %r = call i8 @llvm.umul.fix.sat.i8(i8 %a, i8 %b, i32 3)
  ret i8 %r
}

define i8 @sdiv(i8 %a, i8 %b) {
  %r = call i8 @llvm.sdiv.fix.i8(i8 %a, i8 %b, i32 3)
  ret i8 %r
}

define i8 @sdiv_sat(i8 %a, i8 %b) {
  %r = call i8 @llvm.sdiv.fix.sat.i8(i8 %a, i8 %b, i32 3)
  ret i8 %r
}

define i8 @udiv(i8 %a, i8 %b) {
  %r = call i8 @llvm.udiv.fix.i8(i8 %a, i8 %b, i32 3)
  ret i8 %r
}

define i8 @udiv_sat(i8 %a, i8 %b) {
  %r = call i8 @llvm.udiv.fix.sat.i8(i8 %a, i8 %b, i32 3)
  ret i8 %r
}
