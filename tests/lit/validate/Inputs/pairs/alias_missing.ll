; VERDICT: refuted
; Other modules cannot reach the alias.
target triple = "hexagon-unknown-linux-musl"
@a = alias void (), ptr @f
define void @f() {
  ret void
}
