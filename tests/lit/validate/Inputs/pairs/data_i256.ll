; VERDICT: refuted
; A wrong initialiser of a type that has no model.
target triple = "hexagon-unknown-linux-musl"
@t = constant i256 1, align 8
define i32 @f() {
  %v = load i32, ptr @t
  ret i32 %v
}
