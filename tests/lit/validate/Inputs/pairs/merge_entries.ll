; VERDICT: proved
; Each entry is reached through its own relocation.
target triple = "hexagon-unknown-linux-musl"
define i32 @f() {
  ret i32 3
}
