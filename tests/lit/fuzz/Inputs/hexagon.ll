; A little of everything that an object holds: data, relocations, a frame, a loop and a jump table.
@table = constant [4 x i32] [i32 1, i32 2, i32 3, i32 4]
@pointer = global ptr @table

declare i32 @other(ptr)

define i32 @loop(i32 %n) {
entry:
  %slot = alloca i32
  br label %body
body:
  %i = phi i32 [ 0, %entry ], [ %next, %body ]
  %sum = phi i32 [ %n, %entry ], [ %more, %body ]
  %place = getelementptr i32, ptr @table, i32 %i
  %item = load i32, ptr %place
  %more = mul i32 %sum, %item
  %next = add i32 %i, 1
  %again = icmp ult i32 %next, 4
  br i1 %again, label %body, label %exit
exit:
  store i32 %more, ptr %slot
  %result = call i32 @other(ptr %slot)
  ret i32 %result
}

define float @choose(i32 %n, float %x) {
entry:
  switch i32 %n, label %a [ i32 0, label %b
                            i32 1, label %c
                            i32 2, label %d
                            i32 3, label %b
                            i32 4, label %e ]
a:
  ret float %x
b:
  %sum = fadd float %x, 1.0
  ret float %sum
c:
  store ptr null, ptr @pointer
  ret float 0.0
d:
  %product = fmul float %x, %x
  ret float %product
e:
  ret float 2.0
}
