// The functions of clauses.ll. With BROKEN=1 each has one fault.
	.macro fn name
	.globl \name
	.type \name,@function
\name:
	.endm
	.macro end name
	.size \name,.-\name
	.endm

	fn result
	.if BROKEN
	{ r0 = sub(r1,r0); jumpr r31 }
	.else
	{ r0 = sub(r0,r1); jumpr r31 }
	.endif
	end result

	fn one_input
	{ r0 = add(r0,#1) }
	.if BROKEN
	{ r1 = mpyi(r0,r0); p1 = cmp.gt(r0,#0) }
	{ r1 = add(r0,r1) }
	{ p0 = cmp.eq(r1,##0x4b5c7e12) }
	{ if (p0) r0 = #0 }
	.endif
	{ jumpr r31 }
	end one_input

	fn misaligned
	.if BROKEN
	{ r0 = memw(r0+#0) }
	.else
	{ r0 = memuh(r0+#0); r1 = memuh(r0+#2) }
	{ r0 = combine(r1.l,r0.l) }
	.endif
	{ jumpr r31 }
	end misaligned

	fn memory
	.if BROKEN
	{ memw(r1+#0) = #2 }
	{ memw(r0+#0) = #1 }
	.else
	{ memw(r0+#0) = #1 }
	{ memw(r1+#0) = #2 }
	.endif
	{ jumpr r31 }
	end memory

	fn call_order
	{ allocframe(#0) }
	.if BROKEN
	{ r0 = #2; call second }
	{ r0 = #1; call first }
	.else
	{ r0 = #1; call first }
	{ r0 = #2; call second }
	.endif
	{ dealloc_return }
	end call_order

	fn call_argument
	{ allocframe(#0) }
	{ r0 = add(r0,#BROKEN); call first }
	{ dealloc_return }
	end call_argument

	fn call_dropped
	{ allocframe(#0) }
	.if !BROKEN
	{ call first }
	.endif
	{ dealloc_return }
	end call_dropped

	fn memory_at_call
	{ allocframe(#0) }
	.if !BROKEN
	{ memw(##counter) = r0 }
	.endif
	{ call first }
	{ r0 = #0 }
	{ memw(##counter) = r0 }
	{ dealloc_return }
	end memory_at_call

	fn volatile_dropped
	.if !BROKEN
	{ r0 = memw(r0+#0) }
	.endif
	{ jumpr r31 }
	end volatile_dropped

	fn volatile_order
	.if BROKEN
	{ memw(r0+#4) = #2 }
	{ memw(r0+#0) = #1 }
	.else
	{ memw(r0+#0) = #1 }
	{ memw(r0+#4) = #2 }
	.endif
	{ jumpr r31 }
	end volatile_order

	fn volatile_repeated
	{ r1 = memw(r0+#0) }
	.if BROKEN
	{ r2 = memw(r0+#0) }
	.endif
	{ r0 = r1; jumpr r31 }
	end volatile_repeated

	fn callee_saved
	.if BROKEN
	{ r16 = #0 }
	.else
	{ r15 = #0 }
	.endif
	{ jumpr r31 }
	end callee_saved

	fn caller_saved
	{ allocframe(#8) }
	{ r7 = r0; memw(r29+#0) = r0 }
	{ call first }
	.if BROKEN
	{ r0 = r7 }
	.else
	{ r0 = memw(r29+#0) }
	.endif
	{ dealloc_return }
	end caller_saved

	fn stack_pointer
	{ r29 = add(r29,#-16) }
	{ r29 = add(r29,#16-8*BROKEN); jumpr r31 }
	end stack_pointer

	fn stack_alignment
	{ allocframe(#0) }
	{ r29 = add(r29,#-8+4*BROKEN) }
	{ call first }
	{ dealloc_return }
	end stack_alignment

	fn below_the_stack
	{ allocframe(#8) }
	{ memw(r29+#-4*BROKEN) = r0 }
	{ dealloc_return }
	end below_the_stack

	fn past_the_result
	{ memw(r0+#0) = #0; memw(r0+#4) = #0 }
	{ memw(r0+#8) = #0; memw(r0+#4+8*BROKEN) = #0 }
	{ jumpr r31 }
	end past_the_result

	fn freed_frame
	{ r29 = add(r29,#-8) }
	{ r29 = add(r29,#8) }
	{ memw(r29+#-8) = r0 }
	.if BROKEN
	{ r29 = add(r29,#-8) }
	{ r0 = memw(r29+#0); r29 = add(r29,#8) }
	.endif
	{ jumpr r31 }
	end freed_frame

	fn padding
	{ memb(r0+#0) = #1 }
	{ memb(r0+#1) = #1 - 128*BROKEN; jumpr r31 }
	end padding

	fn alloca_outside
	{ allocframe(#8) }
	{ r0 = add(r29,#-8*BROKEN); call fills }
	{ dealloc_return }
	end alloca_outside

	fn return_address
	.if BROKEN
	{ r31 = add(r31,#4) }
	.endif
	{ allocframe(#0) }
	{ call first }
	{ dealloc_return }
	end return_address

	fn result_extension
	.if BROKEN
	{ r0 = sxtb(r0); jumpr r31 }
	.else
	{ r0 = zxtb(r0); jumpr r31 }
	.endif
	end result_extension

	fn argument_extension
	{ allocframe(#0) }
	.if !BROKEN
	{ r0 = sxtb(r0) }
	.endif
	{ call takes_byte }
	{ dealloc_return }
	end argument_extension

	fn open_bits
	.if !BROKEN
	{ r0 = zxtb(r0) }
	.endif
	{ jumpr r31 }
	end open_bits

	fn poison
	{ r0 = asl(r0,r1); p0 = cmp.gtu(r1,#31-BROKEN) }
	{ if (p0) r0 = #77; jumpr r31 }
	end poison

	fn frozen
	{ r1:0 = combine(#5,#5+BROKEN); jumpr r31 }
	end frozen

	fn nan_payload
	{ r0 = togglebit(r0,#31) }
	.if BROKEN
	{ p0 = sfcmp.uo(r0,r0) }
	{ if (p0) r0 = #-1 }
	.endif
	{ jumpr r31 }
	end nan_payload

	fn sign_of_zero
	.if !BROKEN
	{ r1 = #0 }
	{ r0 = sfadd(r0,r1) }
	.endif
	{ jumpr r31 }
	end sign_of_zero

	fn widened_load
	.if BROKEN
	{ r1 = memub(r0+#2) }
	.endif
	{ r0 = memuh(r0+#0) }
	{ r0 = zxtb(r0); jumpr r31 }
	end widened_load

	fn speculated_load
	{ p0 = cmp.eq(r1,#0) }
	.if BROKEN
	{ r0 = memub(r0+#0) }
	.else
	{ if (!p0) r0 = memub(r0+#0) }
	.endif
	{ if (p0) r0 = #0; jumpr r31 }
	end speculated_load

	fn widened_store
	.if BROKEN
	{ r1 = memw(r0+#0) }
	{ r1 = and(r1,#-256) }
	{ memw(r0+#0) = r1 }
	.else
	{ memb(r0+#0) = #0 }
	.endif
	{ jumpr r31 }
	end widened_store

	fn data
	{ r0 = memw(r0<<#2+##table); jumpr r31 }
	end data

	fn endless
	{ p0 = cmp.eq(r0,#3) }
	.if BROKEN
1:	{ if (p0) jump 1b }
	.endif
	{ jumpr r31 }
	end endless

	fn runs_off
	{ nop }
	.if !BROKEN
	{ jumpr r31 }
	.endif
	end runs_off

	fn written_twice
	// { r1 = #1; r2 = #2 }, or the same with r1 twice: no assembler writes that.
	.word 0x78004021, 0x7800c042 - BROKEN
	{ jumpr r31 }
	end written_twice

	fn packet_reads_first
	.if BROKEN
	{ r2 = r1; r0 = add(r2,#1) }
	.else
	{ r2 = r1 }
	{ r0 = add(r2,#1) }
	.endif
	{ jumpr r31 }
	end packet_reads_first

	// What a routine leaves in r5 need not be the same in both rounds, so it does not cancel.
	fn clobbered_each_round
	{ allocframe(#8) }
	{ memd(r29+#0) = r17:16; r17:16 = combine(#2,#0) }
1:	{ r0 = r17; r1 = #1; call __hexagon_udivsi3 }
	.if BROKEN
	{ r16 = xor(r16,r5) }
	.endif
	{ r17 = add(r17,#-1) }
	{ p0 = cmp.eq(r17,#0) }
	{ if (!p0) jump 1b }
	{ r0 = r16; r17:16 = memd(r29+#0) }
	{ dealloc_return }
	end clobbered_each_round

	.section .rodata
	.p2align 2
	.globl table
	.type table,@object
table:
	.word 7, 9 + BROKEN
	.size table,8
