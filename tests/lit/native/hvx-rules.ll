; Something for each HVX rule to select, and a shuffle of each kind. At 64 bytes these are pairs.
; RUN: backstop validate %s --backend native --jobs 1 --timeout 60 --mattr +hvxv60,+hvx-length64b > %t
; RUN: count=$(grep -c '^define' %s) && grep "^$count functions: $count proved" %t
; RUN: backstop validate %s --backend native --jobs 1 --timeout 60 --mattr +hvxv60,+hvx-length128b > %t
; RUN: count=$(grep -c '^define' %s) && grep "^$count functions: $count proved" %t

define <128 x i8> @logic_8(<128 x i8> %a, <128 x i8> %b) {
  %r0 = add <128 x i8> %a, %b
  %r1 = and <128 x i8> %r0, %a
  %r2 = xor <128 x i8> %r1, splat (i8 -1)
  %r3 = sub <128 x i8> %r2, %b
  %r4 = or <128 x i8> %r3, %a
  %r5 = xor <128 x i8> %r4, %b
  ret <128 x i8> %r5
}
define <128 x i8> @mul_8(<128 x i8> %a, <128 x i8> %b) {
  %r0 = mul <128 x i8> %a, %b
  ret <128 x i8> %r0
}
define <128 x i8> @smin_8(<128 x i8> %a, <128 x i8> %b) {
  %r0 = call <128 x i8> @llvm.smin(<128 x i8> %a, <128 x i8> %b)
  ret <128 x i8> %r0
}
define <128 x i8> @smax_8(<128 x i8> %a, <128 x i8> %b) {
  %r0 = call <128 x i8> @llvm.smax(<128 x i8> %a, <128 x i8> %b)
  ret <128 x i8> %r0
}
define <128 x i8> @umin_8(<128 x i8> %a, <128 x i8> %b) {
  %r0 = call <128 x i8> @llvm.umin(<128 x i8> %a, <128 x i8> %b)
  ret <128 x i8> %r0
}
define <128 x i8> @umax_8(<128 x i8> %a, <128 x i8> %b) {
  %r0 = call <128 x i8> @llvm.umax(<128 x i8> %a, <128 x i8> %b)
  ret <128 x i8> %r0
}
define <128 x i8> @uadd_sat_8(<128 x i8> %a, <128 x i8> %b) {
  %r0 = call <128 x i8> @llvm.uadd.sat(<128 x i8> %a, <128 x i8> %b)
  ret <128 x i8> %r0
}
define <128 x i8> @usub_sat_8(<128 x i8> %a, <128 x i8> %b) {
  %r0 = call <128 x i8> @llvm.usub.sat(<128 x i8> %a, <128 x i8> %b)
  ret <128 x i8> %r0
}
define <128 x i8> @abs_8(<128 x i8> %a) {
  %r = call <128 x i8> @llvm.abs(<128 x i8> %a, i1 false)
  ret <128 x i8> %r
}
define <128 x i8> @ashr_8(<128 x i8> %a, <128 x i8> %b) {
  %r0 = ashr <128 x i8> %a, %b
  ret <128 x i8> %r0
}
define <128 x i8> @masks_8(<128 x i8> %a, <128 x i8> %b, <128 x i8> %c) {
  %e = icmp ne <128 x i8> %a, %b
  %g = icmp slt <128 x i8> %a, %c
  %u = icmp ugt <128 x i8> %b, %c
  %x = and <128 x i1> %e, %g
  %y = or <128 x i1> %x, %u
  %z = xor <128 x i1> %y, %g
  %r = select <128 x i1> %z, <128 x i8> %a, <128 x i8> %b
  ret <128 x i8> %r
}
define <128 x i8> @constant_masks_8(<128 x i8> %a, <128 x i8> %b) {
  %g = icmp sgt <128 x i8> %a, %b
  %x = and <128 x i1> %g, splat (i1 true)
  %y = or <128 x i1> %x, zeroinitializer
  %r = sext <128 x i1> %y to <128 x i8>
  ret <128 x i8> %r
}
define <128 x i8> @splat_8(i8 %x) {
  %v = insertelement <128 x i8> poison, i8 %x, i32 0
  %r = shufflevector <128 x i8> %v, <128 x i8> poison, <128 x i32> zeroinitializer
  ret <128 x i8> %r
}
define <128 x i8> @add_number_8(<128 x i8> %a, <128 x i8> %b) {
  %r0 = add <128 x i8> %a, splat (i8 5)
  ret <128 x i8> %r0
}
define <64 x i16> @logic_16(<64 x i16> %a, <64 x i16> %b) {
  %r0 = add <64 x i16> %a, %b
  %r1 = and <64 x i16> %r0, %a
  %r2 = xor <64 x i16> %r1, splat (i16 -1)
  %r3 = sub <64 x i16> %r2, %b
  %r4 = or <64 x i16> %r3, %a
  %r5 = xor <64 x i16> %r4, %b
  ret <64 x i16> %r5
}
define <64 x i16> @mul_16(<64 x i16> %a, <64 x i16> %b) {
  %r0 = mul <64 x i16> %a, %b
  ret <64 x i16> %r0
}
define <64 x i16> @smin_16(<64 x i16> %a, <64 x i16> %b) {
  %r0 = call <64 x i16> @llvm.smin(<64 x i16> %a, <64 x i16> %b)
  ret <64 x i16> %r0
}
define <64 x i16> @smax_16(<64 x i16> %a, <64 x i16> %b) {
  %r0 = call <64 x i16> @llvm.smax(<64 x i16> %a, <64 x i16> %b)
  ret <64 x i16> %r0
}
define <64 x i16> @umin_16(<64 x i16> %a, <64 x i16> %b) {
  %r0 = call <64 x i16> @llvm.umin(<64 x i16> %a, <64 x i16> %b)
  ret <64 x i16> %r0
}
define <64 x i16> @umax_16(<64 x i16> %a, <64 x i16> %b) {
  %r0 = call <64 x i16> @llvm.umax(<64 x i16> %a, <64 x i16> %b)
  ret <64 x i16> %r0
}
define <64 x i16> @uadd_sat_16(<64 x i16> %a, <64 x i16> %b) {
  %r0 = call <64 x i16> @llvm.uadd.sat(<64 x i16> %a, <64 x i16> %b)
  ret <64 x i16> %r0
}
define <64 x i16> @usub_sat_16(<64 x i16> %a, <64 x i16> %b) {
  %r0 = call <64 x i16> @llvm.usub.sat(<64 x i16> %a, <64 x i16> %b)
  ret <64 x i16> %r0
}
define <64 x i16> @sadd_sat_16(<64 x i16> %a, <64 x i16> %b) {
  %r0 = call <64 x i16> @llvm.sadd.sat(<64 x i16> %a, <64 x i16> %b)
  ret <64 x i16> %r0
}
define <64 x i16> @ssub_sat_16(<64 x i16> %a, <64 x i16> %b) {
  %r0 = call <64 x i16> @llvm.ssub.sat(<64 x i16> %a, <64 x i16> %b)
  ret <64 x i16> %r0
}
define <64 x i16> @abs_16(<64 x i16> %a) {
  %r = call <64 x i16> @llvm.abs(<64 x i16> %a, i1 false)
  ret <64 x i16> %r
}
define <64 x i16> @ctlz_16(<64 x i16> %a) {
  %r = call <64 x i16> @llvm.ctlz(<64 x i16> %a, i1 false)
  ret <64 x i16> %r
}
define <64 x i16> @shl_16(<64 x i16> %a, <64 x i16> %b) {
  %r0 = shl <64 x i16> %a, splat (i16 3)
  %r1 = shl <64 x i16> %r0, %b
  ret <64 x i16> %r1
}
define <64 x i16> @lshr_16(<64 x i16> %a, <64 x i16> %b) {
  %r0 = lshr <64 x i16> %a, splat (i16 3)
  %r1 = lshr <64 x i16> %r0, %b
  ret <64 x i16> %r1
}
define <64 x i16> @ashr_16(<64 x i16> %a, <64 x i16> %b) {
  %r0 = ashr <64 x i16> %a, splat (i16 3)
  %r1 = ashr <64 x i16> %r0, %b
  ret <64 x i16> %r1
}
define <64 x i16> @masks_16(<64 x i16> %a, <64 x i16> %b, <64 x i16> %c) {
  %e = icmp ne <64 x i16> %a, %b
  %g = icmp slt <64 x i16> %a, %c
  %u = icmp ugt <64 x i16> %b, %c
  %x = and <64 x i1> %e, %g
  %y = or <64 x i1> %x, %u
  %z = xor <64 x i1> %y, %g
  %r = select <64 x i1> %z, <64 x i16> %a, <64 x i16> %b
  ret <64 x i16> %r
}
define <64 x i16> @constant_masks_16(<64 x i16> %a, <64 x i16> %b) {
  %g = icmp sgt <64 x i16> %a, %b
  %x = and <64 x i1> %g, splat (i1 true)
  %y = or <64 x i1> %x, zeroinitializer
  %r = sext <64 x i1> %y to <64 x i16>
  ret <64 x i16> %r
}
define <64 x i16> @splat_16(i16 %x) {
  %v = insertelement <64 x i16> poison, i16 %x, i32 0
  %r = shufflevector <64 x i16> %v, <64 x i16> poison, <64 x i32> zeroinitializer
  ret <64 x i16> %r
}
define <64 x i16> @add_number_16(<64 x i16> %a, <64 x i16> %b) {
  %r0 = add <64 x i16> %a, splat (i16 5)
  ret <64 x i16> %r0
}
define <32 x i32> @logic_32(<32 x i32> %a, <32 x i32> %b) {
  %r0 = add <32 x i32> %a, %b
  %r1 = and <32 x i32> %r0, %a
  %r2 = xor <32 x i32> %r1, splat (i32 -1)
  %r3 = sub <32 x i32> %r2, %b
  %r4 = or <32 x i32> %r3, %a
  %r5 = xor <32 x i32> %r4, %b
  ret <32 x i32> %r5
}
define <32 x i32> @mul_32(<32 x i32> %a, <32 x i32> %b) {
  %r0 = mul <32 x i32> %a, %b
  ret <32 x i32> %r0
}
define <32 x i32> @smin_32(<32 x i32> %a, <32 x i32> %b) {
  %r0 = call <32 x i32> @llvm.smin(<32 x i32> %a, <32 x i32> %b)
  ret <32 x i32> %r0
}
define <32 x i32> @smax_32(<32 x i32> %a, <32 x i32> %b) {
  %r0 = call <32 x i32> @llvm.smax(<32 x i32> %a, <32 x i32> %b)
  ret <32 x i32> %r0
}
define <32 x i32> @umin_32(<32 x i32> %a, <32 x i32> %b) {
  %r0 = call <32 x i32> @llvm.umin(<32 x i32> %a, <32 x i32> %b)
  ret <32 x i32> %r0
}
define <32 x i32> @umax_32(<32 x i32> %a, <32 x i32> %b) {
  %r0 = call <32 x i32> @llvm.umax(<32 x i32> %a, <32 x i32> %b)
  ret <32 x i32> %r0
}
define <32 x i32> @sadd_sat_32(<32 x i32> %a, <32 x i32> %b) {
  %r0 = call <32 x i32> @llvm.sadd.sat(<32 x i32> %a, <32 x i32> %b)
  ret <32 x i32> %r0
}
define <32 x i32> @ssub_sat_32(<32 x i32> %a, <32 x i32> %b) {
  %r0 = call <32 x i32> @llvm.ssub.sat(<32 x i32> %a, <32 x i32> %b)
  ret <32 x i32> %r0
}
define <32 x i32> @abs_32(<32 x i32> %a) {
  %r = call <32 x i32> @llvm.abs(<32 x i32> %a, i1 false)
  ret <32 x i32> %r
}
define <32 x i32> @ctlz_32(<32 x i32> %a) {
  %r = call <32 x i32> @llvm.ctlz(<32 x i32> %a, i1 false)
  ret <32 x i32> %r
}
define <32 x i32> @shl_32(<32 x i32> %a, <32 x i32> %b) {
  %r0 = shl <32 x i32> %a, splat (i32 3)
  %r1 = shl <32 x i32> %r0, %b
  ret <32 x i32> %r1
}
define <32 x i32> @lshr_32(<32 x i32> %a, <32 x i32> %b) {
  %r0 = lshr <32 x i32> %a, splat (i32 3)
  %r1 = lshr <32 x i32> %r0, %b
  ret <32 x i32> %r1
}
define <32 x i32> @ashr_32(<32 x i32> %a, <32 x i32> %b) {
  %r0 = ashr <32 x i32> %a, splat (i32 3)
  %r1 = ashr <32 x i32> %r0, %b
  ret <32 x i32> %r1
}
define <32 x i32> @masks_32(<32 x i32> %a, <32 x i32> %b, <32 x i32> %c) {
  %e = icmp ne <32 x i32> %a, %b
  %g = icmp slt <32 x i32> %a, %c
  %u = icmp ugt <32 x i32> %b, %c
  %x = and <32 x i1> %e, %g
  %y = or <32 x i1> %x, %u
  %z = xor <32 x i1> %y, %g
  %r = select <32 x i1> %z, <32 x i32> %a, <32 x i32> %b
  ret <32 x i32> %r
}
define <32 x i32> @constant_masks_32(<32 x i32> %a, <32 x i32> %b) {
  %g = icmp sgt <32 x i32> %a, %b
  %x = and <32 x i1> %g, splat (i1 true)
  %y = or <32 x i1> %x, zeroinitializer
  %r = sext <32 x i1> %y to <32 x i32>
  ret <32 x i32> %r
}
define <32 x i32> @splat_32(i32 %x) {
  %v = insertelement <32 x i32> poison, i32 %x, i32 0
  %r = shufflevector <32 x i32> %v, <32 x i32> poison, <32 x i32> zeroinitializer
  ret <32 x i32> %r
}
define <32 x i32> @add_number_32(<32 x i32> %a, <32 x i32> %b) {
  %r0 = add <32 x i32> %a, splat (i32 5)
  ret <32 x i32> %r0
}
define <64 x i16> @ctpop_16(<64 x i16> %a) {
  %r = call <64 x i16> @llvm.ctpop(<64 x i16> %a)
  ret <64 x i16> %r
}
define <64 x i32> @zext_bytes(<64 x i8> %a) {
  %r = zext <64 x i8> %a to <64 x i32>
  ret <64 x i32> %r
}
define <64 x i32> @sext_bytes(<64 x i8> %a) {
  %r = sext <64 x i8> %a to <64 x i32>
  ret <64 x i32> %r
}
define <64 x i8> @truncate(<64 x i32> %a) {
  %r = trunc <64 x i32> %a to <64 x i8>
  ret <64 x i8> %r
}
define i16 @extract(<64 x i16> %a) {
  %r = extractelement <64 x i16> %a, i32 37
  ret i16 %r
}
define <32 x i32> @insert(<32 x i32> %a, i32 %x, i32 %y, i32 %z) {
  %b = insertelement <32 x i32> %a, i32 %x, i32 3
  %c = insertelement <32 x i32> %b, i32 %y, i32 9
  %d = insertelement <32 x i32> %c, i32 7, i32 10
  %r = insertelement <32 x i32> %d, i32 %z, i32 14
  ret <32 x i32> %r
}
define void @copy_128(ptr %p, ptr %q) {
  %a = load <32 x i32>, ptr %p, align 128
  %next = getelementptr i8, ptr %p, i32 256
  %b = load <32 x i32>, ptr %next, align 128
  store <32 x i32> %b, ptr %q, align 128
  %before = getelementptr i8, ptr %q, i32 -128
  store <32 x i32> %a, ptr %before, align 128
  ret void
}
define void @copy_4(ptr %p, ptr %q) {
  %a = load <32 x i32>, ptr %p, align 4
  %next = getelementptr i8, ptr %p, i32 256
  %b = load <32 x i32>, ptr %next, align 4
  store <32 x i32> %b, ptr %q, align 4
  %before = getelementptr i8, ptr %q, i32 -128
  store <32 x i32> %a, ptr %before, align 4
  ret void
}
define <32 x i32> @window(<32 x i32> %a, <32 x i32> %b) {
  %r = shufflevector <32 x i32> %a, <32 x i32> %b, <32 x i32> <i32 3, i32 4, i32 5, i32 6, i32 7, i32 8, i32 9, i32 10, i32 11, i32 12, i32 13, i32 14, i32 15, i32 16, i32 17, i32 18, i32 19, i32 20, i32 21, i32 22, i32 23, i32 24, i32 25, i32 26, i32 27, i32 28, i32 29, i32 30, i32 31, i32 32, i32 33, i32 34>
  ret <32 x i32> %r
}
define <32 x i32> @reverse(<32 x i32> %a, <32 x i32> %b) {
  %r = shufflevector <32 x i32> %a, <32 x i32> %b, <32 x i32> <i32 31, i32 30, i32 29, i32 28, i32 27, i32 26, i32 25, i32 24, i32 23, i32 22, i32 21, i32 20, i32 19, i32 18, i32 17, i32 16, i32 15, i32 14, i32 13, i32 12, i32 11, i32 10, i32 9, i32 8, i32 7, i32 6, i32 5, i32 4, i32 3, i32 2, i32 1, i32 0>
  ret <32 x i32> %r
}
define <32 x i32> @interleave(<32 x i32> %a, <32 x i32> %b) {
  %r = shufflevector <32 x i32> %a, <32 x i32> %b, <32 x i32> <i32 0, i32 32, i32 1, i32 33, i32 2, i32 34, i32 3, i32 35, i32 4, i32 36, i32 5, i32 37, i32 6, i32 38, i32 7, i32 39, i32 8, i32 40, i32 9, i32 41, i32 10, i32 42, i32 11, i32 43, i32 12, i32 44, i32 13, i32 45, i32 14, i32 46, i32 15, i32 47>
  ret <32 x i32> %r
}
define <32 x i32> @scramble(<32 x i32> %a, <32 x i32> %b) {
  %r = shufflevector <32 x i32> %a, <32 x i32> %b, <32 x i32> <i32 0, i32 10, i32 34, i32 9, i32 61, i32 63, i32 16, i32 46, i32 26, i32 21, i32 29, i32 51, i32 24, i32 10, i32 10, i32 25, i32 53, i32 31, i32 24, i32 30, i32 50, i32 21, i32 5, i32 3, i32 16, i32 42, i32 18, i32 9, i32 13, i32 31, i32 0, i32 46>
  ret <32 x i32> %r
}
