; VERDICT: proved
; A device may lie anywhere.
target triple = "hexagon-unknown-linux-musl"
define void @f() {
  store volatile i32 1, ptr inttoptr (i32 u0x70001000 to ptr)
  ret void
}
