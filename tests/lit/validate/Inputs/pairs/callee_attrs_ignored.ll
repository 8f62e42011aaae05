; VERDICT: proved
; A value is kept across a call that touches only inaccessible memory.
target triple = "hexagon-unknown-linux-musl"
declare void @g() memory(inaccessiblemem: readwrite)
define i32 @f(ptr %p) {
  %a = load i32, ptr %p
  call void @g()
  %b = load i32, ptr %p
  %s = add i32 %a, %b
  ret i32 %s
}
