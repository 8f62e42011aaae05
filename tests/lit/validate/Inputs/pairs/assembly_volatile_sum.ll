; VERDICT: proved
; Nothing here is out of the model's sight.
target triple = "hexagon-unknown-linux-musl"
define i32 @f(i32 %x) {
  %r = call i32 asm sideeffect "$0 = add($1,#1)\0Anop", "=r,r,~{memory}"(i32 %x)
  ret i32 %r
}
