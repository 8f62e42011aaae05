; VERDICT: refuted
; The array may be empty.
target triple = "hexagon-unknown-linux-musl"
@t = external global [0 x i8]
define i8 @f() {
  %p = ptrtoint ptr @t to i8
  ret i8 %p
}
