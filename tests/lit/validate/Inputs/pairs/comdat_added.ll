; VERDICT: refuted
; The linker may drop the global with a group that it is no part of.
target triple = "hexagon-unknown-linux-musl"
@g = global i32 1
