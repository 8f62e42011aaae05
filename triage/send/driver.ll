@show.digits = internal constant [17 x i8] c"0123456789abcdef\0A"
@show.labels = internal constant [19 x i8] c"expected \0Aactual   "
@show.threads = internal global [8192 x i8] zeroinitializer, align 128

define internal void @show.system(i32 %number, i32 %a, i32 %b, i32 %c, i32 %d) noinline optnone {
  call i32 asm sideeffect "trap0(#1)", "={r0},{r6},{r0},{r1},{r2},{r3},{r4},{r5},~{memory}"(i32 %number, i32 %a, i32 %b, i32 %c, i32 %d, i32 -1, i32 0)
  ret void
}

define internal void @show.write(ptr %text, i32 %at, i32 %length) noinline optnone {
  %start = getelementptr i8, ptr %text, i32 %at
  %address = ptrtoint ptr %start to i32
  call void @show.system(i32 64, i32 1, i32 %address, i32 %length, i32 0)
  ret void
}

define internal void @show.copy(ptr %base, i32 %offset, ptr %bytes, i32 %length) noinline optnone {
entry:
  %start = getelementptr i8, ptr %base, i32 %offset
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %from = getelementptr i8, ptr %bytes, i32 %i
  %to = getelementptr i8, ptr %start, i32 %i
  %byte = load i8, ptr %from
  store i8 %byte, ptr %to
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, %length
  br i1 %more, label %loop, label %done
done:
  ret void
}

; Prints the bits that the IR fixes, lowest byte first. Returns whether they are wrong.
define internal i32 @show.print(ptr %base, i32 %offset, ptr %right, ptr %mask, i32 %length) noinline optnone {
entry:
  %start = getelementptr i8, ptr %base, i32 %offset
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %status = phi i32 [ 0, %entry ], [ %worse, %loop ]
  %byte.at = getelementptr i8, ptr %start, i32 %i
  %mask.at = getelementptr i8, ptr %mask, i32 %i
  %right.at = getelementptr i8, ptr %right, i32 %i
  %byte = load i8, ptr %byte.at
  %bits = load i8, ptr %mask.at
  %wanted = load i8, ptr %right.at
  %kept = and i8 %byte, %bits
  %wide = zext i8 %kept to i32
  %high = lshr i32 %wide, 4
  %low = and i32 %wide, 15
  call void @show.write(ptr @show.digits, i32 %high, i32 1)
  call void @show.write(ptr @show.digits, i32 %low, i32 1)
  %differs = icmp ne i8 %kept, %wanted
  %worse = select i1 %differs, i32 1, i32 %status
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, %length
  br i1 %more, label %loop, label %done
done:
  ret i32 %worse
}
