; One function for each way to be wrong. clauses.s has right and broken code for each.
target triple = "hexagon-unknown-linux-musl"

@table = constant [2 x i32] [i32 7, i32 9]
@counter = external global i32

declare void @first(i32)
declare void @second(i32)
declare void @takes_byte(i8 signext)
declare void @fills(ptr)

define i32 @result(i32 %a, i32 %b) {
  %r = sub i32 %a, %b
  ret i32 %r
}

define i32 @one_input(i32 %a) {
  %r = add i32 %a, 1
  ret i32 %r
}

define i32 @misaligned(ptr %p) {
  %r = load i32, ptr %p, align 2
  ret i32 %r
}

define void @memory(ptr %p, ptr %q) {
  store i32 1, ptr %p
  store i32 2, ptr %q
  ret void
}

define void @call_order(i32 %a) {
  call void @first(i32 1)
  call void @second(i32 2)
  ret void
}

define void @call_argument(i32 %a) {
  call void @first(i32 %a)
  ret void
}

define void @call_dropped(i32 %a) {
  call void @first(i32 %a)
  ret void
}

define void @memory_at_call(i32 %a) {
  store i32 %a, ptr @counter
  call void @first(i32 %a)
  store i32 0, ptr @counter
  ret void
}

define void @volatile_dropped(ptr %p) {
  %unused = load volatile i32, ptr %p
  ret void
}

define void @volatile_order(ptr %p) {
  %q = getelementptr i8, ptr %p, i32 4
  store volatile i32 1, ptr %p
  store volatile i32 2, ptr %q
  ret void
}

define i32 @volatile_repeated(ptr %p) {
  %v = load volatile i32, ptr %p
  ret i32 %v
}

define i32 @callee_saved(i32 %a) {
  ret i32 %a
}

define i32 @caller_saved(i32 %a) {
  call void @first(i32 %a)
  ret i32 %a
}

define void @stack_pointer() {
  ret void
}

define void @stack_alignment(i32 %a) {
  call void @first(i32 %a)
  ret void
}

define i32 @below_the_stack(i32 %a) {
  ret i32 %a
}

define [3 x i32] @past_the_result() {
  ret [3 x i32] zeroinitializer
}

define i32 @freed_frame(i32 %a) {
  ret i32 %a
}

; Each element's spare bit must be clear.
define void @padding(ptr %p) {
  store [2 x i7] [i7 1, i7 1], ptr %p
  ret void
}

define void @alloca_outside() {
  %slot = alloca i32
  call void @fills(ptr %slot)
  ret void
}

define void @return_address(i32 %a) {
  call void @first(i32 %a)
  ret void
}

define zeroext i8 @result_extension(i32 %a) {
  %r = trunc i32 %a to i8
  ret i8 %r
}

define void @argument_extension(i32 %a) {
  %b = trunc i32 %a to i8
  call void @takes_byte(i8 signext %b)
  ret void
}

define i32 @open_bits(i8 %a) {
  %r = zext i8 %a to i32
  ret i32 %r
}

; The right code gives nonsense where the result is poison; the broken code where it is not.
define i32 @poison(i32 %a, i32 %n) {
  %r = shl i32 %a, %n
  ret i32 %r
}

define i64 @frozen() {
  %f = freeze i32 poison
  %low = insertelement <2 x i32> poison, i32 %f, i32 0
  %both = insertelement <2 x i32> %low, i32 %f, i32 1
  %r = bitcast <2 x i32> %both to i64
  ret i64 %r
}

; A negation keeps the payload of a NaN; an addition need not.
define float @nan_payload(float %a) {
  %r = fneg float %a
  ret float %r
}

define float @sign_of_zero(float %a) {
  %r = fadd float %a, 0.0
  ret float %r
}

define i32 @widened_load(ptr %p) {
  %v = load i8, ptr %p, align 2
  %r = zext i8 %v to i32
  ret i32 %r
}

define i32 @speculated_load(ptr %p, i32 %c) {
entry:
  %go = icmp ne i32 %c, 0
  br i1 %go, label %read, label %done
read:
  %v = load i8, ptr %p
  %w = zext i8 %v to i32
  br label %done
done:
  %r = phi i32 [ %w, %read ], [ 0, %entry ]
  ret i32 %r
}

define void @widened_store(ptr %p) {
  store i8 0, ptr %p, align 4
  ret void
}

define i32 @data(i32 %i) {
  %p = getelementptr inbounds [2 x i32], ptr @table, i32 0, i32 %i
  %r = load i32, ptr %p
  ret i32 %r
}

define void @endless(i32 %a) {
  ret void
}

define void @runs_off() {
  ret void
}

define i32 @written_twice(i32 %a) {
  ret i32 %a
}

define i32 @packet_reads_first(i32 %a, i32 %b) {
  %r = add i32 %b, 1
  ret i32 %r
}

define i32 @clobbered_each_round() {
  ret i32 0
}
