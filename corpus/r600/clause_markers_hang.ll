; backstop-format: 1
; flags: -mtriple=r600-- -mcpu=redwood -O0
; expect: LLVM 16: crashed: hang, R600 Emit Clause Markers Pass
; expect: LLVM 19: crashed: hang, R600 Emit Clause Markers Pass
; expect: LLVM 22: crashed: hang, R600 Emit Clause Markers Pass
; expect: native 0: passes
; RUN: backstop replay %s

; With this many live values, the pass that marks out clauses does not end.
@table = internal addrspace(4) constant [64 x i8] zeroinitializer, align 8
@table.1 = internal addrspace(4) constant [608 x i8] zeroinitializer, align 8

declare void @llvm.r600.store.swizzle(<4 x float>, i32, i32)

define amdgpu_ps void @f() {
entry:
  %slot = alloca [4 x i32], align 8, addrspace(5)
  %v2 = load volatile i32, ptr addrspace(4) getelementptr inbounds (i8, ptr addrspace(4) @table, i32 4), align 4
  %v7 = load volatile i128, ptr addrspace(4) @table.1, align 8
  %v8 = load volatile i128, ptr addrspace(4) getelementptr inbounds (i8, ptr addrspace(4) @table.1, i32 16), align 8
  %v9 = load volatile i128, ptr addrspace(4) getelementptr inbounds (i8, ptr addrspace(4) @table.1, i32 32), align 8
  %v10 = load volatile i128, ptr addrspace(4) getelementptr inbounds (i8, ptr addrspace(4) @table.1, i32 48), align 8
  %v11 = load volatile i128, ptr addrspace(4) getelementptr inbounds (i8, ptr addrspace(4) @table.1, i32 64), align 8
  %v12 = load volatile i128, ptr addrspace(4) getelementptr inbounds (i8, ptr addrspace(4) @table.1, i32 80), align 8
  %v13 = load volatile i128, ptr addrspace(4) getelementptr inbounds (i8, ptr addrspace(4) @table.1, i32 96), align 8
  %v14 = load volatile i128, ptr addrspace(4) getelementptr inbounds (i8, ptr addrspace(4) @table.1, i32 112), align 8
  %v15 = load volatile i128, ptr addrspace(4) getelementptr inbounds (i8, ptr addrspace(4) @table.1, i32 128), align 8
  %v16 = load volatile i128, ptr addrspace(4) getelementptr inbounds (i8, ptr addrspace(4) @table.1, i32 144), align 8
  %v17 = load volatile i128, ptr addrspace(4) getelementptr inbounds (i8, ptr addrspace(4) @table.1, i32 160), align 8
  %v18 = load volatile i128, ptr addrspace(4) getelementptr inbounds (i8, ptr addrspace(4) @table.1, i32 176), align 8
  %v19 = load volatile i128, ptr addrspace(4) getelementptr inbounds (i8, ptr addrspace(4) @table.1, i32 192), align 8
  %v20 = load volatile i128, ptr addrspace(4) getelementptr inbounds (i8, ptr addrspace(4) @table.1, i32 208), align 8
  %v21 = load volatile i128, ptr addrspace(4) getelementptr inbounds (i8, ptr addrspace(4) @table.1, i32 224), align 8
  %v22 = load volatile i128, ptr addrspace(4) getelementptr inbounds (i8, ptr addrspace(4) @table.1, i32 240), align 8
  %v23 = load volatile i128, ptr addrspace(4) getelementptr inbounds (i8, ptr addrspace(4) @table.1, i32 256), align 8
  %v24 = load volatile i128, ptr addrspace(4) getelementptr inbounds (i8, ptr addrspace(4) @table.1, i32 272), align 8
  %v25 = load volatile i128, ptr addrspace(4) getelementptr inbounds (i8, ptr addrspace(4) @table.1, i32 288), align 8
  %v26 = load volatile i128, ptr addrspace(4) getelementptr inbounds (i8, ptr addrspace(4) @table.1, i32 304), align 8
  %v27 = load volatile i128, ptr addrspace(4) getelementptr inbounds (i8, ptr addrspace(4) @table.1, i32 320), align 8
  %v28 = load volatile i128, ptr addrspace(4) getelementptr inbounds (i8, ptr addrspace(4) @table.1, i32 336), align 8
  %v29 = load volatile i128, ptr addrspace(4) getelementptr inbounds (i8, ptr addrspace(4) @table.1, i32 352), align 8
  %v30 = load volatile i128, ptr addrspace(4) getelementptr inbounds (i8, ptr addrspace(4) @table.1, i32 368), align 8
  %v31 = load volatile i128, ptr addrspace(4) getelementptr inbounds (i8, ptr addrspace(4) @table.1, i32 384), align 8
  %v32 = load volatile i128, ptr addrspace(4) getelementptr inbounds (i8, ptr addrspace(4) @table.1, i32 400), align 8
  %v33 = load volatile i128, ptr addrspace(4) getelementptr inbounds (i8, ptr addrspace(4) @table.1, i32 416), align 8
  %v34 = load volatile i128, ptr addrspace(4) getelementptr inbounds (i8, ptr addrspace(4) @table.1, i32 432), align 8
  %v35 = load volatile i128, ptr addrspace(4) getelementptr inbounds (i8, ptr addrspace(4) @table.1, i32 448), align 8
  %v36 = load volatile i128, ptr addrspace(4) getelementptr inbounds (i8, ptr addrspace(4) @table.1, i32 464), align 8
  %v37 = load volatile i128, ptr addrspace(4) getelementptr inbounds (i8, ptr addrspace(4) @table.1, i32 480), align 8
  %v38 = load volatile i128, ptr addrspace(4) getelementptr inbounds (i8, ptr addrspace(4) @table.1, i32 496), align 8
  %v39 = load volatile i128, ptr addrspace(4) getelementptr inbounds (i8, ptr addrspace(4) @table.1, i32 512), align 8
  %v40 = load volatile i128, ptr addrspace(4) getelementptr inbounds (i8, ptr addrspace(4) @table.1, i32 528), align 8
  %v41 = load volatile i128, ptr addrspace(4) getelementptr inbounds (i8, ptr addrspace(4) @table.1, i32 544), align 8
  %v42 = load volatile i128, ptr addrspace(4) getelementptr inbounds (i8, ptr addrspace(4) @table.1, i32 560), align 8
  %v43 = load volatile i128, ptr addrspace(4) getelementptr inbounds (i8, ptr addrspace(4) @table.1, i32 576), align 8
  %v44 = load volatile i128, ptr addrspace(4) getelementptr inbounds (i8, ptr addrspace(4) @table.1, i32 592), align 8
  store i32 %v2, ptr addrspace(5) %slot, align 4
  %v57 = xor i128 %v35, %v36
  %v58 = add i128 %v34, %v57
  %v59 = sub i128 %v33, %v58
  %v60 = add i128 %v32, %v59
  %v61 = xor i128 %v31, %v60
  %v62 = sub i128 %v30, %v61
  %v63 = add i128 %v29, %v62
  %v64 = xor i128 %v28, %v63
  %v65 = add i128 %v27, %v64
  %v66 = xor i128 %v26, %v65
  %v67 = sub i128 %v25, %v66
  %v68 = xor i128 %v24, %v67
  %v69 = xor i128 %v23, %v68
  %v70 = xor i128 %v22, %v69
  %v71 = add i128 %v21, %v70
  %v72 = add i128 %v20, %v71
  %v73 = xor i128 %v19, %v72
  %v74 = sub i128 %v18, %v73
  %v75 = add i128 %v17, %v74
  %v76 = xor i128 %v16, %v75
  %v77 = sub i128 %v15, %v76
  %v78 = add i128 %v14, %v77
  %v79 = xor i128 %v13, %v78
  %v80 = sub i128 %v12, %v79
  %v81 = sub i128 %v11, %v80
  %v82 = add i128 %v10, %v81
  %v83 = add i128 %v9, %v82
  %v84 = add i128 %v8, %v83
  %v85 = add i128 %v7, %v84
  %v101 = trunc i128 %v85 to i32
  %v102 = bitcast i32 %v101 to float
  %v104 = trunc i128 32 to i32
  %v105 = bitcast i32 %v104 to float
  %v107 = trunc i128 64 to i32
  %v108 = bitcast i32 %v107 to float
  %v109 = lshr i128 %v85, 96
  %v110 = trunc i128 %v109 to i32
  %v111 = bitcast i32 %v110 to float
  %v112 = insertelement <4 x float> poison, float %v102, i32 2
  %v113 = insertelement <4 x float> %v112, float %v105, i32 3
  %v114 = insertelement <4 x float> %v113, float %v108, i32 0
  %v115 = insertelement <4 x float> %v114, float %v111, i32 1
  call void @llvm.r600.store.swizzle(<4 x float> %v115, i32 1, i32 0)
  ret void
}
