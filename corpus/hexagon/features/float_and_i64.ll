; backstop-format: 1
; flags: -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -O2
; expect: LLVM 16: passes
; expect: LLVM 19: passes
; expect: LLVM 22: passes
; expect: native 0: passes
; RUN: backstop replay %s

; Conversions between float and i64.
define i64 @to_signed(float %a) {
  %r = fptosi float %a to i64
  ret i64 %r
}

define i64 @to_unsigned(float %a) {
  %r = fptoui float %a to i64
  ret i64 %r
}

define float @from_signed(i64 %a) {
  %r = sitofp i64 %a to float
  ret float %r
}

define float @from_unsigned(i64 %a) {
  %r = uitofp i64 %a to float
  ret float %r
}
