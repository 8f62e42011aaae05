; VERDICT: refuted
target triple = "hexagon-unknown-linux-musl"
@g = external global i32
define i32 @f(i1 zeroext %c) {
  br i1 %c, label %read, label %done
read:
  %v = load volatile i32, ptr @g
  ret i32 %v
done:
  ret i32 0
}
