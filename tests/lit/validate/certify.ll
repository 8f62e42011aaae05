; Z3 confirms each proof, and cvc5 agrees with the files that it was given.
; RUN: rm -rf %t && mkdir %t && cd %t
; RUN: %exits 3 backstop validate %s --smt-dir 'my queries' --timeout 300 -j1 --json 2> summary > results
; RUN: jq -r '"\(.name) \(.verdict) \(.certified) \(.smt_files | length > 0)"' results | FileCheck %s --match-full-lines
; RUN: FileCheck %s --check-prefix=SUMMARY < summary
; RUN: cat 'my queries'/certify.ll-mix-*.smt2 | FileCheck %s --check-prefix=FILE
; RUN: backstop prove %S/../../../examples/amdil.td -DWITHOUT_CONVERSIONS --smt-dir 'my queries' --timeout 300 | FileCheck %s --check-prefix=RULES
; RUN: %S/Inputs/solve.sh 'my queries' | FileCheck %s --check-prefix=SOLVED

; Without the flag nothing is claimed, and a folder that cannot be written is bad usage.
; RUN: backstop validate %s --function mix --json | jq -e 'has("certified") | not'
; RUN: %exits 2 backstop validate %s --smt-dir summary/folder 2>&1 | grep summary/folder
; RUN: %exits 2 backstop prove --no-certify --certify 2>&1 | grep -e --no-certify

; SUMMARY:      Z3 confirmed 7 of the 7 proofs
; SUMMARY-NEXT: 8 functions: 7 proved, 1 unsupported
; RULES:        Z3 confirmed 11 of the 11 proofs
; SOLVED:       {{[1-9][0-9]}} unsat

; FILE: ; {{.*}}certify.ll: mix
; FILE: ; Claim: the machine code refines the IR
; FILE: (set-logic QF_BV)
; FILE: (declare-const t{{[0-9]+}}.{{.*}} (_ BitVec 32))
; FILE: (check-sat)

@table = constant [4 x i16] [i16 3, i16 1, i16 4, i16 1]
@counter = global i32 7

; CHECK: mix proved true true
define i32 @mix(i32 %a, i32 %b) {
  %bit = shl i32 1, %b
  %r = or i32 %a, %bit
  ret i32 %r
}

; CHECK: alias proved true true
define i32 @alias(ptr %p, ptr %q, i32 %a) {
  store i32 %a, ptr %p
  store i8 1, ptr %q
  %r = load i32, ptr %p
  ret i32 %r
}

; CHECK: globals proved true true
define i16 @globals(i32 %i) {
  %place = getelementptr inbounds [4 x i16], ptr @table, i32 0, i32 %i
  store i32 %i, ptr @counter
  %r = load i16, ptr %place
  ret i16 %r
}

declare void @use(ptr)

; CHECK: frame proved true true
define float @frame(float %a) {
  %slot = alloca float
  store float %a, ptr %slot
  call void @use(ptr %slot)
  %b = load float, ptr %slot
  %r = fsub float %b, %a
  ret float %r
}

; The next two take a chain of lemmas.
; CHECK: tenth proved true true
define i32 @tenth(i32 %a) {
  %r = udiv i32 %a, 10
  ret i32 %r
}

; CHECK: product proved true true
define i64 @product(i64 %a, i64 %b) {
  %r = mul i64 %a, %b
  ret i64 %r
}

; CHECK: frozen proved true true
define i32 @frozen(i32 %a) {
  %any = freeze i32 undef
  %r = and i32 %any, %a
  ret i32 %r
}

; CHECK: unmodelled unsupported null false
define i1000 @unmodelled(i1000 %a) {
  ret i1000 %a
}
