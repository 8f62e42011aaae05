; VERDICT: refuted
; The linker may merge two variables.
target triple = "hexagon-unknown-linux-musl"
@g = global i32 1
@h = global i32 1
