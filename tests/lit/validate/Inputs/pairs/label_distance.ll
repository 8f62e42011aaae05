; VERDICT: proved
; The distance between two blocks leads from one to the other.
target triple = "hexagon-unknown-linux-musl"
define i32 @f(i1 zeroext %far) {
  %from = ptrtoint ptr blockaddress(@f, %one) to i32
  %to = ptrtoint ptr blockaddress(@f, %two) to i32
  %distance = sub i32 %to, %from
  %offset = select i1 %far, i32 %distance, i32 0
  %target = getelementptr i8, ptr blockaddress(@f, %one), i32 %offset
  indirectbr ptr %target, [label %one, label %two]
one:
  ret i32 1
two:
  ret i32 2
}
