#include "verify/result/counterexample.h"

static const StructMember MEMORY_INPUT_MEMBERS[] = {
    {MEMBER(MemoryInput, address, TEXT)},
    {MEMBER(MemoryInput, bytes, TEXT)},
    {MEMBER(MemoryInput, after_calls, COUNT), .beside = ""},
};
const StructType MEMORY_INPUT_TYPE = STRUCT_TYPE(MemoryInput, MEMORY_INPUT_MEMBERS);

static const StructMember CALL_INPUT_MEMBERS[] = {
    {MEMBER(CallInput, callee, TEXT)},
    {MEMBER(CallInput, result, TEXT)},
};
const StructType CALL_INPUT_TYPE = STRUCT_TYPE(CallInput, CALL_INPUT_MEMBERS);

static const StructMember GUARD_CHANGE_MEMBERS[] = {
    {MEMBER(GuardChange, after_offset, COUNT), .beside = ""},
    {MEMBER(GuardChange, flipped_bits, TEXT)},
};
const StructType GUARD_CHANGE_TYPE = STRUCT_TYPE(GuardChange, GUARD_CHANGE_MEMBERS);

static const StructMember THREAD_ACTION_MEMBERS[] = {
    {MEMBER(ThreadAction, atomic, COUNT)},         {MEMBER(ThreadAction, address, TEXT)},
    {MEMBER(ThreadAction, fails, COUNT)},          {MEMBER(ThreadAction, writes, TEXT)},
    {MEMBER(ThreadAction, rewrites_memory, FLAG)},
};
const StructType THREAD_ACTION_TYPE = STRUCT_TYPE(ThreadAction, THREAD_ACTION_MEMBERS);

static const StructMember RULE_ACCESS_MEMBERS[] = {
    {MEMBER(RuleAccess, address, TEXT)},
    {MEMBER(RuleAccess, reads, TEXT)},
    {MEMBER(RuleAccess, writes, TEXT)},
};
const StructType RULE_ACCESS_TYPE = STRUCT_TYPE(RuleAccess, RULE_ACCESS_MEMBERS);

static const StructMember COUNTEREXAMPLE_MEMBERS[] = {
    {MEMBER(Counterexample, arguments, TABLE)},
    {MEMBER(Counterexample, launch, TABLE)},
    {MEMBER(Counterexample, registers, TABLE)},
    {MEMBER(Counterexample, memory, LIST), .type = &MEMORY_INPUT_TYPE},
    {MEMBER(Counterexample, volatile_memory_changes, FLAG)},
    {MEMBER(Counterexample, calls, LIST), .type = &CALL_INPUT_TYPE},
    {MEMBER(Counterexample, stack_pointer, TEXT)},
    {MEMBER(Counterexample, addresses, TABLE)},
    {MEMBER(Counterexample, extra_bytes, TABLE)},
    {MEMBER(Counterexample, stack_guard, STRUCT), .type = &GUARD_CHANGE_TYPE},
    {MEMBER(Counterexample, other_thread, LIST), .type = &THREAD_ACTION_TYPE},
    {MEMBER(Counterexample, values, TABLE)},
    {MEMBER(Counterexample, operands, TABLE)},
    {MEMBER(Counterexample, source, LIST), .type = &RULE_ACCESS_TYPE},
    {MEMBER(Counterexample, code, LIST), .type = &RULE_ACCESS_TYPE},
    {MEMBER(Counterexample, address, TEXT)},
    {MEMBER(Counterexample, expected, TEXT)},
    {MEMBER(Counterexample, actual, TEXT)},
};
const StructType COUNTEREXAMPLE_TYPE = STRUCT_TYPE(Counterexample, COUNTEREXAMPLE_MEMBERS);
