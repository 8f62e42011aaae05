; A function's own CPU is not the default of the functions after it.
; RUN: backstop validate %s --backend native --mcpu hexagonv60 | FileCheck %s
; CHECK: 5 functions: 5 proved

target triple = "hexagon"

define double @newer(double %a, double %b) "target-cpu"="hexagonv67" {
  %r = fadd double %a, %b
  ret double %r
}

define double @plain(double %a, double %b) {
  %r = fadd double %a, %b
  ret double %r
}

; Nor is its HVX, or the length of its vectors.
define <32 x i32> @long(<32 x i32> %a) "target-features"="+hvxv60,+hvx-length128b" {
  %r = add <32 x i32> %a, %a
  ret <32 x i32> %r
}

define <32 x i32> @short(<32 x i32> %a) "target-features"="+hvxv60,+hvx-length64b" {
  %r = add <32 x i32> %a, %a
  ret <32 x i32> %r
}

define <32 x i32> @none(<32 x i32> %a) {
  %r = add <32 x i32> %a, %a
  ret <32 x i32> %r
}
