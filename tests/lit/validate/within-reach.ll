; Right code that plain bit-blasting does not prove.
; RUN: backstop validate %s --timeout 60 | FileCheck %s
; CHECK: 4 functions: 4 proved

define i32 @signed_by_unsigned(i16 zeroext %a, i32 %b) {
  %x = zext i16 %a to i64
  %y = sext i32 %b to i64
  %product = mul i64 %x, %y
  %scaled = ashr i64 %product, 20
  %r = trunc i64 %scaled to i32
  ret i32 %r
}

define i64 @wide_shift_amount(i64 %a, i64 %b, i64 %c, i64 %n) {
  %shifted = ashr i64 3, %n
  %difference = sub i64 %a, %b
  %rest = sub i64 %c, %difference
  %sum = add i64 %shifted, %rest
  %amount = and i64 %difference, 63
  %r = lshr i64 %sum, %amount
  ret i64 %r
}

; What is loaded is poison unless the byte's other bits are clear.
define void @padding_of_poison(ptr %p) {
  %bit = load i1, ptr %p
  store i1 %bit, ptr %p
  ret void
}

define i32 @saturating_chain(i32 %a, i32 %b, i32 %c, i32 %d) {
  %first = call i32 @llvm.usub.sat.i32(i32 %a, i32 %b)
  %second = call i32 @llvm.usub.sat.i32(i32 %first, i32 %c)
  %sum = add i32 %second, %d
  %r = mul i32 %sum, %first
  ret i32 %r
}
