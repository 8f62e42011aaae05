; A function's own CPU is not the default of the functions after it.
; RUN: backstop validate %s --backend native --mcpu hexagonv60 | FileCheck %s
; CHECK: 2 functions: 2 proved

target triple = "hexagon"

define double @newer(double %a, double %b) "target-cpu"="hexagonv67" {
  %r = fadd double %a, %b
  ret double %r
}

define double @plain(double %a, double %b) {
  %r = fadd double %a, %b
  ret double %r
}
