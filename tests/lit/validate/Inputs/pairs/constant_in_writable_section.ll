; VERDICT: proved
; A constant holds its initialiser wherever it lies.
target triple = "hexagon-unknown-linux-musl"
@g = constant i32 1
define i32 @f() { %d = load i32, ptr @g
 ret i32 %d }
