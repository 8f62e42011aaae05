; VERDICT: proved
; The callee reaches only another global.
target triple = "hexagon-unknown-linux-musl"
@x = external global i32
@y = external global i32
declare void @g(ptr) memory(argmem: readwrite)
define i32 @f() {
  call void @g(ptr @y)
  %v = load i32, ptr @x
  ret i32 %v
}
