; VERDICT: refuted
target triple = "hexagon-unknown-linux-musl"
define i32 @f(i32 %x, i32 %v) {
  %p = alloca i32
  store i32 %x, ptr %p
  %o = atomicrmw add ptr %p, i32 %v seq_cst
  %n = load i32, ptr %p
  ret i32 %n
}
