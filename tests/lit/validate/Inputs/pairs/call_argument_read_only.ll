; VERDICT: proved
; It reaches this one, through a readonly parameter.
target triple = "hexagon-unknown-linux-musl"
@x = external global i32
@y = external global i32
declare void @g(ptr readonly) memory(argmem: readwrite)
define i32 @f() {
  call void @g(ptr @x)
  %v = load i32, ptr @x
  ret i32 %v
}
