; RUN: backstop compile %s -S | FileCheck %s --check-prefix=TEXT
; TEXT:      sum: ; redwood, {{[0-9]+}} registers, {{[1-9]}} stack entries, 0 bytes of LDS
; TEXT-NEXT:   0  ALU @{{[0-9]+}} COUNT:{{[0-9]+}} KC0[CB0:0-32]
; TEXT-NEXT:   1  LOOP_START_DX10 @7
; TEXT:           MEM_RAT MSKOR
; TEXT-NEXT:      NOP END_OF_PROGRAM
; TEXT:           PRED_SET{{.*}} UPDATE_MASK }
; TEXT:      shade:
; TEXT:           EXPORT PIXEL 0, T0.XYZW
; TEXT-NEXT:      EXPORT_DONE PIXEL 1, T{{.*}} END_OF_PROGRAM

; RUN: backstop run %s --function sum -- 0x1002 100 | FileCheck %s --check-prefix=SUM
; RUN: backstop run %s --function sum --mcpu cayman -- 0x1002 100 | FileCheck %s --check-prefix=SUM
; SUM: global[0x1002] = 0x1356

; RUN: backstop run %s --function shade -- '<1.0, -2.0, 0.5, 0.0>' | FileCheck %s --check-prefix=SHADE
; SHADE:      killed
; SHADE-NEXT: pixel[0].x = 0x3f800000
; SHADE:      pixel[1].y = 0xc0800000

; RUN: export FAULT=sub-as-add
; RUN: %exits 1 backstop validate %s --function numbered --backend faulty-llc | FileCheck %s --check-prefix=WRONG
; WRONG:      numbered: refuted: memory at the return
; WRONG:      tidig.y = 0x
; WRONG:      ADD_INT

target triple = "r600--"

define amdgpu_kernel void @sum(ptr addrspace(1) %out, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [0, %entry], [%j, %loop]
  %s = phi i32 [0, %entry], [%r, %loop]
  %r = add i32 %s, %i
  %j = add i32 %i, 1
  %c = icmp ult i32 %j, %n
  br i1 %c, label %loop, label %exit
exit:
  %h = trunc i32 %r to i16
  store i16 %h, ptr addrspace(1) %out
  ret void
}

define amdgpu_ps void @shade(<4 x float> inreg %a) {
  %y = extractelement <4 x float> %a, i32 1
  call void @llvm.r600.kill(float %y)
  %b = fadd <4 x float> %a, %a
  call void @llvm.r600.store.swizzle(<4 x float> %a, i32 0, i32 0)
  call void @llvm.r600.store.swizzle(<4 x float> %b, i32 1, i32 0)
  ret void
}

define amdgpu_kernel void @numbered(ptr addrspace(1) %out, i32 %a) {
  %i = call i32 @llvm.r600.read.tidig.y()
  %r = sub i32 %a, %i
  store i32 %r, ptr addrspace(1) %out
  ret void
}
