// Another thread may write wherever that is no data race: to an atomic's own bytes before it reads
// them, and before one acquires, to all that the function has not used since it last released.
#include "support/clock.h"
#include "verify/ir/run.h"

static const struct {
    const char *name;
    unsigned width;
} INTERFERENCES[] = {
    [OTHER_WRITES] = {"another thread writes", 1},
    [OTHER_REWRITES] = {"another thread rewrites", 1},
    [OTHER_FAILS] = {"a store-conditional fails", 1},
    [OTHER_VALUE] = {"another thread's value", 64},
};

Term other_thread_exists(Terms *terms) {
    return t_var(terms, INPUT_OTHER_THREAD, 1, HINT_ZERO);
}

Term other_thread(Interference what, Term position) {
    Terms *terms = t_owner(position);
    Term input =
        t_apply(terms, INTERFERENCES[what].name, NULL, INTERFERENCES[what].width, &position, 1);
    return what == OTHER_VALUE ? input : t_and(other_thread_exists(terms), input);
}

void other_thread_set(Inputs *inputs, Interference what, unsigned position, Bits value) {
    inputs_set_key(inputs, input_key_at(input_key(INTERFERENCES[what].name), &(Bits){position}, 1),
                   value);
}

LLVMAtomicOrdering access_ordering(const Access *access) {
    LLVMValueRef instruction = access->instruction;
    if (LLVMIsAAtomicCmpXchgInst(instruction))
        return LLVMGetCmpXchgSuccessOrdering(instruction);
    bool has_one = LLVMIsALoadInst(instruction) || LLVMIsAStoreInst(instruction) ||
                   LLVMIsAAtomicRMWInst(instruction);
    return has_one ? LLVMGetOrdering(instruction) : LLVMAtomicOrderingNotAtomic;
}

bool access_is_unordered(const Access *access) {
    return !access->is_permit && access_ordering(access) < LLVMAtomicOrderingMonotonic;
}

Term releases_between(const Behaviour *behaviour, unsigned first, unsigned end) {
    Term found = t_bool(behaviour->setting.terms, false);
    FOR_EACH (Atomic, atomic, behaviour->atomics)
        if (atomic->first_access > first && atomic->end_access <= end)
            found = t_or(found, t_and(atomic->when, atomic->releases));
    return found;
}

Term acquires_between(const Behaviour *behaviour, unsigned first, unsigned end) {
    Term found = t_bool(behaviour->setting.terms, false);
    FOR_EACH (Atomic, atomic, behaviour->atomics)
        if (atomic->first_access >= first && atomic->end_access <= end)
            found = t_or(found, t_and(atomic->when, atomic->acquires));
    return found;
}

static Term write_own(const Atomic *atomic, Term memory, Term value) {
    if (atomic->kind != ATOMIC_LOAD && atomic->kind != ATOMIC_UPDATE)
        return memory;
    Term writes = other_thread(OTHER_WRITES, atomic->position);
    return t_is_false(writes)
               ? memory
               : t_ite(writes, t_store(memory, atomic->address, t_zext(value, 8 * atomic->bytes)),
                       memory);
}

static Term rewrite(const Atomic *atomic, Term memory, Term rewritten) {
    if (!atomic->kept)
        return memory;
    FOR_EACH (Access, kept, atomic->kept) {
        Term address = kept->address;
        bool is_one = t_is(kept->length, kept->alignment) && kept->alignment <= sizeof(uint64_t);
        rewritten =
            t_ite(kept->when,
                  is_one ? t_store(rewritten, address, t_load(memory, address, kept->alignment))
                         : t_copy(rewritten, address, kept->length, memory, address),
                  rewritten);
    }
    return t_ite(t_and(atomic->acquires, other_thread(OTHER_REWRITES, atomic->position)), rewritten,
                 memory);
}

Term other_thread_write(const Atomic *atomic, Term memory) {
    return write_own(atomic, memory, other_thread(OTHER_VALUE, atomic->position));
}

Term other_thread_interfere(const Atomic *atomic, Term memory) {
    return rewrite(atomic, other_thread_write(atomic, memory), atomic->rewritten);
}

void threads_before(Run *run, const Atomic *atomic) {
    Term *world = run->path->slots + SLOT_WORLD, is_shared = atomic->when;
    for (unsigned plane = 0; plane < PLANE_COUNT; plane++) {
        Term written = plane == PLANE_BITS ? other_thread_write(atomic, world[plane])
                                           : write_own(atomic, world[plane], t_like(is_shared, 0));
        world[plane] = t_ite(is_shared, written, world[plane]);
    }
}

static void keep(GArray *kept, Term when, Term address, Term length, unsigned alignment) {
    if (t_is_const(length) && t_value(length) < alignment &&
        __builtin_popcount(t_value(length)) == 1)
        alignment = t_value(length);
    FOR_EACH (Access, same, kept) {
        if (same->address == address && same->length == length && same->alignment == alignment) {
            same->when = t_or(same->when, when);
            return;
        }
    }
    if (!t_is_false(when))
        g_array_append_val(
            kept,
            ((Access){.when = when, .address = address, .length = length, .alignment = alignment}));
}

static GArray *find_kept(Run *run, const Atomic *atomic) {
    const Behaviour *behaviour = run->behaviour;
    GArray *kept = arena_array(run->arena, sizeof(Access));
    Term here = path_condition(run->path), always = t_like(here, 1);
    for (guint i = 0; i < behaviour->accesses->len; i++) {
        const Access *access = &g_array_index(behaviour->accesses, Access, i);
        if (access->is_permit || access->epoch != atomic->epoch)
            continue;
        Term used = access->when == here ? always : path_given(run->path, access->when);
        Term released = releases_between(behaviour, i, atomic->first_access);
        keep(kept, t_and(t_and(used, atomic_is_shared(atomic, access->object)), t_not(released)),
             access->address, access->length, access->alignment);
    }
    for (guint i = 0; i < run->function->globals->len; i++) {
        const Object *global = run->function->globals->pdata[i];
        if (is_unguarded_constant(run->program, global))
            keep(kept, always, span_of(behaviour, global).start, span_of(behaviour, global).size,
                 1);
    }
    return kept;
}

static bool may_load_shared(const Run *run, LLVMValueRef instruction) {
    if (!LLVMIsALoadInst(instruction))
        return is_call_site(instruction) &&
               (LLVMIsAMemIntrinsic(instruction) || !LLVMIsAIntrinsicInst(instruction));
    const Object *object =
        g_hash_table_lookup(run->program->objects, LLVMGetOperand(instruction, 0));
    return LLVMGetOrdering(instruction) < LLVMAtomicOrderingMonotonic &&
           !LLVMGetVolatile(instruction) &&
           !(object && (object->is_constant || (object->is_local && !object->is_exposed)));
}

// Only a plain load can tell that memory was rewritten: the others have values of their own.
static bool loads_after(const Run *run, LLVMValueRef instruction) {
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) waiting = g_ptr_array_new();
    g_ptr_array_add(waiting, LLVMGetNextInstruction(instruction));
    while (waiting->len) {
        LLVMValueRef next = g_ptr_array_steal_index(waiting, waiting->len - 1);
        for (; !LLVMIsATerminatorInst(next); next = LLVMGetNextInstruction(next))
            if (may_load_shared(run, next))
                return true;
        for (unsigned i = 0; i < LLVMGetNumSuccessors(next); i++)
            if (g_hash_table_add(seen, LLVMGetSuccessor(next, i)))
                g_ptr_array_add(waiting, LLVMGetFirstInstruction(LLVMGetSuccessor(next, i)));
    }
    return false;
}

// The operation's own bytes are kept, so it does not matter that this comes after its read.
void threads_acquire(Run *run, Atomic *atomic) {
    Term is_shared = atomic->when;
    if (t_is_false(t_and(t_and(is_shared, atomic->acquires),
                         other_thread(OTHER_REWRITES, atomic->position))) ||
        !loads_after(run, atomic->instruction))
        return;
    bool is_counted = t_is_const(atomic->position);
    atomic->rewritten = t_memory_var(
        run->terms, arena_printf(run->arena, "memory acquired %s %u", is_counted ? "at" : "by",
                                 is_counted ? (unsigned)t_value(atomic->position)
                                            : run->behaviour->atomics->len));
    atomic->kept = find_kept(run, atomic);
    Term *world = run->path->slots + SLOT_WORLD, zeros = t_memory_filled(t_const(run->terms, 8, 0));
    for (unsigned plane = 0; plane < PLANE_COUNT; plane++)
        world[plane] =
            t_ite(is_shared,
                  rewrite(atomic, world[plane], plane == PLANE_BITS ? atomic->rewritten : zeros),
                  world[plane]);
}

void threads_check_frame(Run *run, const Atomic *atomic) {
    const GPtrArray *locals = run->function->locals;
    Term is_shared = atomic->when;
    Term shows = t_like(is_shared, 0);
    for (guint i = 0; locals->len && !t_is_false(atomic->stores) && i < atomic->end_access; i++) {
        const Access *store = &g_array_index(run->behaviour->accesses, Access, i);
        if (!store->writes || store->is_permit || store->epoch != atomic->epoch ||
            (store->object && store->object->is_local) || !t_is(store->length, ATOMIC_WORD_BYTES) ||
            store->alignment < ATOMIC_WORD_BYTES)
            continue;
        Term origin = atomic_read(atomic, store->address, ATOMIC_WORD_BYTES).origin;
        for (guint k = 0; !t_is(origin, 0) && k < locals->len; k++) {
            const Object *local = locals->pdata[k];
            Term is_its = t_and(store->when, t_eq(origin, t_like(origin, local->origin)));
            shows = t_or(shows, t_and(is_its, t_not(atomic_is_shared(atomic, local))));
        }
    }
    note_condition(run, run->behaviour->gaps, t_and(is_shared, shows),
                   "an alloca that is handed to another thread without a call");
}

Lane atomic_read(const Atomic *atomic, Term address, unsigned bytes) {
    return event_read(&(Event){.state = atomic->state}, NULL, address, bytes);
}

Term atomic_is_shared(const Atomic *atomic, const Object *object) {
    return object && object->is_local ? atomic->state[local_slot(object) + LOCAL_PUBLISHED]
                                      : t_like(atomic->when, 1);
}

// Whether another thread's write before `atomic` would race with one of the `plain` accesses.
static Term races_with(const Behaviour *behaviour, const Atomic *atomic, const GArray *plain) {
    Term races = t_like(atomic->when, 0), length = t_like(atomic->address, atomic->bytes);
    FOR_EACH (unsigned, i, plain) {
        const Access *access = &g_array_index(behaviour->accesses, Access, *i);
        if (access->epoch != atomic->epoch)
            continue;
        Term meets = t_and(
            access->when, range_overlaps(access->address, access->length, atomic->address, length));
        if (t_is_false(meets))
            continue;
        Term is_ordered = *i < atomic->first_access
                              ? releases_between(behaviour, *i, atomic->first_access)
                              : acquires_between(behaviour, atomic->first_access, *i);
        races = t_or(races, t_and(meets, t_not(is_ordered)));
        if (t_is_true(races))
            break;
    }
    return races;
}

void threads_rule_out_races(Behaviour *behaviour) {
    g_autoptr(GArray) plain = g_array_new(false, false, sizeof(unsigned));
    for (unsigned i = 0; behaviour->atomics->len && i < behaviour->accesses->len; i++)
        if (access_is_unordered(&g_array_index(behaviour->accesses, Access, i)))
            g_array_append_val(plain, i);
    FOR_EACH (Atomic, atomic, behaviour->atomics) {
        if (atomic->kind != ATOMIC_LOAD && atomic->kind != ATOMIC_UPDATE)
            continue;
        Term writes = t_and(atomic->when, other_thread(OTHER_WRITES, atomic->position));
        if (t_is_false(writes))
            continue;
        // A long loop has more pairs of accesses than any time limit allows.
        if (clock_seconds() > behaviour->setting.limits.deadline) {
            behaviour->gave_up = true;
            return;
        }
        Condition race = {t_and(writes, races_with(behaviour, atomic, plain)), atomic->epoch,
                          "a data race"};
        if (!t_is_false(race.when))
            g_array_append_val(behaviour->undefined, race);
    }
}
