; backstop-format: 1
; flags: -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -O2
; expect: native 0: passes
; expect: LLVM 16: passes
; expect: LLVM 19: passes
; expect: LLVM 22: passes
; RUN: backstop replay %s

; Constant data with padding, addresses and differences of addresses.
%pair = type { i8, i32 }

@pairs = constant [3 x %pair] [%pair { i8 1, i32 2 }, %pair { i8 3, i32 -4 }, %pair { i8 5, i32 6 }]
@links = constant { i16, [3 x ptr] } { i16 7, [3 x ptr] [ptr @pairs, ptr null, ptr getelementptr ([3 x %pair], ptr @pairs, i32 0, i32 2, i32 1)] }
@lanes = constant { <4 x i16>, double, <2 x float> } { <4 x i16> <i16 1, i16 -2, i16 3, i16 4>, double 1.5, <2 x float> <float 2.0, float -0.5> }
@near = constant [2 x i32] [i32 sub (i32 ptrtoint (ptr @pairs to i32), i32 ptrtoint (ptr @near to i32)), i32 add (i32 ptrtoint (ptr @lanes to i32), i32 8)]
@shared = common global i32 0
@own = global i32 9, section ".data.own"
@second = alias i32, getelementptr (i8, ptr @pairs, i32 12)

define i8 @byte(i32 %i, i1 %which) {
  %at = and i32 %i, 23
  %table = select i1 %which, ptr @pairs, ptr @lanes
  %p = getelementptr i8, ptr %table, i32 %at
  %r = load i8, ptr %p
  ret i8 %r
}

define ptr @link(i32 %i) {
  %p = getelementptr { i16, [3 x ptr] }, ptr @links, i32 0, i32 1, i32 %i
  %r = load ptr, ptr %p
  ret ptr %r
}

define i32 @distance(i32 %i) {
  %p = getelementptr i32, ptr @near, i32 %i
  %r = load i32, ptr %p
  ret i32 %r
}

define void @variables() {
  %a = load i32, ptr @second
  %b = load i32, ptr @own
  %sum = add i32 %a, %b
  store i32 %sum, ptr @shared
  ret void
}
