; A funnel shift, which is miscompiled, among code that is not.
@total = global i32 0
@table = constant [4 x i32] [i32 3, i32 1, i32 4, i32 1]

declare i32 @llvm.fshl.i32(i32, i32, i32)

define i32 @bystander(i32 %x) {
  %y = mul i32 %x, 9
  ret i32 %y
}

define i32 @hash(i32 noundef %seed, i32 %word, i32 %count, i32 %unused, i8 zeroext %mode) nounwind {
entry:
  %slot = and i32 %seed, 3
  %at = getelementptr inbounds [4 x i32], ptr @table, i32 0, i32 %slot
  %salt = load i32, ptr %at
  %plain = icmp eq i8 %mode, 0
  br i1 %plain, label %done, label %mix
mix:
  %high = add i32 %word, %salt
  %low = xor i32 %word, %seed
  %amount = sub i32 %count, %salt
  %turned = call i32 @llvm.fshl.i32(i32 %high, i32 %low, i32 %amount)
  %spread = mul i32 %turned, 5
  store i32 %low, ptr @total
  br label %done
done:
  %result = phi i32 [ %salt, %entry ], [ %spread, %mix ]
  %final = xor i32 %result, %seed
  ret i32 %final
}
