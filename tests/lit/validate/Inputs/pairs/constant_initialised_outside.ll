; VERDICT: unsupported
; Its initialiser may not be what it holds.
target triple = "hexagon-unknown-linux-musl"
@g = externally_initialized constant i32 4
define i32 @f() { %d = load i32, ptr @g
 ret i32 %d }
