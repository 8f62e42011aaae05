; VERDICT: proved
; The normal path of an invoke is a call.
target triple = "hexagon-unknown-linux-musl"
declare i32 @g(i32)
declare i32 @personality(...)
define i32 @f(i32 %x) personality ptr @personality {
entry:
  %r = invoke i32 @g(i32 %x) to label %done unwind label %pad
pad:
  %caught = landingpad { ptr, i32 } catch ptr null
  br label %done
done:
  %result = phi i32 [ %r, %entry ], [ -1, %pad ]
  ret i32 %result
}
