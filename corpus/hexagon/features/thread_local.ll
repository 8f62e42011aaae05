; backstop-format: 1
; flags: -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -O2 -relocation-model=pic
; expect: LLVM 16: passes
; expect: LLVM 19: passes
; expect: LLVM 22: passes
; expect: native 0: passes
; RUN: backstop replay %s

; The three models of thread-local storage.
@dynamic = external thread_local global i32
@initial = external thread_local(initialexec) global i32
@local = thread_local(localexec) global i32 0

define i32 @f(i32 %a) {
  %x = load i32, ptr @dynamic
  %y = load i32, ptr @initial
  store i32 %a, ptr @local
  %r = add i32 %x, %y
  ret i32 %r
}
