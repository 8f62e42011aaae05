; Something for each rule to select: native_rules_test checks that all of them fire here.
; RUN: backstop validate %s --backend native --jobs 1 --timeout 60 > %t
; RUN: count=$(grep -c '^define' %s) && grep "^$count functions: $count proved" %t

@g = global [8 x i64] zeroinitializer
; A packet that returns.
@code = private constant i32 1386201088
declare void @callee(ptr)

define i32 @add_i32(i32 %a, i32 %b) {
  %r = add i32 %a, %b
  ret i32 %r
}
define i32 @sub_i32(i32 %a, i32 %b) {
  %r = sub i32 %a, %b
  ret i32 %r
}
define i32 @and_i32(i32 %a, i32 %b) {
  %r = and i32 %a, %b
  ret i32 %r
}
define i32 @or_i32(i32 %a, i32 %b) {
  %r = or i32 %a, %b
  ret i32 %r
}
define i32 @xor_i32(i32 %a, i32 %b) {
  %r = xor i32 %a, %b
  ret i32 %r
}
define i32 @mul_i32(i32 %a, i32 %b) {
  %r = mul i32 %a, %b
  ret i32 %r
}
define i32 @shl_i32(i32 %a, i32 %b) {
  %r = shl i32 %a, %b
  ret i32 %r
}
define i32 @lshr_i32(i32 %a, i32 %b) {
  %r = lshr i32 %a, %b
  ret i32 %r
}
define i32 @ashr_i32(i32 %a, i32 %b) {
  %r = ashr i32 %a, %b
  ret i32 %r
}
define i32 @shl_i32_imm(i32 %a) {
  %r = shl i32 %a, 5
  ret i32 %r
}
define i32 @lshr_i32_imm(i32 %a) {
  %r = lshr i32 %a, 5
  ret i32 %r
}
define i32 @ashr_i32_imm(i32 %a) {
  %r = ashr i32 %a, 5
  ret i32 %r
}
define i32 @smin_i32(i32 %a, i32 %b) {
  %r = call i32 @llvm.smin.i32(i32 %a, i32 %b)
  ret i32 %r
}
define i32 @smax_i32(i32 %a, i32 %b) {
  %r = call i32 @llvm.smax.i32(i32 %a, i32 %b)
  ret i32 %r
}
define i32 @umin_i32(i32 %a, i32 %b) {
  %r = call i32 @llvm.umin.i32(i32 %a, i32 %b)
  ret i32 %r
}
define i32 @umax_i32(i32 %a, i32 %b) {
  %r = call i32 @llvm.umax.i32(i32 %a, i32 %b)
  ret i32 %r
}
define i32 @ctpop_i32(i32 %a) {
  %r = call i32 @llvm.ctpop.i32(i32 %a)
  ret i32 %r
}
define i32 @bitreverse_i32(i32 %a) {
  %r = call i32 @llvm.bitreverse.i32(i32 %a)
  ret i32 %r
}
define i32 @bswap_i32(i32 %a) {
  %r = call i32 @llvm.bswap.i32(i32 %a)
  ret i32 %r
}
define i32 @abs_i32(i32 %a) {
  %r = call i32 @llvm.abs.i32(i32 %a, i1 false)
  ret i32 %r
}
define i32 @ctlz_i32(i32 %a) {
  %r = call i32 @llvm.ctlz.i32(i32 %a, i1 false)
  ret i32 %r
}
define i32 @cttz_i32(i32 %a) {
  %r = call i32 @llvm.cttz.i32(i32 %a, i1 false)
  ret i32 %r
}
define i32 @rotate_i32(i32 %a) {
  %r = call i32 @llvm.fshl.i32(i32 %a, i32 %a, i32 7)
  ret i32 %r
}
define i32 @not_i32(i32 %a) {
  %r = xor i32 %a, -1
  ret i32 %r
}
define i32 @neg_i32(i32 %a) {
  %r = sub i32 0, %a
  ret i32 %r
}
define i32 @and_not_i32(i32 %a, i32 %b) {
  %x = xor i32 %b, -1
  %r = and i32 %a, %x
  ret i32 %r
}
define i32 @or_not_i32(i32 %a, i32 %b) {
  %x = xor i32 %b, -1
  %r = or i32 %a, %x
  ret i32 %r
}
define i32 @add_shl_i32(i32 %a, i32 %b) {
  %x = shl i32 %b, 9
  %r = add i32 %a, %x
  ret i32 %r
}
define i32 @or_shl_i32(i32 %a, i32 %b) {
  %x = shl i32 %b, 9
  %r = or i32 %a, %x
  ret i32 %r
}
define i32 @xor_shl_i32(i32 %a, i32 %b) {
  %x = shl i32 %b, 9
  %r = xor i32 %a, %x
  ret i32 %r
}
define i32 @add_lshr_i32(i32 %a, i32 %b) {
  %x = lshr i32 %b, 9
  %r = add i32 %a, %x
  ret i32 %r
}
define i32 @or_lshr_i32(i32 %a, i32 %b) {
  %x = lshr i32 %b, 9
  %r = or i32 %a, %x
  ret i32 %r
}
define i32 @xor_lshr_i32(i32 %a, i32 %b) {
  %x = lshr i32 %b, 9
  %r = xor i32 %a, %x
  ret i32 %r
}
define i32 @select_i32(i1 %c, i32 %a, i32 %b) {
  %r = select i1 %c, i32 %a, i32 %b
  ret i32 %r
}
define i32 @zext_truth_i32(i64 %a, i64 %b) {
  %x = icmp sgt i64 %a, %b
  %r = zext i1 %x to i32
  ret i32 %r
}
define i32 @sext_truth_i32(i64 %a, i64 %b) {
  %x = icmp sgt i64 %a, %b
  %r = sext i1 %x to i32
  ret i32 %r
}
define i32 @low_bit_i32(i32 %a, i32 %b) {
  %x = trunc i32 %a to i1
  %r = select i1 %x, i32 %b, i32 7
  ret i32 %r
}
define i64 @add_i64(i64 %a, i64 %b) {
  %r = add i64 %a, %b
  ret i64 %r
}
define i64 @sub_i64(i64 %a, i64 %b) {
  %r = sub i64 %a, %b
  ret i64 %r
}
define i64 @and_i64(i64 %a, i64 %b) {
  %r = and i64 %a, %b
  ret i64 %r
}
define i64 @or_i64(i64 %a, i64 %b) {
  %r = or i64 %a, %b
  ret i64 %r
}
define i64 @xor_i64(i64 %a, i64 %b) {
  %r = xor i64 %a, %b
  ret i64 %r
}
define i64 @mul_i64(i64 %a, i64 %b) {
  %r = mul i64 %a, %b
  ret i64 %r
}
define i64 @shl_i64(i64 %a, i64 %b) {
  %r = shl i64 %a, %b
  ret i64 %r
}
define i64 @lshr_i64(i64 %a, i64 %b) {
  %r = lshr i64 %a, %b
  ret i64 %r
}
define i64 @ashr_i64(i64 %a, i64 %b) {
  %r = ashr i64 %a, %b
  ret i64 %r
}
define i64 @shl_i64_imm(i64 %a) {
  %r = shl i64 %a, 5
  ret i64 %r
}
define i64 @lshr_i64_imm(i64 %a) {
  %r = lshr i64 %a, 5
  ret i64 %r
}
define i64 @ashr_i64_imm(i64 %a) {
  %r = ashr i64 %a, 5
  ret i64 %r
}
define i64 @smin_i64(i64 %a, i64 %b) {
  %r = call i64 @llvm.smin.i64(i64 %a, i64 %b)
  ret i64 %r
}
define i64 @smax_i64(i64 %a, i64 %b) {
  %r = call i64 @llvm.smax.i64(i64 %a, i64 %b)
  ret i64 %r
}
define i64 @umin_i64(i64 %a, i64 %b) {
  %r = call i64 @llvm.umin.i64(i64 %a, i64 %b)
  ret i64 %r
}
define i64 @umax_i64(i64 %a, i64 %b) {
  %r = call i64 @llvm.umax.i64(i64 %a, i64 %b)
  ret i64 %r
}
define i64 @ctpop_i64(i64 %a) {
  %r = call i64 @llvm.ctpop.i64(i64 %a)
  ret i64 %r
}
define i64 @bitreverse_i64(i64 %a) {
  %r = call i64 @llvm.bitreverse.i64(i64 %a)
  ret i64 %r
}
define i64 @bswap_i64(i64 %a) {
  %r = call i64 @llvm.bswap.i64(i64 %a)
  ret i64 %r
}
define i64 @abs_i64(i64 %a) {
  %r = call i64 @llvm.abs.i64(i64 %a, i1 false)
  ret i64 %r
}
define i64 @ctlz_i64(i64 %a) {
  %r = call i64 @llvm.ctlz.i64(i64 %a, i1 false)
  ret i64 %r
}
define i64 @cttz_i64(i64 %a) {
  %r = call i64 @llvm.cttz.i64(i64 %a, i1 false)
  ret i64 %r
}
define i64 @rotate_i64(i64 %a) {
  %r = call i64 @llvm.fshl.i64(i64 %a, i64 %a, i64 7)
  ret i64 %r
}
define i64 @not_i64(i64 %a) {
  %r = xor i64 %a, -1
  ret i64 %r
}
define i64 @neg_i64(i64 %a) {
  %r = sub i64 0, %a
  ret i64 %r
}
define i64 @and_not_i64(i64 %a, i64 %b) {
  %x = xor i64 %b, -1
  %r = and i64 %a, %x
  ret i64 %r
}
define i64 @or_not_i64(i64 %a, i64 %b) {
  %x = xor i64 %b, -1
  %r = or i64 %a, %x
  ret i64 %r
}
define i64 @add_shl_i64(i64 %a, i64 %b) {
  %x = shl i64 %b, 9
  %r = add i64 %a, %x
  ret i64 %r
}
define i64 @or_shl_i64(i64 %a, i64 %b) {
  %x = shl i64 %b, 9
  %r = or i64 %a, %x
  ret i64 %r
}
define i64 @xor_shl_i64(i64 %a, i64 %b) {
  %x = shl i64 %b, 9
  %r = xor i64 %a, %x
  ret i64 %r
}
define i64 @add_lshr_i64(i64 %a, i64 %b) {
  %x = lshr i64 %b, 9
  %r = add i64 %a, %x
  ret i64 %r
}
define i64 @or_lshr_i64(i64 %a, i64 %b) {
  %x = lshr i64 %b, 9
  %r = or i64 %a, %x
  ret i64 %r
}
define i64 @xor_lshr_i64(i64 %a, i64 %b) {
  %x = lshr i64 %b, 9
  %r = xor i64 %a, %x
  ret i64 %r
}
define i64 @select_i64(i1 %c, i64 %a, i64 %b) {
  %r = select i1 %c, i64 %a, i64 %b
  ret i64 %r
}
define i64 @zext_truth_i64(i64 %a, i64 %b) {
  %x = icmp sgt i64 %a, %b
  %r = zext i1 %x to i64
  ret i64 %r
}
define i64 @sext_truth_i64(i64 %a, i64 %b) {
  %x = icmp sgt i64 %a, %b
  %r = sext i1 %x to i64
  ret i64 %r
}
define i32 @low_bit_i64(i64 %a, i32 %b) {
  %x = trunc i64 %a to i1
  %r = select i1 %x, i32 %b, i32 7
  ret i32 %r
}
define i32 @add_70000(i32 %a) {
  %r = add i32 %a, 70000
  ret i32 %r
}
define i32 @and_12(i32 %a) {
  %r = and i32 %a, 12
  ret i32 %r
}
define i32 @or_12(i32 %a) {
  %r = or i32 %a, 12
  ret i32 %r
}
define i32 @mul_11(i32 %a) {
  %r = mul i32 %a, 11
  ret i32 %r
}
define i32 @and_65535(i32 %a) {
  %r = and i32 %a, 65535
  ret i32 %r
}
define i32 @sdiv_7(i32 %a) {
  %r = sdiv i32 %a, 7
  ret i32 %r
}
define i32 @udiv_7(i32 %a) {
  %r = udiv i32 %a, 7
  ret i32 %r
}
define i32 @add_three(i32 %a, i32 %b, i32 %c) {
  %x = add i32 %a, %b
  %r = add i32 %x, %c
  ret i32 %r
}
define i32 @xor_three(i32 %a, i32 %b, i32 %c) {
  %x = xor i32 %a, %b
  %r = xor i32 %x, %c
  ret i32 %r
}
define i32 @sadd_sat(i32 %a, i32 %b) {
  %r = call i32 @llvm.sadd.sat.i32(i32 %a, i32 %b)
  ret i32 %r
}
define i32 @ssub_sat(i32 %a, i32 %b) {
  %r = call i32 @llvm.ssub.sat.i32(i32 %a, i32 %b)
  ret i32 %r
}
define i32 @mul_add(i32 %a, i32 %b, i32 %c) {
  %x = mul i32 %a, %b
  %r = add i32 %x, %c
  ret i32 %r
}
define i32 @mul_imm_add(i32 %a, i32 %b) {
  %x = mul i32 %a, 11
  %r = add i32 %x, %b
  ret i32 %r
}
define i32 @add_scaled(i32 %a, i32 %b) {
  %x = shl i32 %a, 3
  %r = add i32 %x, %b
  ret i32 %r
}
define i32 @bit_field(i32 %a) {
  %x = lshr i32 %a, 3
  %r = and i32 %x, 31
  ret i32 %r
}
define i64 @mul_sext(i32 %a, i32 %b) {
  %x = sext i32 %a to i64
  %y = sext i32 %b to i64
  %r = mul i64 %x, %y
  ret i64 %r
}
define i64 @sext_word(i32 %a) {
  %r = sext i32 %a to i64
  ret i64 %r
}
define i64 @mul_zext(i32 %a, i32 %b) {
  %x = zext i32 %a to i64
  %y = zext i32 %b to i64
  %r = mul i64 %x, %y
  ret i64 %r
}
define i64 @zext_word(i32 %a) {
  %r = zext i32 %a to i64
  ret i64 %r
}
define i64 @mul_zext_imm(i32 %a) {
  %x = zext i32 %a to i64
  %r = mul i64 %x, 11
  ret i64 %r
}
define i32 @sext_i1(i1 %a) {
  %r = sext i1 %a to i32
  ret i32 %r
}
define i32 @sext_i8(i8 %a) {
  %r = sext i8 %a to i32
  ret i32 %r
}
define i32 @sext_i16(i16 %a) {
  %r = sext i16 %a to i32
  ret i32 %r
}
define i32 @high_word(i64 %a) {
  %x = lshr i64 %a, 32
  %r = trunc i64 %x to i32
  ret i32 %r
}
define i64 @pair(i64 %a, i32 %b) {
  %x = shl i64 %a, 32
  %y = zext i32 %b to i64
  %r = or i64 %x, %y
  ret i64 %r
}
define i64 @constant_small_low() {
  ret i64 1311768464867721217
}
define i64 @constant_small_high() {
  ret i64 4600387192
}
define i64 @constant_large() {
  ret i64 81985529216486895
}
define i1 @compare_eq(i32 %a, i32 %b) {
  %r = icmp eq i32 %a, %b
  ret i1 %r
}
define i1 @compare_ne(i32 %a, i32 %b) {
  %r = icmp ne i32 %a, %b
  ret i1 %r
}
define i1 @compare_sgt(i32 %a, i32 %b) {
  %r = icmp sgt i32 %a, %b
  ret i1 %r
}
define i1 @compare_sle(i32 %a, i32 %b) {
  %r = icmp sle i32 %a, %b
  ret i1 %r
}
define i1 @compare_ugt(i32 %a, i32 %b) {
  %r = icmp ugt i32 %a, %b
  ret i1 %r
}
define i1 @compare_ule(i32 %a, i32 %b) {
  %r = icmp ule i32 %a, %b
  ret i1 %r
}
define i1 @compare_slt(i32 %a, i32 %b) {
  %r = icmp slt i32 %a, %b
  ret i1 %r
}
define i1 @compare_sge(i32 %a, i32 %b) {
  %r = icmp sge i32 %a, %b
  ret i1 %r
}
define i1 @compare_uge(i32 %a, i32 %b) {
  %r = icmp uge i32 %a, %b
  ret i1 %r
}
define i1 @compare_eq_imm(i32 %a) {
  %r = icmp eq i32 %a, 9
  ret i1 %r
}
define i1 @compare_ne_imm(i32 %a) {
  %r = icmp ne i32 %a, 9
  ret i1 %r
}
define i1 @compare_sgt_imm(i32 %a) {
  %r = icmp sgt i32 %a, 9
  ret i1 %r
}
define i1 @compare_sle_imm(i32 %a) {
  %r = icmp sle i32 %a, 9
  ret i1 %r
}
define i1 @compare_ugt_imm(i32 %a) {
  %r = icmp ugt i32 %a, 9
  ret i1 %r
}
define i1 @compare_ule_imm(i32 %a) {
  %r = icmp ule i32 %a, 9
  ret i1 %r
}
define i1 @compare_eq_i64(i64 %a, i64 %b) {
  %r = icmp eq i64 %a, %b
  ret i1 %r
}
define <8 x i8> @choose_eq_v8i8(<8 x i8> %a, <8 x i8> %b) {
  %x = icmp eq <8 x i8> %a, %b
  %r = select <8 x i1> %x, <8 x i8> %b, <8 x i8> %a
  ret <8 x i8> %r
}
define <4 x i16> @choose_eq_v4i16(<4 x i16> %a, <4 x i16> %b) {
  %x = icmp eq <4 x i16> %a, %b
  %r = select <4 x i1> %x, <4 x i16> %b, <4 x i16> %a
  ret <4 x i16> %r
}
define <2 x i32> @choose_eq_v2i32(<2 x i32> %a, <2 x i32> %b) {
  %x = icmp eq <2 x i32> %a, %b
  %r = select <2 x i1> %x, <2 x i32> %b, <2 x i32> %a
  ret <2 x i32> %r
}
define <4 x i8> @choose_eq_v4i8(<4 x i8> %a, <4 x i8> %b) {
  %x = icmp eq <4 x i8> %a, %b
  %r = select <4 x i1> %x, <4 x i8> %b, <4 x i8> %a
  ret <4 x i8> %r
}
define <2 x i16> @choose_eq_v2i16(<2 x i16> %a, <2 x i16> %b) {
  %x = icmp eq <2 x i16> %a, %b
  %r = select <2 x i1> %x, <2 x i16> %b, <2 x i16> %a
  ret <2 x i16> %r
}
define i1 @compare_sgt_i64(i64 %a, i64 %b) {
  %r = icmp sgt i64 %a, %b
  ret i1 %r
}
define <8 x i8> @choose_sgt_v8i8(<8 x i8> %a, <8 x i8> %b) {
  %x = icmp sgt <8 x i8> %a, %b
  %r = select <8 x i1> %x, <8 x i8> %b, <8 x i8> %a
  ret <8 x i8> %r
}
define <4 x i16> @choose_sgt_v4i16(<4 x i16> %a, <4 x i16> %b) {
  %x = icmp sgt <4 x i16> %a, %b
  %r = select <4 x i1> %x, <4 x i16> %b, <4 x i16> %a
  ret <4 x i16> %r
}
define <2 x i32> @choose_sgt_v2i32(<2 x i32> %a, <2 x i32> %b) {
  %x = icmp sgt <2 x i32> %a, %b
  %r = select <2 x i1> %x, <2 x i32> %b, <2 x i32> %a
  ret <2 x i32> %r
}
define <4 x i8> @choose_sgt_v4i8(<4 x i8> %a, <4 x i8> %b) {
  %x = icmp sgt <4 x i8> %a, %b
  %r = select <4 x i1> %x, <4 x i8> %b, <4 x i8> %a
  ret <4 x i8> %r
}
define <2 x i16> @choose_sgt_v2i16(<2 x i16> %a, <2 x i16> %b) {
  %x = icmp sgt <2 x i16> %a, %b
  %r = select <2 x i1> %x, <2 x i16> %b, <2 x i16> %a
  ret <2 x i16> %r
}
define i1 @compare_ugt_i64(i64 %a, i64 %b) {
  %r = icmp ugt i64 %a, %b
  ret i1 %r
}
define <8 x i8> @choose_ugt_v8i8(<8 x i8> %a, <8 x i8> %b) {
  %x = icmp ugt <8 x i8> %a, %b
  %r = select <8 x i1> %x, <8 x i8> %b, <8 x i8> %a
  ret <8 x i8> %r
}
define <4 x i16> @choose_ugt_v4i16(<4 x i16> %a, <4 x i16> %b) {
  %x = icmp ugt <4 x i16> %a, %b
  %r = select <4 x i1> %x, <4 x i16> %b, <4 x i16> %a
  ret <4 x i16> %r
}
define <2 x i32> @choose_ugt_v2i32(<2 x i32> %a, <2 x i32> %b) {
  %x = icmp ugt <2 x i32> %a, %b
  %r = select <2 x i1> %x, <2 x i32> %b, <2 x i32> %a
  ret <2 x i32> %r
}
define <4 x i8> @choose_ugt_v4i8(<4 x i8> %a, <4 x i8> %b) {
  %x = icmp ugt <4 x i8> %a, %b
  %r = select <4 x i1> %x, <4 x i8> %b, <4 x i8> %a
  ret <4 x i8> %r
}
define <2 x i16> @choose_ugt_v2i16(<2 x i16> %a, <2 x i16> %b) {
  %x = icmp ugt <2 x i16> %a, %b
  %r = select <2 x i1> %x, <2 x i16> %b, <2 x i16> %a
  ret <2 x i16> %r
}
define i1 @bits_clear(i32 %a) {
  %x = and i32 %a, 3
  %r = icmp eq i32 %x, 0
  ret i1 %r
}
define i1 @bit_set(i32 %a) {
  %x = and i32 %a, 256
  %r = icmp ne i32 %x, 0
  ret i1 %r
}
define i1 @and_i1(i1 %a, i1 %b) {
  %r = and i1 %a, %b
  ret i1 %r
}
define i1 @or_i1(i1 %a, i1 %b) {
  %r = or i1 %a, %b
  ret i1 %r
}
define i1 @xor_i1(i1 %a, i1 %b) {
  %r = xor i1 %a, %b
  ret i1 %r
}
define i1 @not_i1(i1 %a) {
  %r = xor i1 %a, true
  ret i1 %r
}
define i1 @and_not_i1(i1 %a, i1 %b) {
  %x = xor i1 %b, true
  %r = and i1 %a, %x
  ret i1 %r
}
define i32 @select_then_imm(i1 %c, i32 %a) {
  %r = select i1 %c, i32 900, i32 %a
  ret i32 %r
}
define i32 @select_imms(i1 %c) {
  %r = select i1 %c, i32 900, i32 3
  ret i32 %r
}
define <8 x i8> @uniform_masks_v8i8(<8 x i8> %a, <8 x i8> %b) {
  %x = icmp ne <8 x i8> %a, %b
  %y = or <8 x i1> %x, zeroinitializer
  %r = select <8 x i1> %y, <8 x i8> %b, <8 x i8> %a
  ret <8 x i8> %r
}
define <4 x i16> @uniform_masks_v4i16(<4 x i16> %a, <4 x i16> %b) {
  %x = icmp ne <4 x i16> %a, %b
  %y = or <4 x i1> %x, zeroinitializer
  %r = select <4 x i1> %y, <4 x i16> %b, <4 x i16> %a
  ret <4 x i16> %r
}
define <2 x i32> @uniform_masks_v2i32(<2 x i32> %a, <2 x i32> %b) {
  %x = icmp ne <2 x i32> %a, %b
  %y = or <2 x i1> %x, zeroinitializer
  %r = select <2 x i1> %y, <2 x i32> %b, <2 x i32> %a
  ret <2 x i32> %r
}
define <8 x i8> @add_v8i8(<8 x i8> %a, <8 x i8> %b) {
  %r = add <8 x i8> %a, %b
  ret <8 x i8> %r
}
define <8 x i8> @sub_v8i8(<8 x i8> %a, <8 x i8> %b) {
  %r = sub <8 x i8> %a, %b
  ret <8 x i8> %r
}
define <8 x i8> @and_v8i8(<8 x i8> %a, <8 x i8> %b) {
  %r = and <8 x i8> %a, %b
  ret <8 x i8> %r
}
define <8 x i8> @or_v8i8(<8 x i8> %a, <8 x i8> %b) {
  %r = or <8 x i8> %a, %b
  ret <8 x i8> %r
}
define <8 x i8> @xor_v8i8(<8 x i8> %a, <8 x i8> %b) {
  %r = xor <8 x i8> %a, %b
  ret <8 x i8> %r
}
define <8 x i8> @splat_v8i8(i8 %a) {
  %x = insertelement <8 x i8> poison, i8 %a, i32 0
  %r = shufflevector <8 x i8> %x, <8 x i8> poison, <8 x i32> zeroinitializer
  ret <8 x i8> %r
}
define <8 x i8> @splat_v8i8_imm() {
  ret <8 x i8> splat (i8 5)
}
define <4 x i16> @add_v4i16(<4 x i16> %a, <4 x i16> %b) {
  %r = add <4 x i16> %a, %b
  ret <4 x i16> %r
}
define <4 x i16> @sub_v4i16(<4 x i16> %a, <4 x i16> %b) {
  %r = sub <4 x i16> %a, %b
  ret <4 x i16> %r
}
define <4 x i16> @and_v4i16(<4 x i16> %a, <4 x i16> %b) {
  %r = and <4 x i16> %a, %b
  ret <4 x i16> %r
}
define <4 x i16> @or_v4i16(<4 x i16> %a, <4 x i16> %b) {
  %r = or <4 x i16> %a, %b
  ret <4 x i16> %r
}
define <4 x i16> @xor_v4i16(<4 x i16> %a, <4 x i16> %b) {
  %r = xor <4 x i16> %a, %b
  ret <4 x i16> %r
}
define <4 x i16> @splat_v4i16(i16 %a) {
  %x = insertelement <4 x i16> poison, i16 %a, i32 0
  %r = shufflevector <4 x i16> %x, <4 x i16> poison, <4 x i32> zeroinitializer
  ret <4 x i16> %r
}
define <4 x i16> @splat_v4i16_imm() {
  ret <4 x i16> splat (i16 5)
}
define <4 x i16> @shl_v4i16(<4 x i16> %a) {
  %r = shl <4 x i16> %a, splat (i16 3)
  ret <4 x i16> %r
}
define <4 x i16> @lshr_v4i16(<4 x i16> %a) {
  %r = lshr <4 x i16> %a, splat (i16 3)
  ret <4 x i16> %r
}
define <4 x i16> @ashr_v4i16(<4 x i16> %a) {
  %r = ashr <4 x i16> %a, splat (i16 3)
  ret <4 x i16> %r
}
define <2 x i32> @add_v2i32(<2 x i32> %a, <2 x i32> %b) {
  %r = add <2 x i32> %a, %b
  ret <2 x i32> %r
}
define <2 x i32> @sub_v2i32(<2 x i32> %a, <2 x i32> %b) {
  %r = sub <2 x i32> %a, %b
  ret <2 x i32> %r
}
define <2 x i32> @and_v2i32(<2 x i32> %a, <2 x i32> %b) {
  %r = and <2 x i32> %a, %b
  ret <2 x i32> %r
}
define <2 x i32> @or_v2i32(<2 x i32> %a, <2 x i32> %b) {
  %r = or <2 x i32> %a, %b
  ret <2 x i32> %r
}
define <2 x i32> @xor_v2i32(<2 x i32> %a, <2 x i32> %b) {
  %r = xor <2 x i32> %a, %b
  ret <2 x i32> %r
}
define <2 x i32> @splat_v2i32(i32 %a) {
  %x = insertelement <2 x i32> poison, i32 %a, i32 0
  %r = shufflevector <2 x i32> %x, <2 x i32> poison, <2 x i32> zeroinitializer
  ret <2 x i32> %r
}
define <2 x i32> @splat_v2i32_imm() {
  ret <2 x i32> splat (i32 5)
}
define <2 x i32> @shl_v2i32(<2 x i32> %a) {
  %r = shl <2 x i32> %a, splat (i32 3)
  ret <2 x i32> %r
}
define <2 x i32> @lshr_v2i32(<2 x i32> %a) {
  %r = lshr <2 x i32> %a, splat (i32 3)
  ret <2 x i32> %r
}
define <2 x i32> @ashr_v2i32(<2 x i32> %a) {
  %r = ashr <2 x i32> %a, splat (i32 3)
  ret <2 x i32> %r
}
define <4 x i8> @add_v4i8(<4 x i8> %a, <4 x i8> %b) {
  %r = add <4 x i8> %a, %b
  ret <4 x i8> %r
}
define <4 x i8> @sub_v4i8(<4 x i8> %a, <4 x i8> %b) {
  %r = sub <4 x i8> %a, %b
  ret <4 x i8> %r
}
define <4 x i8> @and_v4i8(<4 x i8> %a, <4 x i8> %b) {
  %r = and <4 x i8> %a, %b
  ret <4 x i8> %r
}
define <4 x i8> @or_v4i8(<4 x i8> %a, <4 x i8> %b) {
  %r = or <4 x i8> %a, %b
  ret <4 x i8> %r
}
define <4 x i8> @xor_v4i8(<4 x i8> %a, <4 x i8> %b) {
  %r = xor <4 x i8> %a, %b
  ret <4 x i8> %r
}
define <4 x i8> @splat_v4i8(i8 %a) {
  %x = insertelement <4 x i8> poison, i8 %a, i32 0
  %r = shufflevector <4 x i8> %x, <4 x i8> poison, <4 x i32> zeroinitializer
  ret <4 x i8> %r
}
define <4 x i8> @splat_v4i8_imm() {
  ret <4 x i8> splat (i8 5)
}
define <2 x i16> @add_v2i16(<2 x i16> %a, <2 x i16> %b) {
  %r = add <2 x i16> %a, %b
  ret <2 x i16> %r
}
define <2 x i16> @sub_v2i16(<2 x i16> %a, <2 x i16> %b) {
  %r = sub <2 x i16> %a, %b
  ret <2 x i16> %r
}
define <2 x i16> @and_v2i16(<2 x i16> %a, <2 x i16> %b) {
  %r = and <2 x i16> %a, %b
  ret <2 x i16> %r
}
define <2 x i16> @or_v2i16(<2 x i16> %a, <2 x i16> %b) {
  %r = or <2 x i16> %a, %b
  ret <2 x i16> %r
}
define <2 x i16> @xor_v2i16(<2 x i16> %a, <2 x i16> %b) {
  %r = xor <2 x i16> %a, %b
  ret <2 x i16> %r
}
define <2 x i16> @splat_v2i16(i16 %a) {
  %x = insertelement <2 x i16> poison, i16 %a, i32 0
  %r = shufflevector <2 x i16> %x, <2 x i16> poison, <2 x i32> zeroinitializer
  ret <2 x i16> %r
}
define <2 x i16> @splat_v2i16_imm() {
  ret <2 x i16> splat (i16 5)
}
define <4 x i16> @sext_v4i8(<4 x i8> %a) {
  %r = sext <4 x i8> %a to <4 x i16>
  ret <4 x i16> %r
}
define <4 x i16> @zext_v4i8(<4 x i8> %a) {
  %r = zext <4 x i8> %a to <4 x i16>
  ret <4 x i16> %r
}
define <4 x i8> @trunc_v4i16(<4 x i16> %a) {
  %r = trunc <4 x i16> %a to <4 x i8>
  ret <4 x i8> %r
}
define <2 x i32> @sext_v2i16(<2 x i16> %a) {
  %r = sext <2 x i16> %a to <2 x i32>
  ret <2 x i32> %r
}
define <2 x i32> @zext_v2i16(<2 x i16> %a) {
  %r = zext <2 x i16> %a to <2 x i32>
  ret <2 x i32> %r
}
define <2 x i16> @trunc_v2i32(<2 x i32> %a) {
  %r = trunc <2 x i32> %a to <2 x i16>
  ret <2 x i16> %r
}
define float @fadd_f32(float %a, float %b) {
  %r = fadd float %a, %b
  ret float %r
}
define float @fsub_f32(float %a, float %b) {
  %r = fsub float %a, %b
  ret float %r
}
define float @fmul_f32(float %a, float %b) {
  %r = fmul float %a, %b
  ret float %r
}
define i1 @oeq_f32(float %a, float %b) {
  %r = fcmp oeq float %a, %b
  ret i1 %r
}
define i1 @ogt_f32(float %a, float %b) {
  %r = fcmp ogt float %a, %b
  ret i1 %r
}
define i1 @oge_f32(float %a, float %b) {
  %r = fcmp oge float %a, %b
  ret i1 %r
}
define i1 @uno_f32(float %a, float %b) {
  %r = fcmp uno float %a, %b
  ret i1 %r
}
define float @si32_to_f32(i32 %a) {
  %r = sitofp i32 %a to float
  ret float %r
}
define i32 @f32_to_si32(float %a) {
  %r = fptosi float %a to i32
  ret i32 %r
}
define float @ui32_to_f32(i32 %a) {
  %r = uitofp i32 %a to float
  ret float %r
}
define i32 @f32_to_ui32(float %a) {
  %r = fptoui float %a to i32
  ret i32 %r
}
define float @si64_to_f32(i64 %a) {
  %r = sitofp i64 %a to float
  ret float %r
}
define i64 @f32_to_si64(float %a) {
  %r = fptosi float %a to i64
  ret i64 %r
}
define float @ui64_to_f32(i64 %a) {
  %r = uitofp i64 %a to float
  ret float %r
}
define i64 @f32_to_ui64(float %a) {
  %r = fptoui float %a to i64
  ret i64 %r
}
define double @fadd_f64(double %a, double %b) {
  %r = fadd double %a, %b
  ret double %r
}
define double @fsub_f64(double %a, double %b) {
  %r = fsub double %a, %b
  ret double %r
}
define double @fmul_f64(double %a, double %b) {
  %r = fmul double %a, %b
  ret double %r
}
define i1 @oeq_f64(double %a, double %b) {
  %r = fcmp oeq double %a, %b
  ret i1 %r
}
define i1 @ogt_f64(double %a, double %b) {
  %r = fcmp ogt double %a, %b
  ret i1 %r
}
define i1 @oge_f64(double %a, double %b) {
  %r = fcmp oge double %a, %b
  ret i1 %r
}
define i1 @uno_f64(double %a, double %b) {
  %r = fcmp uno double %a, %b
  ret i1 %r
}
define double @si32_to_f64(i32 %a) {
  %r = sitofp i32 %a to double
  ret double %r
}
define i32 @f64_to_si32(double %a) {
  %r = fptosi double %a to i32
  ret i32 %r
}
define double @ui32_to_f64(i32 %a) {
  %r = uitofp i32 %a to double
  ret double %r
}
define i32 @f64_to_ui32(double %a) {
  %r = fptoui double %a to i32
  ret i32 %r
}
define double @si64_to_f64(i64 %a) {
  %r = sitofp i64 %a to double
  ret double %r
}
define i64 @f64_to_si64(double %a) {
  %r = fptosi double %a to i64
  ret i64 %r
}
define double @ui64_to_f64(i64 %a) {
  %r = uitofp i64 %a to double
  ret double %r
}
define i64 @f64_to_ui64(double %a) {
  %r = fptoui double %a to i64
  ret i64 %r
}
define float @fma_f32(float %a, float %b, float %c) {
  %r = call float @llvm.fma.f32(float %a, float %b, float %c)
  ret float %r
}
define double @extend(float %a) {
  %r = fpext float %a to double
  ret double %r
}
define float @round_off(double %a) {
  %r = fptrunc double %a to float
  ret float %r
}
define i32 @load_sext_i8_base(ptr %p, i32 %i) {
  %x = load i8, ptr %p
  %r = sext i8 %x to i32
  ret i32 %r
}
define i32 @load_sext_i8_offset(ptr %p, i32 %i) {
  %q = getelementptr i8, ptr %p, i32 16
  %x = load i8, ptr %q
  %r = sext i8 %x to i32
  ret i32 %r
}
define i32 @load_sext_i8_absolute(ptr %p, i32 %i) {
  %x = load i8, ptr @g
  %r = sext i8 %x to i32
  ret i32 %r
}
define i32 @load_sext_i8_sum(ptr %p, i32 %i) {
  %q = getelementptr i8, ptr %p, i32 %i
  %x = load i8, ptr %q
  %r = sext i8 %x to i32
  ret i32 %r
}
define i32 @load_sext_i8_indexed(ptr %p, i32 %i) {
  %q = getelementptr i64, ptr %p, i32 %i
  %x = load i8, ptr %q
  %r = sext i8 %x to i32
  ret i32 %r
}
define i32 @load_sext_i8_scaled(ptr %p, i32 %i) {
  %q = getelementptr i64, ptr @g, i32 %i
  %x = load i8, ptr %q
  %r = sext i8 %x to i32
  ret i32 %r
}
define i32 @load_zext_i8_base(ptr %p, i32 %i) {
  %x = load i8, ptr %p
  %r = zext i8 %x to i32
  ret i32 %r
}
define i32 @load_zext_i8_offset(ptr %p, i32 %i) {
  %q = getelementptr i8, ptr %p, i32 16
  %x = load i8, ptr %q
  %r = zext i8 %x to i32
  ret i32 %r
}
define i32 @load_zext_i8_absolute(ptr %p, i32 %i) {
  %x = load i8, ptr @g
  %r = zext i8 %x to i32
  ret i32 %r
}
define i32 @load_zext_i8_sum(ptr %p, i32 %i) {
  %q = getelementptr i8, ptr %p, i32 %i
  %x = load i8, ptr %q
  %r = zext i8 %x to i32
  ret i32 %r
}
define i32 @load_zext_i8_indexed(ptr %p, i32 %i) {
  %q = getelementptr i64, ptr %p, i32 %i
  %x = load i8, ptr %q
  %r = zext i8 %x to i32
  ret i32 %r
}
define i32 @load_zext_i8_scaled(ptr %p, i32 %i) {
  %q = getelementptr i64, ptr @g, i32 %i
  %x = load i8, ptr %q
  %r = zext i8 %x to i32
  ret i32 %r
}
define i32 @load_sext_i16_base(ptr %p, i32 %i) {
  %x = load i16, ptr %p
  %r = sext i16 %x to i32
  ret i32 %r
}
define i32 @load_sext_i16_offset(ptr %p, i32 %i) {
  %q = getelementptr i8, ptr %p, i32 16
  %x = load i16, ptr %q
  %r = sext i16 %x to i32
  ret i32 %r
}
define i32 @load_sext_i16_absolute(ptr %p, i32 %i) {
  %x = load i16, ptr @g
  %r = sext i16 %x to i32
  ret i32 %r
}
define i32 @load_sext_i16_sum(ptr %p, i32 %i) {
  %q = getelementptr i8, ptr %p, i32 %i
  %x = load i16, ptr %q
  %r = sext i16 %x to i32
  ret i32 %r
}
define i32 @load_sext_i16_indexed(ptr %p, i32 %i) {
  %q = getelementptr i64, ptr %p, i32 %i
  %x = load i16, ptr %q
  %r = sext i16 %x to i32
  ret i32 %r
}
define i32 @load_sext_i16_scaled(ptr %p, i32 %i) {
  %q = getelementptr i64, ptr @g, i32 %i
  %x = load i16, ptr %q
  %r = sext i16 %x to i32
  ret i32 %r
}
define i32 @load_zext_i16_base(ptr %p, i32 %i) {
  %x = load i16, ptr %p
  %r = zext i16 %x to i32
  ret i32 %r
}
define i32 @load_zext_i16_offset(ptr %p, i32 %i) {
  %q = getelementptr i8, ptr %p, i32 16
  %x = load i16, ptr %q
  %r = zext i16 %x to i32
  ret i32 %r
}
define i32 @load_zext_i16_absolute(ptr %p, i32 %i) {
  %x = load i16, ptr @g
  %r = zext i16 %x to i32
  ret i32 %r
}
define i32 @load_zext_i16_sum(ptr %p, i32 %i) {
  %q = getelementptr i8, ptr %p, i32 %i
  %x = load i16, ptr %q
  %r = zext i16 %x to i32
  ret i32 %r
}
define i32 @load_zext_i16_indexed(ptr %p, i32 %i) {
  %q = getelementptr i64, ptr %p, i32 %i
  %x = load i16, ptr %q
  %r = zext i16 %x to i32
  ret i32 %r
}
define i32 @load_zext_i16_scaled(ptr %p, i32 %i) {
  %q = getelementptr i64, ptr @g, i32 %i
  %x = load i16, ptr %q
  %r = zext i16 %x to i32
  ret i32 %r
}
define i32 @load_i32_base(ptr %p, i32 %i) {
  %x = load i32, ptr %p
  ret i32 %x
}
define i32 @load_i32_offset(ptr %p, i32 %i) {
  %q = getelementptr i8, ptr %p, i32 16
  %x = load i32, ptr %q
  ret i32 %x
}
define i32 @load_i32_absolute(ptr %p, i32 %i) {
  %x = load i32, ptr @g
  ret i32 %x
}
define i32 @load_i32_sum(ptr %p, i32 %i) {
  %q = getelementptr i8, ptr %p, i32 %i
  %x = load i32, ptr %q
  ret i32 %x
}
define i32 @load_i32_indexed(ptr %p, i32 %i) {
  %q = getelementptr i64, ptr %p, i32 %i
  %x = load i32, ptr %q
  ret i32 %x
}
define i32 @load_i32_scaled(ptr %p, i32 %i) {
  %q = getelementptr i64, ptr @g, i32 %i
  %x = load i32, ptr %q
  ret i32 %x
}
define i64 @load_i64_base(ptr %p, i32 %i) {
  %x = load i64, ptr %p
  ret i64 %x
}
define i64 @load_i64_offset(ptr %p, i32 %i) {
  %q = getelementptr i8, ptr %p, i32 16
  %x = load i64, ptr %q
  ret i64 %x
}
define i64 @load_i64_absolute(ptr %p, i32 %i) {
  %x = load i64, ptr @g
  ret i64 %x
}
define i64 @load_i64_sum(ptr %p, i32 %i) {
  %q = getelementptr i8, ptr %p, i32 %i
  %x = load i64, ptr %q
  ret i64 %x
}
define i64 @load_i64_indexed(ptr %p, i32 %i) {
  %q = getelementptr i64, ptr %p, i32 %i
  %x = load i64, ptr %q
  ret i64 %x
}
define i64 @load_i64_scaled(ptr %p, i32 %i) {
  %q = getelementptr i64, ptr @g, i32 %i
  %x = load i64, ptr %q
  ret i64 %x
}
define i64 @load_sext_i1_i64(ptr %p) {
  %x = load i1, ptr %p, !noundef !{}
  %r = sext i1 %x to i64
  ret i64 %r
}
define i32 @load_sext_i1_i32(ptr %p) {
  %x = load i1, ptr %p, !noundef !{}
  %r = sext i1 %x to i32
  ret i32 %r
}
define i64 @load_zext_i1_i64(ptr %p) {
  %x = load i1, ptr %p, !noundef !{}
  %r = zext i1 %x to i64
  ret i64 %r
}
define i32 @load_zext_i1_i32(ptr %p) {
  %x = load i1, ptr %p, !noundef !{}
  %r = zext i1 %x to i32
  ret i32 %r
}
define i64 @load_sext_i8_i64(ptr %p) {
  %x = load i8, ptr %p
  %r = sext i8 %x to i64
  ret i64 %r
}
define i64 @load_zext_i8_i64(ptr %p) {
  %x = load i8, ptr %p
  %r = zext i8 %x to i64
  ret i64 %r
}
define i64 @load_sext_i16_i64(ptr %p) {
  %x = load i16, ptr %p
  %r = sext i16 %x to i64
  ret i64 %r
}
define i64 @load_zext_i16_i64(ptr %p) {
  %x = load i16, ptr %p
  %r = zext i16 %x to i64
  ret i64 %r
}
define i64 @load_sext_i32_i64(ptr %p) {
  %x = load i32, ptr %p
  %r = sext i32 %x to i64
  ret i64 %r
}
define i64 @load_zext_i32_i64(ptr %p) {
  %x = load i32, ptr %p
  %r = zext i32 %x to i64
  ret i64 %r
}
define double @load_extended(ptr %p) {
  %x = load float, ptr %p
  %r = fpext float %x to double
  ret double %r
}
define void @store_i8(ptr %p, i32 %i, i8 %v) {
  store volatile i8 %v, ptr %p
  %offset.at = getelementptr i8, ptr %p, i32 16
  store volatile i8 %v, ptr %offset.at
  store volatile i8 %v, ptr @g
  %sum.at = getelementptr i8, ptr %p, i32 %i
  store volatile i8 %v, ptr %sum.at
  %indexed.at = getelementptr i64, ptr %p, i32 %i
  store volatile i8 %v, ptr %indexed.at
  %scaled.at = getelementptr i64, ptr @g, i32 %i
  store volatile i8 %v, ptr %scaled.at
  store volatile i8 9, ptr %p
  store volatile i8 9, ptr %offset.at
  ret void
}
define void @store_i16(ptr %p, i32 %i, i16 %v) {
  store volatile i16 %v, ptr %p
  %offset.at = getelementptr i8, ptr %p, i32 16
  store volatile i16 %v, ptr %offset.at
  store volatile i16 %v, ptr @g
  %sum.at = getelementptr i8, ptr %p, i32 %i
  store volatile i16 %v, ptr %sum.at
  %indexed.at = getelementptr i64, ptr %p, i32 %i
  store volatile i16 %v, ptr %indexed.at
  %scaled.at = getelementptr i64, ptr @g, i32 %i
  store volatile i16 %v, ptr %scaled.at
  store volatile i16 9, ptr %p
  store volatile i16 9, ptr %offset.at
  ret void
}
define void @store_i32(ptr %p, i32 %i, i32 %v) {
  store volatile i32 %v, ptr %p
  %offset.at = getelementptr i8, ptr %p, i32 16
  store volatile i32 %v, ptr %offset.at
  store volatile i32 %v, ptr @g
  %sum.at = getelementptr i8, ptr %p, i32 %i
  store volatile i32 %v, ptr %sum.at
  %indexed.at = getelementptr i64, ptr %p, i32 %i
  store volatile i32 %v, ptr %indexed.at
  %scaled.at = getelementptr i64, ptr @g, i32 %i
  store volatile i32 %v, ptr %scaled.at
  store volatile i32 9, ptr %p
  store volatile i32 9, ptr %offset.at
  ret void
}
define void @store_i64(ptr %p, i32 %i, i64 %v) {
  store volatile i64 %v, ptr %p
  %offset.at = getelementptr i8, ptr %p, i32 16
  store volatile i64 %v, ptr %offset.at
  store volatile i64 %v, ptr @g
  %sum.at = getelementptr i8, ptr %p, i32 %i
  store volatile i64 %v, ptr %sum.at
  %indexed.at = getelementptr i64, ptr %p, i32 %i
  store volatile i64 %v, ptr %indexed.at
  %scaled.at = getelementptr i64, ptr @g, i32 %i
  store volatile i64 %v, ptr %scaled.at
  ret void
}
define void @store_i1(ptr %p, i1 %v) {
  store i1 %v, ptr %p
  ret void
}
define void @store_i1_pre(ptr %start, i1 %v) {
entry:
  br label %loop
loop:
  %p = phi ptr [ %start, %entry ], [ %next, %loop ]
  %again = phi i1 [ true, %entry ], [ false, %loop ]
  %next = getelementptr i1, ptr %p, i32 1
  store i1 %v, ptr %next
  br i1 %again, label %loop, label %done
done:
  ret void
}
define void @store_i1_post(ptr %start, i1 %v) {
entry:
  br label %loop
loop:
  %p = phi ptr [ %start, %entry ], [ %next, %loop ]
  %again = phi i1 [ true, %entry ], [ false, %loop ]
  store i1 %v, ptr %p
  %next = getelementptr i1, ptr %p, i32 1
  br i1 %again, label %loop, label %done
done:
  ret void
}
define void @store_i8_pre(ptr %start, i8 %v) {
entry:
  br label %loop
loop:
  %p = phi ptr [ %start, %entry ], [ %next, %loop ]
  %again = phi i1 [ true, %entry ], [ false, %loop ]
  %next = getelementptr i8, ptr %p, i32 1
  store i8 %v, ptr %next
  br i1 %again, label %loop, label %done
done:
  ret void
}
define void @store_i8_post(ptr %start, i8 %v) {
entry:
  br label %loop
loop:
  %p = phi ptr [ %start, %entry ], [ %next, %loop ]
  %again = phi i1 [ true, %entry ], [ false, %loop ]
  store i8 %v, ptr %p
  %next = getelementptr i8, ptr %p, i32 1
  br i1 %again, label %loop, label %done
done:
  ret void
}
define void @store_i16_pre(ptr %start, i16 %v) {
entry:
  br label %loop
loop:
  %p = phi ptr [ %start, %entry ], [ %next, %loop ]
  %again = phi i1 [ true, %entry ], [ false, %loop ]
  %next = getelementptr i16, ptr %p, i32 1
  store i16 %v, ptr %next
  br i1 %again, label %loop, label %done
done:
  ret void
}
define void @store_i16_post(ptr %start, i16 %v) {
entry:
  br label %loop
loop:
  %p = phi ptr [ %start, %entry ], [ %next, %loop ]
  %again = phi i1 [ true, %entry ], [ false, %loop ]
  store i16 %v, ptr %p
  %next = getelementptr i16, ptr %p, i32 1
  br i1 %again, label %loop, label %done
done:
  ret void
}
define void @store_i32_pre(ptr %start, i32 %v) {
entry:
  br label %loop
loop:
  %p = phi ptr [ %start, %entry ], [ %next, %loop ]
  %again = phi i1 [ true, %entry ], [ false, %loop ]
  %next = getelementptr i32, ptr %p, i32 1
  store i32 %v, ptr %next
  br i1 %again, label %loop, label %done
done:
  ret void
}
define void @store_i32_post(ptr %start, i32 %v) {
entry:
  br label %loop
loop:
  %p = phi ptr [ %start, %entry ], [ %next, %loop ]
  %again = phi i1 [ true, %entry ], [ false, %loop ]
  store i32 %v, ptr %p
  %next = getelementptr i32, ptr %p, i32 1
  br i1 %again, label %loop, label %done
done:
  ret void
}
define void @store_i64_pre(ptr %start, i64 %v) {
entry:
  br label %loop
loop:
  %p = phi ptr [ %start, %entry ], [ %next, %loop ]
  %again = phi i1 [ true, %entry ], [ false, %loop ]
  %next = getelementptr i64, ptr %p, i32 1
  store i64 %v, ptr %next
  br i1 %again, label %loop, label %done
done:
  ret void
}
define void @store_i64_post(ptr %start, i64 %v) {
entry:
  br label %loop
loop:
  %p = phi ptr [ %start, %entry ], [ %next, %loop ]
  %again = phi i1 [ true, %entry ], [ false, %loop ]
  store i64 %v, ptr %p
  %next = getelementptr i64, ptr %p, i32 1
  br i1 %again, label %loop, label %done
done:
  ret void
}
define void @store_low_word(ptr %p, i64 %v) {
  %x = trunc i64 %v to i32
  store i32 %x, ptr %p
  ret void
}
define void @store_low_word_pre(ptr %start, i64 %v) {
entry:
  br label %loop
loop:
  %p = phi ptr [ %start, %entry ], [ %next, %loop ]
  %again = phi i1 [ true, %entry ], [ false, %loop ]
  %next = getelementptr i32, ptr %p, i32 1
  %x = trunc i64 %v to i32
  store i32 %x, ptr %next
  br i1 %again, label %loop, label %done
done:
  ret void
}
define void @store_low_word_post(ptr %start, i64 %v) {
entry:
  br label %loop
loop:
  %p = phi ptr [ %start, %entry ], [ %next, %loop ]
  %again = phi i1 [ true, %entry ], [ false, %loop ]
  %x = trunc i64 %v to i32
  store i32 %x, ptr %p
  %next = getelementptr i32, ptr %p, i32 1
  br i1 %again, label %loop, label %done
done:
  ret void
}
define void @store_rounded(ptr %p, double %v) {
  %x = fptrunc double %v to float
  store float %x, ptr %p
  ret void
}
define void @store_rounded_pre(ptr %start, double %v) {
entry:
  br label %loop
loop:
  %p = phi ptr [ %start, %entry ], [ %next, %loop ]
  %again = phi i1 [ true, %entry ], [ false, %loop ]
  %next = getelementptr float, ptr %p, i32 1
  %x = fptrunc double %v to float
  store float %x, ptr %next
  br i1 %again, label %loop, label %done
done:
  ret void
}
define void @store_rounded_post(ptr %start, double %v) {
entry:
  br label %loop
loop:
  %p = phi ptr [ %start, %entry ], [ %next, %loop ]
  %again = phi i1 [ true, %entry ], [ false, %loop ]
  %x = fptrunc double %v to float
  store float %x, ptr %p
  %next = getelementptr float, ptr %p, i32 1
  br i1 %again, label %loop, label %done
done:
  ret void
}
define void @calls(ptr %f) {
  %slot = alloca i32
  call void @callee(ptr %slot)
  call void %f()
  ret void
}
define void @call_into_pool() {
  call void @code()
  ret void
}
define void @tail_call() {
  tail call void @callee(ptr null)
  ret void
}
define i32 @branches(i64 %a, i64 %b) {
  %c = icmp ne i64 %a, %b
  br i1 %c, label %yes, label %no
yes:
  ret i32 1
no:
  ret i32 2
}
define i32 @jump_table(i32 %a) {
  switch i32 %a, label %no [ i32 0, label %yes i32 2, label %yes i32 3, label %yes i32 5, label %yes i32 6, label %yes ]
yes:
  ret i32 1
no:
  ret i32 2
}
define i64 @mul_add_i64(i64 %a, i64 %b, i64 %c) {
  %m = mul i64 %a, %b
  %r = add i64 %m, %c
  ret i64 %r
}
define i64 @mul_widening_add(i32 %a, i32 %b, i64 %c) {
  %x = zext i32 %a to i64
  %y = zext i32 %b to i64
  %m = mul i64 %x, %y
  %r = add i64 %m, %c
  ret i64 %r
}
