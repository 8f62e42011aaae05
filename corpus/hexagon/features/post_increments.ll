; backstop-format: 1
; flags: -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -O2
; expect: native 0: passes
; expect: LLVM 16: passes
; expect: LLVM 19: passes
; expect: LLVM 22: passes
; RUN: backstop replay %s

; Loops whose load and store move their pointers on, at each width and with each extension.
define void @signed_bytes(ptr noalias %from, ptr noalias %to) {
  br label %loop
loop:
  %p = phi ptr [ %from, %0 ], [ %p.next, %loop ]
  %q = phi ptr [ %to, %0 ], [ %q.next, %loop ]
  %left = phi i32 [ 2, %0 ], [ %fewer, %loop ]
  %v = load i8, ptr %p
  %p.next = getelementptr i8, ptr %p, i32 7
  %wide = sext i8 %v to i32
  %less = lshr i32 %wide, 3
  %r = trunc i32 %less to i8
  store i8 %r, ptr %q
  %q.next = getelementptr i8, ptr %q, i32 -8
  %fewer = add i32 %left, -1
  %again = icmp ne i32 %fewer, 0
  br i1 %again, label %loop, label %done
done:
  ret void
}

define void @bytes(ptr noalias %from, ptr noalias %to) {
  br label %loop
loop:
  %p = phi ptr [ %from, %0 ], [ %p.next, %loop ]
  %q = phi ptr [ %to, %0 ], [ %q.next, %loop ]
  %left = phi i32 [ 2, %0 ], [ %fewer, %loop ]
  %v = load i8, ptr %p
  %p.next = getelementptr i8, ptr %p, i32 -1
  %wide = zext i8 %v to i32
  %less = lshr i32 %wide, 3
  %r = trunc i32 %less to i8
  store i8 %r, ptr %q
  %q.next = getelementptr i8, ptr %q, i32 1
  %fewer = add i32 %left, -1
  %again = icmp ne i32 %fewer, 0
  br i1 %again, label %loop, label %done
done:
  ret void
}

define void @signed_halves(ptr noalias %from, ptr noalias %to) {
  br label %loop
loop:
  %p = phi ptr [ %from, %0 ], [ %p.next, %loop ]
  %q = phi ptr [ %to, %0 ], [ %q.next, %loop ]
  %left = phi i32 [ 2, %0 ], [ %fewer, %loop ]
  %v = load i16, ptr %p
  %p.next = getelementptr i16, ptr %p, i32 3
  %wide = sext i16 %v to i32
  %less = lshr i32 %wide, 3
  %r = trunc i32 %less to i16
  store i16 %r, ptr %q
  %q.next = getelementptr i16, ptr %q, i32 -8
  %fewer = add i32 %left, -1
  %again = icmp ne i32 %fewer, 0
  br i1 %again, label %loop, label %done
done:
  ret void
}

define void @halves(ptr noalias %from, ptr noalias %to) {
  br label %loop
loop:
  %p = phi ptr [ %from, %0 ], [ %p.next, %loop ]
  %q = phi ptr [ %to, %0 ], [ %q.next, %loop ]
  %left = phi i32 [ 2, %0 ], [ %fewer, %loop ]
  %v = load i16, ptr %p
  %p.next = getelementptr i16, ptr %p, i32 -2
  %wide = zext i16 %v to i32
  %less = lshr i32 %wide, 3
  %r = trunc i32 %less to i16
  store i16 %r, ptr %q
  %q.next = getelementptr i16, ptr %q, i32 7
  %fewer = add i32 %left, -1
  %again = icmp ne i32 %fewer, 0
  br i1 %again, label %loop, label %done
done:
  ret void
}

define void @words(ptr noalias %from, ptr noalias %to) {
  br label %loop
loop:
  %p = phi ptr [ %from, %0 ], [ %p.next, %loop ]
  %q = phi ptr [ %to, %0 ], [ %q.next, %loop ]
  %left = phi i32 [ 2, %0 ], [ %fewer, %loop ]
  %v = load i32, ptr %p
  %p.next = getelementptr i32, ptr %p, i32 7
  %r = add i32 %v, %v
  store i32 %r, ptr %q
  %q.next = getelementptr i32, ptr %q, i32 -1
  %fewer = add i32 %left, -1
  %again = icmp ne i32 %fewer, 0
  br i1 %again, label %loop, label %done
done:
  ret void
}

define void @doubles(ptr noalias %from, ptr noalias %to) {
  br label %loop
loop:
  %p = phi ptr [ %from, %0 ], [ %p.next, %loop ]
  %q = phi ptr [ %to, %0 ], [ %q.next, %loop ]
  %left = phi i32 [ 2, %0 ], [ %fewer, %loop ]
  %v = load i64, ptr %p
  %p.next = getelementptr i64, ptr %p, i32 1
  %r = add i64 %v, %v
  store i64 %r, ptr %q
  %q.next = getelementptr i64, ptr %q, i32 -3
  %fewer = add i32 %left, -1
  %again = icmp ne i32 %fewer, 0
  br i1 %again, label %loop, label %done
done:
  ret void
}

define void @out_of_range(ptr noalias %from, ptr noalias %to) {
  br label %loop
loop:
  %p = phi ptr [ %from, %0 ], [ %p.next, %loop ]
  %q = phi ptr [ %to, %0 ], [ %q.next, %loop ]
  %left = phi i32 [ 2, %0 ], [ %fewer, %loop ]
  %v = load i32, ptr %p
  %p.next = getelementptr i32, ptr %p, i32 8
  %r = add i32 %v, %v
  store i32 %r, ptr %q
  %q.next = getelementptr i32, ptr %q, i32 -9
  %fewer = add i32 %left, -1
  %again = icmp ne i32 %fewer, 0
  br i1 %again, label %loop, label %done
done:
  ret void
}
