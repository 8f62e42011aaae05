; VERDICT: refuted
; The copy that the linker picks has other neighbours.
target triple = "hexagon-unknown-linux-musl"
$g = comdat any
@g = linkonce_odr constant i32 2, comdat
define i32 @f() {
  ret i32 3
}
