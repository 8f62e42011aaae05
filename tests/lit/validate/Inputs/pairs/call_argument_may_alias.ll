; VERDICT: refuted
; The callee writes through a pointer that may be this one.
target triple = "hexagon-unknown-linux-musl"
declare void @g(ptr) memory(argmem: readwrite)
define i32 @f(ptr %p, ptr %q) {
  %a = load i32, ptr %p
  call void @g(ptr %q)
  %v = load i32, ptr %p
  ret i32 %v
}
