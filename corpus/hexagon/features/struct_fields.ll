; backstop-format: 1
; flags: -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -O2
; expect: native 0: passes
; expect: LLVM 16: passes
; expect: LLVM 19: passes
; expect: LLVM 22: passes
; RUN: backstop replay %s

; Fields of nested and packed structs, by instructions and by constant expressions.
%inner = type { i8, i64, [3 x i16] }
%outer = type { i16, [2 x %inner], <{ i8, i32 }> }

@whole = external global [4 x %outer]

define i16 @indexed(ptr %p, i32 %i, i32 %j, i32 %k) {
  %q = getelementptr %outer, ptr %p, i32 %i, i32 1, i32 %j, i32 2, i32 %k
  %r = load i16, ptr %q
  ret i16 %r
}

define void @packed(ptr %p, i32 %a) {
  %q = getelementptr %outer, ptr %p, i32 -1, i32 2, i32 1
  store i32 %a, ptr %q, align 1
  ret void
}

define i64 @constant() {
  %r = load i64, ptr getelementptr ([4 x %outer], ptr @whole, i32 0, i32 2, i32 1, i32 1, i32 1)
  ret i64 %r
}
