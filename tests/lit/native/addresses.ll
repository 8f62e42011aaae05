; Globals and each model of thread-local storage, static and position-independent.
; RUN: backstop validate %s --backend native
; RUN: backstop validate %s --backend native --relocation-model pic
; RUN: backstop compile %s --backend native --relocation-model pic -S -o - | FileCheck %s

@r0 = external global i32
@"a name" = internal global [2 x i64] [i64 1, i64 -2]
@table = constant { ptr, i128, <4 x i1>, half } { ptr getelementptr (i8, ptr @r0, i32 2), i128 -3, <4 x i1> <i1 1, i1 0, i1 0, i1 1>, half 1.5 }
@dynamic = external thread_local global i32
@initial = external thread_local(initialexec) global i32
@local = internal thread_local(localexec) global i32 5

; CHECK-LABEL: "globals":
; CHECK-DAG: "r0"@GOT
; CHECK-DAG: "a name"@PCREL
define i32 @globals(i32 %i) {
  %a = load i32, ptr @r0
  %p = getelementptr i32, ptr @"a name", i32 %i
  store i32 %a, ptr %p
  %q = getelementptr i8, ptr @table, i32 %i
  %b = load i32, ptr %q
  ret i32 %b
}

; CHECK-LABEL: "threads":
; CHECK-DAG: call "dynamic"@GDPLT
; CHECK-DAG: "initial"@IEGOT
; CHECK-DAG: "local"@TPREL
define void @threads(i32 %x) {
  store i32 %x, ptr @dynamic
  store i32 %x, ptr @initial
  store i32 %x, ptr @local
  ret void
}
