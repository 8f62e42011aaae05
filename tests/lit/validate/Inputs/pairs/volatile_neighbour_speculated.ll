; VERDICT: proved
target triple = "hexagon-unknown-linux-musl"
define i32 @f(ptr dereferenceable(8) align 4 %p, i1 zeroext %c) {
  %u = load volatile i32, ptr %p
  br i1 %c, label %read, label %done
read:
  %q = getelementptr i8, ptr %p, i32 4
  %v = load i32, ptr %q
  ret i32 %v
done:
  ret i32 0
}
