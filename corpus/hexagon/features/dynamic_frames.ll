; backstop-format: 2
; flags: -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -O2 -mllvm -hexagon-small-data-threshold=0
; expect: LLVM 16: passes
; expect: LLVM 19: passes
; expect: LLVM 22: passes
; expect: native 0: passes
; RUN: backstop replay %s

; A local of variable size, and the addresses of the frame and of the return.
declare void @consume(ptr)
declare ptr @llvm.returnaddress(i32)
declare ptr @llvm.frameaddress.p0(i32)

define void @dynamic(i8 %size) {
  %p = alloca i8, i8 %size, align 16
  call void @consume(ptr %p)
  ret void
}

define void @addresses() {
  %r = call ptr @llvm.returnaddress(i32 0)
  %f = call ptr @llvm.frameaddress.p0(i32 1)
  call void @consume(ptr %r)
  call void @consume(ptr %f)
  ret void
}
