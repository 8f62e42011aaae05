; VERDICT: refuted
; The linker merges two constants whose addresses must differ.
target triple = "hexagon-unknown-linux-musl"
@g = constant i32 1
@h = constant i32 1
