; VERDICT: proved
; The operand is the second word.
target triple = "hexagon-unknown-linux-musl"
define i32 @f(ptr %p, i32 %a) {
  %q = getelementptr i32, ptr %p, i32 1
  call void asm "memw($0) = $1", "=*m,r"(ptr elementtype(i32) %q, i32 %a)
  %r = load i32, ptr %p
  ret i32 %r
}
