target triple = "hexagon-unknown-linux-musl"

define i32 @udiv_i32_7(i32 %x) {
  %r = udiv i32 %x, 7
  ret i32 %r
}

define i32 @srem_i32_10(i32 %x) {
  %r = srem i32 %x, 10
  ret i32 %r
}

define i32 @sdiv_i32_m3(i32 %x) {
  %r = sdiv i32 %x, -3
  ret i32 %r
}

define i64 @urem_i64_10(i64 %x) {
  %r = urem i64 %x, 10
  ret i64 %r
}

define i64 @sdiv_i64_641(i64 %x) {
  %r = sdiv i64 %x, 641
  ret i64 %r
}

define <4 x i16> @urem_4xi16_7(<4 x i16> %x) {
  %r = urem <4 x i16> %x, splat (i16 7)
  ret <4 x i16> %r
}

define i1 @sremeq_i32(i32 %x) {
  %r = srem i32 %x, 6
  %c = icmp eq i32 %r, 0
  ret i1 %c
}

define i1 @uremeq_i64(i64 %x) {
  %r = urem i64 %x, 6
  %c = icmp eq i64 %r, 0
  ret i1 %c
}

define i64 @umulh_i64(i64 %x, i64 %y) {
  %a = zext i64 %x to i128
  %b = zext i64 %y to i128
  %m = mul i128 %a, %b
  %h = lshr i128 %m, 64
  %r = trunc i128 %h to i64
  ret i64 %r
}

define i32 @smulh_i32(i32 %x, i32 %y) {
  %a = sext i32 %x to i64
  %b = sext i32 %y to i64
  %m = mul i64 %a, %b
  %h = lshr i64 %m, 32
  %r = trunc i64 %h to i32
  ret i32 %r
}

define i1 @umulo_i64(i64 %x, i64 %y) {
  %m = call {i64,i1} @llvm.umul.with.overflow(i64 %x, i64 %y)
  %r = extractvalue {i64,i1} %m, 1
  ret i1 %r
}

define i1 @smulo_i32(i32 %x, i32 %y) {
  %m = call {i32,i1} @llvm.smul.with.overflow(i32 %x, i32 %y)
  %r = extractvalue {i32,i1} %m, 1
  ret i1 %r
}

define i128 @mul128(i128 %x, i128 %y) {
  %r = mul i128 %x, %y
  ret i128 %r
}

define i64 @hash(i64 %x, i64 %y) {
  %a = mul i64 %x, -4417276706812531889
  %b = add i64 %a, %y
  %c = call i64 @llvm.fshl.i64(i64 %b, i64 %b, i64 31)
  %r = mul i64 %c, -7046029288634856825
  %s = lshr i64 %r, 33
  %t = xor i64 %s, %r
  %u = mul i64 %t, 1609587929392839161
  ret i64 %u
}
