; backstop-format: 1
; flags: -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -O2
; expect: LLVM 16: passes
; expect: LLVM 19: passes
; expect: LLVM 22: passes
; expect: native 0: passes
; RUN: backstop replay %s

; Register pairs, the stack, byval, sret, extension attributes, and an indirect tail call.
declare signext i8 @many(i32, i64, i16 zeroext, i32, i64, i8 signext)
declare void @by_value(ptr sret([4 x i32]), ptr byval([4 x i32]) align 4)

define i32 @spills(i32 %a, i64 %b, i16 %c, i8 %d) {
  %r = call signext i8 @many(i32 %a, i64 %b, i16 zeroext %c, i32 7, i64 %b, i8 signext %d)
  %x = sext i8 %r to i32
  ret i32 %x
}

define void @aggregates(ptr sret([4 x i32]) %out, ptr align 4 %in) {
  call void @by_value(ptr sret([4 x i32]) %out, ptr byval([4 x i32]) align 4 %in)
  ret void
}

define i32 @tail(ptr %callee, i32 %a) {
  %r = tail call i32 %callee(i32 %a)
  ret i32 %r
}
