; VERDICT: proved
; The addresses that leave the function say where the blocks lie.
target triple = "hexagon-unknown-linux-musl"
declare ptr @pick(ptr, ptr)
define i32 @f() {
  %target = call ptr @pick(ptr blockaddress(@f, %one), ptr blockaddress(@f, %two))
  indirectbr ptr %target, [label %one, label %two]
one:
  ret i32 1
two:
  ret i32 2
}
