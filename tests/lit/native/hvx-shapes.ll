; Vectors that fill no register, masks in each place, spills, and lanes that scalar code uses.
; RUN: backstop validate %s --backend native --jobs 1 --timeout 60 --mattr +hvxv60,+hvx-length128b > %t
; RUN: count=$(grep -c '^define' %s) && grep "^$count functions: $count proved" %t
; RUN: backstop validate %s --backend native --jobs 1 --timeout 60 --mattr +hvxv60,+hvx-length64b --relocation-model pic > %t
; RUN: count=$(grep -c '^define' %s) && grep "^$count functions: $count proved" %t

declare void @callee()
declare <32 x i32> @takes(<32 x i32>, i32, <64 x i32>, <32 x i1>)

define <32 x i16> @half(<32 x i16> %a, <32 x i16> %b) {
  %r = add <32 x i16> %a, %b
  ret <32 x i16> %r
}

define <29 x i32> @odd(<29 x i32> %a, <29 x i32> %b) {
  %r = sub <29 x i32> %a, %b
  ret <29 x i32> %r
}

define void @tail_in_memory(ptr %p) {
  %a = load <35 x i32>, ptr %p, align 128
  %r = add <35 x i32> %a, splat (i32 1)
  store <35 x i32> %r, ptr %p, align 128
  ret void
}

define <128 x i32> @result_in_memory(<128 x i32> %a) {
  %r = xor <128 x i32> %a, splat (i32 9)
  ret <128 x i32> %r
}

define <32 x i32> @passes(<32 x i32> %a, <64 x i32> %b, <32 x i1> %m) {
  %r = call <32 x i32> @takes(<32 x i32> %a, i32 1, <64 x i32> %b, <32 x i1> %m)
  %s = add <32 x i32> %r, %a
  ret <32 x i32> %s
}

define <32 x i32> @spilled_mask(<32 x i32> %a, <32 x i32> %b) {
  %m = icmp sgt <32 x i32> %a, %b
  call void @callee()
  %r = select <32 x i1> %m, <32 x i32> %a, <32 x i32> %b
  ret <32 x i32> %r
}

define <64 x i8> @mask_of_other_lanes(<64 x i32> %a, <64 x i8> %b) {
  %m = icmp eq <64 x i32> %a, zeroinitializer
  %r = select <64 x i1> %m, <64 x i8> %b, <64 x i8> splat (i8 3)
  ret <64 x i8> %r
}

define <64 x i16> @merged(i1 %c, <64 x i16> %a, <64 x i16> %b) {
entry:
  %m = icmp ult <64 x i16> %a, %b
  br i1 %c, label %then, label %end
then:
  %n = trunc <64 x i16> %a to <64 x i1>
  br label %end
end:
  %mask = phi <64 x i1> [ %m, %entry ], [ %n, %then ]
  %x = phi <64 x i16> [ %a, %entry ], [ %b, %then ]
  %y = zext <64 x i1> %mask to <64 x i16>
  %r = add <64 x i16> %x, %y
  ret <64 x i16> %r
}

define <32 x i32> @one_condition(i1 %c, <32 x i32> %a, <32 x i32> %b) {
  %r = select i1 %c, <32 x i32> %a, <32 x i32> %b
  ret <32 x i32> %r
}

define i32 @any_lane(<32 x i32> %a, i32 %i) {
  %r = extractelement <32 x i32> %a, i32 %i
  ret i32 %r
}

define <32 x i32> @into_any_lane(<32 x i32> %a, i32 %x, i32 %i) {
  %r = insertelement <32 x i32> %a, i32 %x, i32 %i
  ret <32 x i32> %r
}

define i16 @sum(<64 x i16> %a) {
  %r = call i16 @llvm.vector.reduce.add(<64 x i16> %a)
  ret i16 %r
}

define <32 x i32> @by_scalars(<32 x i32> %a) {
  %r = call <32 x i32> @llvm.cttz(<32 x i32> %a, i1 false)
  ret <32 x i32> %r
}
