; VERDICT: refuted
; The old value is returned.
target triple = "hexagon-unknown-linux-musl"
declare void @g(ptr) memory(argmem: write)
define i32 @f() {
  %a = alloca i32
  store i32 1, ptr %a
  call void @g(ptr %a)
  %v = load i32, ptr %a
  ret i32 %v
}
