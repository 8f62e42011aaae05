; Bytes that the linker could not fill in are not wrong data.
; RUN: %exits 3 backstop validate %s | FileCheck %s
; CHECK: f: unsupported: no model for a relocation that does not fit: R_HEX_16 of `e`
target triple = "hexagon"
@e = external global i32
@t = global i16 ptrtoint (ptr @e to i16)
define i16 @f() {
  %v = load i16, ptr @t
  ret i16 %v
}
