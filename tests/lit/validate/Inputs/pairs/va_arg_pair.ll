; VERDICT: proved
; A pair is aligned on the stack.
target triple = "hexagon-unknown-elf"
define i64 @f(ptr noalias %list) {
  %r = va_arg ptr %list, i64
  ret i64 %r
}
