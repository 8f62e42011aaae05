// The volatile accesses that the machine code must make too.
#include "verify/ir/run.h"

enum { WORD_BYTES = POINTER_WIDTH / 8 };

Term input_volatile(Term position, Term held) {
    Terms *terms = t_owner(held);
    Term fresh = t_apply(terms, "volatile", NULL, 64, &position, 1);
    return t_ite(input_volatile_changes(terms), t_zext(fresh, t_width(held)), held);
}

Term input_volatile_changes(Terms *terms) {
    return t_var(terms, INPUT_VOLATILE_CHANGES, 1, HINT_ZERO);
}

Term input_volatile_byte(Term position, Term offset) {
    Term keys[] = {position, offset};
    return t_apply(t_owner(position), "volatile byte", NULL, 8, keys, G_N_ELEMENTS(keys));
}

// Whether an access of this shape is one machine access, which a backend must not split.
static bool is_native(const Run *run, const Shape *shape, unsigned alignment) {
    const Field *field = shape->fields;
    if (shape->field_count != 1 || type_member_count(shape->type) || field->width % 8 ||
        piece_bytes(alignment, 0, field->bytes) != field->bytes)
        return false;
    if (run->program->dialect->splits_wide_accesses)
        return !field->is_vector && field->bytes <= WORD_BYTES;
    return !field->is_vector ||
           (!field->is_float && field->count > 1 && field->bytes >= POINTER_WIDTH / 8);
}

static uint64_t bytes_of_fields(const Shape *shape) {
    uint64_t mask = 0;
    for (unsigned i = 0; i < shape->field_count; i++)
        if (shape->fields[i].bytes)
            mask |= (uint64_t)bits_mask(shape->fields[i].bytes) << shape->fields[i].offset;
    return mask;
}

// Any one byte of a block stands for all of them.
static Term probed_offset(Term length) {
    Term probe = t_var(t_owner(length), "volatile probe", POINTER_WIDTH, HINT_INTEGER);
    return t_ite(t_ult(probe, length), probe, t_like(probe, 0));
}

static Term is_in_field(const Shape *shape, Term offset) {
    Term found = t_bool(t_owner(offset), false);
    for (unsigned i = 0; i < shape->field_count; i++)
        found = t_or(found, range_inside_fixed(offset, t_like(offset, 1), shape->fields[i].offset,
                                               shape->fields[i].bytes));
    return found;
}

VolatileAccess volatile_open(Run *run, const Access *access, const Shape *shape,
                             const GArray *pointees) {
    VolatileAccess open = {.when = t_not(t_is_zero(access->length)),
                           .address = access->address,
                           .in_frame = t_bool(run->terms, false),
                           .instruction = access->instruction,
                           .epoch = run->path->calls,
                           .bytes = shape ? shape->bytes : 1,
                           .alignment = access->alignment,
                           .writes = access->writes};
    FOR_EACH (Pointee, pointee, pointees) {
        const Object *object = pointee->object;
        if (object && object->is_local) {
            open.in_frame = t_or(open.in_frame, pointee->when);
            open.is_unplaced |= object->is_dynamic || !span_of(run->behaviour, object).is_placed;
        }
        // A backend may copy a constant's bytes from its own instructions.
        if (object && object->is_constant && !shape)
            open.when = t_and(open.when, t_not(pointee->when));
    }
    if (shape && is_native(run, shape, access->alignment)) {
        open.form = VOLATILE_WHOLE;
    } else if (shape && shape->bytes <= MAX_SPLIT_BYTES) {
        open.form = VOLATILE_SPLIT;
        open.needed = bytes_of_fields(shape);
        open.when = t_like(open.when, open.needed != 0);
    } else {
        Term offset = probed_offset(access->length);
        open.form = VOLATILE_BLOCK;
        open.bytes = 1;
        open.address = t_add(open.address, offset);
        open.when = shape ? is_in_field(shape, offset) : open.when;
    }
    open.position = t_is_false(open.when) ? NULL : run->path->slots[SLOT_VOLATILE_COUNT];
    return open;
}

VolatileAccess volatile_open_whole(Run *run, const Access *access, const Shape *shape,
                                   const GArray *pointees) {
    if (shape && !space_of(run, access->pointer)->is_constant &&
        is_native(run, shape, access->alignment)) {
        VolatileAccess open = volatile_open(run, access, shape, pointees);
        if (t_is_false(open.in_frame))
            return open;
    }
    assume(run, "a volatile access to an alloca, or one that takes several instructions, is "
                "checked as a plain one");
    return (VolatileAccess){0};
}

Term volatile_memory(const VolatileAccess *access, Term memory) {
    Term changes = t_and(input_volatile_changes(t_owner(memory)), t_not(access->in_frame));
    Term changed = memory;
    for (unsigned i = 0; access->position && !t_is_false(changes) && i < access->bytes; i++)
        changed = t_store(changed, t_offset(access->address, i),
                          input_volatile_byte(access->position, t_like(access->address, i)));
    return t_ite(changes, changed, memory);
}

void volatile_note(Run *run, VolatileAccess access, const Term planes[PLANE_COUNT]) {
    Term *count = &run->path->slots[SLOT_VOLATILE_COUNT];
    access.position = *count;
    *count = t_ite(access.when, t_offset(*count, 1), *count);
    access.when = t_and(path_condition(run->path), access.when);
    access.planes = arena_copy(run->arena, planes, PLANE_COUNT * sizeof(Term));
    g_array_append_val(run->behaviour->volatiles, access);
}

Lane volatile_read(const VolatileAccess *access, Term address, unsigned bytes) {
    return event_read(&(Event){.state = access->planes}, NULL, address, bytes);
}

static bool may_return(LLVMBasicBlockRef block) {
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) waiting = g_ptr_array_new();
    g_ptr_array_add(waiting, block);
    while (waiting->len) {
        LLVMValueRef last =
            LLVMGetBasicBlockTerminator(g_ptr_array_steal_index(waiting, waiting->len - 1));
        if (LLVMIsAReturnInst(last))
            return true;
        for (unsigned i = 0; i < LLVMGetNumSuccessors(last); i++)
            if (g_hash_table_add(seen, LLVMGetSuccessor(last, i)))
                g_ptr_array_add(waiting, LLVMGetSuccessor(last, i));
    }
    return false;
}

// A store from which the function may still return is checked on the paths that do. Asking for it
// here too would forbid a backend to drop the branch and move those paths' accesses up.
Term volatile_stop(Run *run) {
    Trap stop = {t_bool(run->terms, false), t_const(run->terms, VOLATILE_COUNT_WIDTH, 0),
                 run->path->calls};
    FOR_EACH (VolatileAccess, store, run->behaviour->volatiles) {
        if (!store->writes || store->epoch != stop.epoch || store->form == VOLATILE_BLOCK)
            continue;
        if (may_return(LLVMGetInstructionParent(store->instruction)))
            continue;
        Term made = store->when == path_condition(run->path) ? t_like(store->when, 1) : store->when;
        stop.when = t_or(stop.when, made);
        stop.volatile_count = t_ite(made, t_offset(store->position, 1), stop.volatile_count);
    }
    Term stops = stop.when;
    stop.when = t_and(path_condition(run->path), stops);
    if (!t_is_false(stop.when))
        g_array_append_val(run->behaviour->stops, stop);
    return stops;
}

void volatile_keep_apart(Behaviour *behaviour) {
    Term changes = input_volatile_changes(behaviour->setting.terms);
    if (t_is_false(changes))
        return;
    FOR_EACH (VolatileAccess, load, behaviour->volatiles) {
        if (load->writes || load->form == VOLATILE_BLOCK || t_is_true(load->in_frame))
            continue;
        FOR_EACH (Access, plain, behaviour->accesses) {
            if (plain->is_volatile || plain->writes || plain->epoch != load->epoch)
                continue;
            Term overlap = range_overlaps(plain->address, plain->length, load->address,
                                          t_like(load->address, load->bytes));
            Condition mixed = {t_and(t_and(changes, overlap), t_and(load->when, plain->when)),
                               load->epoch, "a plain load of volatile memory that changes"};
            if (!t_is_false(mixed.when))
                g_array_append_val(behaviour->undefined, mixed);
        }
    }
}
