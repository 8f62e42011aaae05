; backstop-format: 1
; flags: -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -O2
; expect: LLVM 16: refuted: wrong code for call void (ptr)
; expect: LLVM 19: refuted: wrong code for call void (ptr)
; expect: LLVM 22: refuted: wrong code from the pass 'machine-cse': load
; expect: native 0: passes
; RUN: backstop replay %s
; counterexample: {"arguments": {"a": "0x70001238"}, "memory": [{"address": "entry sp+0", "bytes": "00 b0 07 20 00 00 00 00 00 f0 09 20 00 00 00 40 00 80 01 20 00 90 06 20", "after_calls": 0}, {"address": "entry sp+0", "bytes": "00 00 00 40 00 00 80 3f 02 00 00 00 00 70 04 20 00 c0 08 20 00 70 07 20", "after_calls": 2}], "calls": [{"callee": "@h", "result": ""}, {"callee": "@g", "result": ""}], "expected": "{0x40000000, 0x3f800000, 0x00000002, 0x20047000, 0x2008c000, 0x20077000}", "actual": "{0x2007b000, 0x00000000, 0x2009f000, 0x40000000, 0x20018000, 0x20069000}"}

; A byval parameter is marked as never changing, so its loads are reused after @g has written to it.
declare void @g(ptr)
declare void @h(ptr byval([24 x i8]) align 8)

define void @f(ptr byval([24 x i8]) align 8 %a) {
  call void @h(ptr byval([24 x i8]) align 8 %a)
  call void @g(ptr %a)
  call void @h(ptr byval([24 x i8]) align 8 %a)
  ret void
}
