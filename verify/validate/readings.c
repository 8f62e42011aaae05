// A backend may implement some atomic operations in either of two ways, and the code does not say
// which. Each way is a reading of the IR. The code is right if it is right under one of them.
#include "verify/validate/check.h"

static unsigned possible_readings(const Function *function) {
    unsigned readings = 0;
    bool has_fence = false;
    for (LLVMValueRef value = NULL; (value = instruction_after(function->value, value));) {
        if (LLVMIsAAtomicCmpXchgInst(value) && LLVMGetWeak(value))
            readings |= READ_WEAK_AS_STRONG;
        if ((LLVMIsALoadInst(value) || LLVMIsAStoreInst(value)) &&
            LLVMGetOrdering(value) > LLVMAtomicOrderingMonotonic)
            readings |= READ_BARRIERS_AT_ACCESSES;
        if (LLVMIsAFenceInst(value) && LLVMIsAtomicSingleThread(value))
            readings |= READ_BARRIERS_FOR_SIGNALS;
        else if (LLVMIsAFenceInst(value))
            has_fence = true;
    }
    // A spare barrier matters only if it can be taken for a fence's.
    return has_fence ? readings : readings & READ_WEAK_AS_STRONG;
}

static bool holds(Conclusion conclusion) {
    return conclusion.verdict == VERDICT_PROVED || conclusion.verdict == VERDICT_BOUNDED;
}

Conclusion check_each_reading(Check *check, Conclusion (*check_one)(Check *check)) {
    Function *function = check->function;
    Conclusion first = check_one(check);
    if (holds(first) || !function->has_atomics)
        return first;
    unsigned possible = possible_readings(function);
    StackLayout *stack_layout = check->stack_layout;
    for (unsigned reading = 1; reading <= possible && !holds(first); reading++) {
        if (reading & ~possible || (first.counterexample && reading != READ_WEAK_AS_STRONG))
            continue;
        function->reading = reading;
        Conclusion other = check_one(check);
        // Nothing obliges the code to have the spare barriers, so their absence is no fault.
        if (holds(other) || (first.counterexample && !other.counterexample)) {
            replay_free(first.counterexample);
            first = other;
        }
        replay_free(other.counterexample);
    }
    function->reading = 0;
    check->stack_layout = stack_layout;
    return first;
}
