; VERDICT: refuted
; The list moves past both words.
target triple = "hexagon-unknown-elf"
define i64 @f(ptr noalias %list) {
  %r = va_arg ptr %list, i64
  ret i64 %r
}
