; VERDICT: proved
; An array of unstated length.
target triple = "hexagon-unknown-linux-musl"
@t = external global [0 x i8]
define i8 @f(i32 %i) {
  %p = getelementptr inbounds i8, ptr @t, i32 %i
  %v = load i8, ptr %p
  ret i8 %v
}
