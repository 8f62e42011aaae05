; VERDICT: proved
; After the saved registers come the arguments on the stack.
target triple = "hexagon-unknown-linux-musl"
define i32 @f(ptr noalias %list) {
  %r = va_arg ptr %list, i32
  ret i32 %r
}
