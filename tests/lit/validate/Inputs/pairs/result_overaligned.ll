; VERDICT: refuted
; Counts on a hidden result pointer aligned to 8.
target triple = "hexagon-unknown-linux-musl"
define {i32,i32,i32} @f(i32 %a, i32 %b) {
  %x = insertvalue {i32,i32,i32} zeroinitializer, i32 %a, 0
  %y = insertvalue {i32,i32,i32} %x, i32 %b, 1
  ret {i32,i32,i32} %y
}
