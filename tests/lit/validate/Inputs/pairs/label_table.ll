; VERDICT: proved
; The table says where the blocks lie.
target triple = "hexagon-unknown-linux-musl"
@labels = constant [2 x ptr] [ptr blockaddress(@f, %one), ptr blockaddress(@f, %two)]
define i32 @f(i32 %i) {
  %place = getelementptr inbounds ptr, ptr @labels, i32 %i
  %target = load ptr, ptr %place
  indirectbr ptr %target, [label %one, label %two]
one:
  ret i32 1
two:
  ret i32 2
}
