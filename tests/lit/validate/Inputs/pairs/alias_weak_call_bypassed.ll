; VERDICT: refuted
; The call goes to the aliasee, though another object may define the alias.
target triple = "hexagon-unknown-linux-musl"
@a = weak alias void (), ptr @g
define void @g() {
  ret void
}
define void @f() {
  tail call void @a()
  ret void
}
