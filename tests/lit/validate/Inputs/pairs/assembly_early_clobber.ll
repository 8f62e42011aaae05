; VERDICT: proved
; The output has a register of its own.
target triple = "hexagon-unknown-linux-musl"
define i32 @f(i32 %a, i32 %b) {
  %r = call i32 asm "$0 = asl($1,#3)\0A$0 = sub($0,$2)", "=&r,r,r"(i32 %a, i32 %b)
  ret i32 %r
}
