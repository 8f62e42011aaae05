; R600 and R700 have their own opcodes, slots and fields.
; RUN: backstop validate %s -j1 --mcpu r600 | FileCheck %s
; RUN: backstop validate %s -j1 --mcpu rv670 | FileCheck %s
; RUN: backstop validate %s -j1 --mcpu rv770 | FileCheck %s
; CHECK: 4 functions: 4 proved
; RUN: backstop compile %s -S -o - --mcpu r600 | FileCheck %s --check-prefixes=TEXT,R600
; RUN: backstop compile %s -S -o - --mcpu rv770 | FileCheck %s --check-prefixes=TEXT,R700

; RUN: backstop compile %s -o %t.o --mcpu rv770
; RUN: sed 's/= ashr/= lshr/' %s > %t.ll
; RUN: %exits 1 backstop validate %t.ll --object %t.o --function integers | FileCheck %s --check-prefix=WRONG
; WRONG: integers: refuted
target triple = "r600--"

; TEXT-LABEL: integers:
; TEXT: EXPORT_DONE PIXEL 0
; R600-DAG: t: ASHR_INT
; R700-DAG: {{[xyzw]}}: ASHR_INT
; TEXT-DAG: t: MULLO_INT
; TEXT-LABEL: floats:
define amdgpu_ps void @integers(<4 x i32> inreg %a) {
  %x = extractelement <4 x i32> %a, i32 0
  %y = extractelement <4 x i32> %a, i32 1
  %shifted = ashr i32 %x, 3
  %product = mul i32 %x, %y
  %is_zero = icmp eq i32 %y, 0
  %chosen = select i1 %is_zero, i32 %x, i32 %product
  %f = sitofp i32 %chosen to float
  %g = bitcast i32 %shifted to float
  %first = insertelement <4 x float> zeroinitializer, float %f, i32 0
  %r = insertelement <4 x float> %first, float %g, i32 1
  call void @llvm.r600.store.swizzle(<4 x float> %r, i32 0, i32 0)
  ret void
}

define amdgpu_vs void @floats(<4 x float> inreg %a, <4 x float> inreg %b) {
  %c = load <4 x float>, ptr addrspace(8) null
  %product = fmul <4 x float> %a, %c
  %r = fadd <4 x float> %product, %b
  call void @llvm.r600.store.swizzle(<4 x float> %r, i32 60, i32 1)
  ret void
}

define amdgpu_ps void @sample(<4 x float> inreg %a) {
  %r = call <4 x float> @llvm.r600.tex(<4 x float> %a, i32 0, i32 0, i32 0, i32 2, i32 1, i32 1, i32 1, i32 1, i32 1)
  call void @llvm.r600.store.swizzle(<4 x float> %r, i32 0, i32 0)
  ret void
}

define amdgpu_ps void @loop(<4 x i32> inreg %a) {
entry:
  %x = extractelement <4 x i32> %a, i32 0
  br label %again
again:
  %i = phi i32 [ 0, %entry ], [ %next, %again ]
  %v = phi i32 [ %x, %entry ], [ %w, %again ]
  %w = shl i32 %v, 1
  %next = add i32 %i, 1
  %is_done = icmp eq i32 %next, 3
  br i1 %is_done, label %done, label %again
done:
  %f = bitcast i32 %w to float
  %r = insertelement <4 x float> zeroinitializer, float %f, i32 0
  call void @llvm.r600.store.swizzle(<4 x float> %r, i32 0, i32 0)
  ret void
}
