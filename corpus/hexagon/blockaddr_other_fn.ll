; backstop-format: 1
; flags: -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -O2
; expect: LLVM 16: crashed: hang, Hexagon constant-extender optimization
; expect: LLVM 19: undecided
; expect: LLVM 22: undecided
; expect: native 0: undecided
; RUN: backstop replay %s

; The compiler never finishes when block addresses of two functions meet.
@slot = global ptr null

define i32 @f() {
entry:
  br label %here
here:
  store volatile ptr blockaddress(@f, %here), ptr @slot
  store volatile ptr blockaddress(@g, %there), ptr @slot
  %p = load volatile ptr, ptr @slot
  %c = icmp ne ptr %p, null
  %r = zext i1 %c to i32
  ret i32 %r
}

define void @g() {
entry:
  br label %there
there:
  ret void
}
