; A callee can change a byval parameter only if it gets its address. The planted fault passes on a
; copy that was made before such a callee ran.
; RUN: export FAULT_IR='s/^.*call void @takes_address.*/%%old = load [3 x i64], ptr %%a\n&\nstore [3 x i64] %%old, ptr %%a/'
; RUN: %exits 1 backstop validate %s --backend faulty-llc | FileCheck %s
target triple = "hexagon-unknown-linux-musl"

declare void @takes_address(ptr)
declare void @takes_copy(ptr byval([24 x i8]) align 8)

; CHECK: copied: proved
define void @copied(ptr byval([24 x i8]) align 8 %a) {
  call void @takes_copy(ptr byval([24 x i8]) align 8 %a)
  call void @takes_copy(ptr byval([24 x i8]) align 8 %a)
  ret void
}

; CHECK: field_read: proved
define i32 @field_read(ptr byval([24 x i8]) align 8 %a) {
  %field = getelementptr i8, ptr %a, i32 4
  store i32 7, ptr %field
  call void @takes_copy(ptr byval([24 x i8]) align 8 %a)
  %r = load i32, ptr %field
  ret i32 %r
}

; CHECK: shown: refuted
define void @shown(ptr byval([24 x i8]) align 8 %a) {
  %field = getelementptr i8, ptr %a, i32 4
  call void @takes_copy(ptr byval([24 x i8]) align 8 %a)
  call void @takes_address(ptr %field)
  call void @takes_copy(ptr byval([24 x i8]) align 8 %a)
  ret void
}
