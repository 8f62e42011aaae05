; With HVX, LLVM returns even a mask of eight lanes in memory.
; RUN: backstop validate %s --mattr=+hvxv67,+hvx-length128b | FileCheck %s
; RUN: backstop validate %s --mattr=+hvxv67 | FileCheck %s
; CHECK: 1 function: 1 proved

define <8 x i1> @f() {
  ret <8 x i1> zeroinitializer
}
