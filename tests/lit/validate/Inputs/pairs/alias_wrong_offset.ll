; VERDICT: refuted
; Other modules reach the wrong element.
target triple = "hexagon-unknown-linux-musl"
@g = global [2 x i32] [i32 1, i32 2]
@a = alias i32, getelementptr (i8, ptr @g, i32 4)
