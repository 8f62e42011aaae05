// What a call may do to memory, as far as its attributes say.
#include "verify/ir/effects.h"

#include "verify/ir/derivation.h"
#include "verify/ir/run.h"

enum { MAX_PRIVATE_RANGES = 32, MAX_RECENT_ACCESSES = 128 };

static bool has(LLVMValueRef holder, const char *attribute) {
    return attribute_find(whole_of(holder), attribute);
}

static void reach_object(Reach *reach, Term when, const Object *object) {
    Pointee pointee = {when, object};
    if (!t_is_false(when))
        g_array_append_val(reach->objects, pointee);
}

Reach reach_nothing(Run *run) {
    return (Reach){t_bool(run->terms, false), arena_array(run->arena, sizeof(Pointee))};
}

// A pointer from outside may belong to any object that the outside knows.
void reach_through(Run *run, Reach *reach, Lane pointer) {
    const GPtrArray *known[] = {run->function->locals, run->function->globals};
    Term is_unknown = t_not(t_is_zero(pointer.bits));
    if (has(run->function->value, "null_pointer_is_valid"))
        is_unknown = t_like(is_unknown, 1);
    for (size_t i = 0; i < G_N_ELEMENTS(known); i++) {
        for (guint k = 0; k < known[i]->len; k++) {
            const Object *object = known[i]->pdata[k];
            Term belongs = t_eq(pointer.origin, t_like(pointer.origin, object->origin));
            reach_object(reach, belongs, object);
            is_unknown = t_and(is_unknown, t_not(belongs));
        }
    }
    reach->all = t_or(reach->all, is_unknown);
}

static unsigned parameter_access(Position parameter) {
    if (attribute_find(parameter, "readnone") || attribute_find(parameter, "byval"))
        return 0;
    return attribute_find(parameter, "readonly")    ? MAY_READ
           : attribute_find(parameter, "writeonly") ? MAY_WRITE
                                                    : MAY_READ | MAY_WRITE;
}

static Reach find_reach(Run *run, const Event *event, unsigned access) {
    LLVMValueRef call = event->holder;
    // errno may lie anywhere, but a counterexample cannot say where.
    unsigned anywhere = call_access(call, LOCATION_OTHER) |
                        (run->setting->refuting ? 0 : call_access(call, LOCATION_ERRNO));
    Reach reach = {t_bool(run->terms, anywhere & access), arena_array(run->arena, sizeof(Pointee))};
    access &= call_access(call, LOCATION_ARGUMENTS);
    for (unsigned i = 0; i < event->count && !t_is_true(reach.all); i++) {
        const Shape *shape = event->values[i].shape;
        if (!(access & parameter_access(parameter_of(call, i))))
            continue;
        for (unsigned f = 0; f < shape->field_count; f++)
            for (unsigned k = 0; shape->fields[f].is_pointer && k < shape->fields[f].count; k++)
                reach_through(run, &reach, event->values[i].lanes[shape->fields[f].first + k]);
    }
    return reach;
}

CallEffects effects_unknown(Run *run) {
    Reach all = {t_bool(run->terms, true), arena_array(run->arena, sizeof(Pointee))};
    return (CallEffects){.reads = all, .writes = all, .frees = all.all, .may_unwind = true};
}

bool promises_no_free(LLVMValueRef holder) {
    return has(holder, "nofree") && has(holder, "nosync");
}

static void add_private_range(GArray *ranges, PrivateRange range) {
    FOR_EACH (PrivateRange, known, ranges) {
        if (known->start == range.start && known->length == range.length) {
            known->when = t_or(known->when, range.when);
            return;
        }
    }
    if (!t_is_false(range.when) && ranges->len < MAX_PRIVATE_RANGES)
        g_array_append_val(ranges, range);
}

// The allocas that earlier callees were only lent, and what was stored through a noalias argument.
static GArray *find_private_ranges(Run *run, LLVMValueRef call) {
    GArray *ranges = arena_array(run->arena, sizeof(PrivateRange));
    for (guint i = 0; i < run->function->locals->len; i++) {
        const Object *local = run->function->locals->pdata[i];
        const Term *slots = run->path->slots + local_slot(local);
        Term is_shown = t_and(slots[LOCAL_PUBLISHED], slots[LOCAL_ESCAPED]);
        Span span = span_of(run->behaviour, local);
        if (!t_is_false(is_shown) && local->value && !callee_may_know(call, local->value))
            add_private_range(ranges, (PrivateRange){is_shown, span.start, span.size, true});
    }
    // One that never returns may jump back to the caller.
    for (unsigned i = 0; i < LLVMCountParams(run->function->value) && !has(call, "noreturn"); i++) {
        LLVMValueRef base = LLVMGetParam(run->function->value, i);
        if (!attribute_find(parameter_of(run->function->value, i), "noalias") ||
            callee_may_know(call, base))
            continue;
        const GArray *all = run->behaviour->accesses;
        for (guint k = all->len - MIN(all->len, MAX_RECENT_ACCESSES); k < all->len; k++) {
            const Access *access = &g_array_index(all, Access, k);
            if (access->writes && !access->is_permit && !access->is_volatile && !access->object &&
                access->pointer && access->epoch <= run->path->calls &&
                derivation_of(access->pointer).base == base)
                add_private_range(
                    ranges, (PrivateRange){access->when, access->address, access->length, false});
        }
    }
    return ranges;
}

CallEffects effects_of_call(Run *run, const Event *event) {
    LLVMValueRef call = event->holder;
    CallEffects effects = {.reads = find_reach(run, event, MAY_READ),
                           .writes = find_reach(run, event, MAY_WRITE),
                           .may_unwind =
                               !has(call, "nounwind") && !has(run->function->value, "nounwind"),
                           .returns = has(call, "willreturn") && has(call, "nounwind")};
    if (!run->function->has_atomics)
        effects.private_ranges = find_private_ranges(run, call);
    // To free an object is to write to it.
    effects.frees = t_and(effects.writes.all, t_bool(run->terms, !promises_no_free(call)));
    return effects;
}

Term effects_allow_hoisting(const CallEffects *effects) {
    return t_and(t_like(effects->frees, effects->returns), t_not(effects->writes.all));
}

void effects_hoist_undefined(Behaviour *behaviour) {
    // Like a call, a volatile access may never return.
    if (behaviour->setting.function->has_volatile)
        return;
    g_autoptr(GHashTable) barriers = g_hash_table_new(NULL, NULL);
    FOR_EACH (Event, event, behaviour->events)
        if (event->callee && !t_is_true(effects_allow_hoisting(&event->effects)))
            g_hash_table_add(barriers, GUINT_TO_POINTER(event->epoch + 1));
    FOR_EACH (Condition, condition, behaviour->undefined)
        while (condition->epoch &&
               !g_hash_table_contains(barriers, GUINT_TO_POINTER(condition->epoch)))
            condition->epoch--;
}

Term effects_overwrite(const Behaviour *behaviour, const CallEffects *effects, Term memory,
                       Term from) {
    Reach reach = effects->writes;
    Term before = memory;
    FOR_EACH (Pointee, pointee, reach.objects) {
        Span span = span_of(behaviour, pointee->object);
        memory =
            t_ite(pointee->when, t_copy(memory, span.start, span.size, from, span.start), memory);
    }
    memory = t_ite(reach.all, from, memory);
    for (guint i = 0;
         effects->private_ranges && memory != before && i < effects->private_ranges->len; i++) {
        PrivateRange range = g_array_index(effects->private_ranges, PrivateRange, i);
        memory = t_ite(range.when, t_copy(memory, range.start, range.length, before, range.start),
                       memory);
    }
    return memory;
}

Term effects_spare(const CallEffects *effects, Term address, Term length) {
    Term spares = t_bool(t_owner(address), false);
    for (guint i = 0; effects->private_ranges && i < effects->private_ranges->len; i++) {
        PrivateRange range = g_array_index(effects->private_ranges, PrivateRange, i);
        if (range.is_local || !effects->may_unwind)
            spares = t_or(spares, t_and(range.when,
                                        range_inside(address, length, range.start, range.length)));
    }
    return spares;
}

Term reach_touches(const Behaviour *behaviour, Reach reach, Term address, Term length) {
    Term touches = reach.all;
    FOR_EACH (Pointee, pointee, reach.objects) {
        Span span = span_of(behaviour, pointee->object);
        touches = t_or(
            touches, t_and(pointee->when, range_overlaps(address, length, span.start, span.size)));
    }
    return touches;
}
