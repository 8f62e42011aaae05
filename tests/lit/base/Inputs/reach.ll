@table = internal constant [4 x i32] [i32 11, i32 22, i32 33, i32 44]
@pointer = internal constant ptr @table
@left = external global i32
@right = external global i32

define i32 @grows(i32 %a, i32 %b) {
  %r = xor i32 %a, %b
  ret i32 %r
}

define i32 @looks_up(i32 %a) {
  %i = and i32 %a, 3
  %p = getelementptr i32, ptr @table, i32 %i
  %r = load i32, ptr %p
  ret i32 %r
}

define ptr @names_pointer() {
  ret ptr @pointer
}

define i32 @loads() {
  %r = load i32, ptr @left
  ret i32 %r
}

declare void @sink(i32)

define void @jumps(i32 %a) {
  switch i32 %a, label %end [ i32 0, label %zero
                              i32 1, label %one
                              i32 2, label %two
                              i32 3, label %three
                              i32 4, label %four
                              i32 5, label %one ]
zero:
  store volatile i32 7, ptr @right
  br label %end
one:
  call void @sink(i32 1)
  br label %end
two:
  store volatile i8 7, ptr @right
  br label %end
three:
  store volatile i16 7, ptr @right
  br label %end
four:
  %x = load volatile i32, ptr @right
  br label %end
end:
  ret void
}
