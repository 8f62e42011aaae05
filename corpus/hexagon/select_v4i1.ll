; backstop-format: 1
; flags: -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -O2
; expect: LLVM 16: crashed: signal 11 in llvm::EVT::isExtendedVector, Hexagon DAG->DAG Pattern Instruction Selection
; expect: LLVM 19: crashed: signal 11 in llvm::EVT::isExtendedVector, Hexagon DAG->DAG Pattern Instruction Selection
; expect: LLVM 22: crashed: signal 11 in llvm::EVT::isExtendedVector, Hexagon DAG->DAG Pattern Instruction Selection
; expect: native 0: passes
; RUN: backstop replay %s

; A select of two masks on a scalar condition crashes instruction selection.
define <4 x i16> @f(i1 %c, <4 x i16> %x, <4 x i16> %y) {
  %m = icmp eq <4 x i16> %x, %y
  %n = icmp sgt <4 x i16> %x, %y
  %p = select i1 %c, <4 x i1> %m, <4 x i1> %n
  %r = sext <4 x i1> %p to <4 x i16>
  ret <4 x i16> %r
}
