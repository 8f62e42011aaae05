// A pointer from outside that reaches a known object belongs to that object. Then all that the IR
// says of the pointer must fit the object too, and a backend's alias analysis counts on it.
#include "verify/ir/derivation.h"
#include "verify/ir/run.h"

static Term leaves(Span bounds, Term address, Term length) {
    return t_not(span_holds(bounds, address, length));
}

static uint64_t promised_bytes(Position position) {
    uint64_t always = attribute_number(position, "dereferenceable");
    uint64_t unless_null = attribute_number(position, "dereferenceable_or_null");
    return MIN(MAX(always, unless_null), UINT32_MAX);
}

static Term argument_conflict(const Behaviour *behaviour, const Access *access, Derivation from,
                              const Object *object, Span bounds) {
    LLVMValueRef function = behaviour->setting.function->value;
    unsigned index = 0;
    while (LLVMGetParam(function, index) != from.base)
        index++;
    Term start = t_offset(behaviour->arguments[index].lanes[0].bits, object->base);
    uint64_t promised = promised_bytes(parameter_of(function, index));
    Term conflict = promised || from.all_inbounds ? leaves(bounds, start, t_like(start, promised))
                                                  : t_like(access->when, 0);
    FOR_EACH (Access, other, behaviour->accesses)
        if (other->pointer && other->epoch <= access->epoch &&
            derivation_of(other->pointer).base == from.base)
            conflict =
                t_or(conflict, t_and(other->when, leaves(bounds, other->address, other->length)));
    return conflict;
}

static bool has_promised_bytes(LLVMValueRef base) {
    return (is_call_site(base) && promised_bytes(result_of(base))) ||
           (LLVMIsAInstruction(base) && (metadata_find(base, "dereferenceable") ||
                                         metadata_find(base, "dereferenceable_or_null")));
}

Term provenance_conflict(const Behaviour *behaviour, const Access *access, const Object *object,
                         const char **doubt) {
    Span bounds = span_of(behaviour, object);
    Derivation from = derivation_of(access->pointer);
    bool is_argument = LLVMIsAArgument(from.base);
    // Only an argument has one value for the whole run.
    if (is_argument ? from.any_inbounds && !from.all_inbounds
                    : from.any_inbounds || !from.base || has_promised_bytes(from.base))
        *doubt = "a pointer from outside reaches an object that it may not belong to";
    return is_argument ? argument_conflict(behaviour, access, from, object, bounds)
                       : leaves(bounds, access->address, access->length);
}
