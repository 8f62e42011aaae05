; VERDICT: refuted
; Bad padding in one field excuses no other.
target triple = "hexagon-unknown-linux-musl"
define i32 @f(ptr %p) {
  store i8 2, ptr %p
  %v = load {i1, i32}, ptr %p
  %r = extractvalue {i1, i32} %v, 1
  ret i32 %r
}
