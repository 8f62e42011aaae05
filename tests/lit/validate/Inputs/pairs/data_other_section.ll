; VERDICT: refuted
; A linker script would not find it.
target triple = "hexagon-unknown-linux-musl"
@g = global i32 1, section ".table"
