; VERDICT: refuted
; Two globals share an address.
target triple = "hexagon-unknown-linux-musl"
@a = global i32 0
@b = global i32 0
define i32 @f() {
  store i32 1, ptr @a
  store i32 2, ptr @b
  %v = load i32, ptr @a
  ret i32 %v
}
