; VERDICT: proved
; A weak symbol is tested before it is read.
target triple = "hexagon-unknown-linux-musl"
@w = extern_weak global i32
define i32 @f() {
  %c = icmp eq ptr @w, null
  br i1 %c, label %n, label %y
y:
  %v = load i32, ptr @w
  ret i32 %v
n:
  ret i32 0
}
