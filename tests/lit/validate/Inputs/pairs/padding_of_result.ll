; VERDICT: refuted
; A result behind the hidden pointer is loaded too.
target triple = "hexagon-unknown-linux-musl"
define {i64, i64, i1} @f() {
  ret {i64, i64, i1} {i64 poison, i64 poison, i1 true}
}
