declare i32 @llvm.fshl.i32(i32, i32, i32)

define void @f(ptr %out, i32 %a, i32 %b, i16 %n) {
  %wide = zext i16 %n to i32
  %r = call i32 @llvm.fshl.i32(i32 %a, i32 %b, i32 %wide)
  %half = lshr i32 %r, 1
  store i32 %half, ptr %out
  ret void
}
