; VERDICT: proved
; The result has room of its own.
target triple = "hexagon-unknown-linux-musl"
declare { i64, i64 } @g()
define i64 @f() {
  %r = call { i64, i64 } @g()
  %v = extractvalue { i64, i64 } %r, 1
  ret i64 %v
}
