; An ashr, for the fault ashr-as-lshr, among code that is compiled rightly.
@total = global i32 0
@table = constant [4 x i32] [i32 3, i32 1, i32 4, i32 1]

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
  %low = and i32 %word, %seed
  %amount = sub i32 %count, %salt
  %shifted = ashr i32 %high, %amount
  %spread = mul i32 %shifted, 5
  store i32 %low, ptr @total
  br label %done
done:
  %result = phi i32 [ %salt, %entry ], [ %spread, %mix ]
  %final = add i32 %result, %seed
  ret i32 %final
}
