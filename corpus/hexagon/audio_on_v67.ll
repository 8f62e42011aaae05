; backstop-format: 2
; flags: -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -O2
; expect: LLVM 16: refuted: illegal packet: hexagonv67 lacks the instruction `_ = clip(_,#_)`
; expect: LLVM 19: refuted: illegal packet: hexagonv67 lacks the instruction `_ = clip(_,#_)`
; expect: LLVM 22: refuted: illegal packet: hexagonv67 lacks the instruction `_ = clip(_,#_)`
; expect: native 0: undecided
; RUN: backstop replay %s

; The rule asks for v67, and clip is in the audio extension, which only hexagonv67t has.
target triple = "hexagon-unknown-linux-musl"

define i32 @f(i32 %a) {
  %r = call i32 @llvm.hexagon.A7.clip(i32 %a, i32 7)
  ret i32 %r
}
