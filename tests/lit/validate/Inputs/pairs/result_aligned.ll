; VERDICT: proved
; A hidden result pointer is aligned as its type is.
target triple = "hexagon-unknown-linux-musl"
define {i32,i32,i32} @f() {
  ret {i32,i32,i32} zeroinitializer
}
