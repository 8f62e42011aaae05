; VERDICT: refuted
; Two objects with this comdat would both define @g.
target triple = "hexagon-unknown-linux-musl"
$k = comdat any
@g = global i32 1, comdat($k)
@k = linkonce_odr global i32 1, comdat
