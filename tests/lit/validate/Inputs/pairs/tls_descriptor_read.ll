; VERDICT: refuted
; The entry for the dynamic model holds a module's number, and no address.
target triple = "hexagon-unknown-linux-musl"
@t = external thread_local global i32
define ptr @f() {
  ret ptr @t
}
