// Masked loads and stores. Each lane that the mask picks is an access of its own, the lowest first.
#include "verify/ir/derivation.h"
#include "verify/ir/run.h"

typedef enum Addressing {
    ADDRESSING_BY_LANE,   // a lane lies where it does in a vector
    ADDRESSING_SCATTERED, // each has a pointer
    ADDRESSING_PACKED,    // those that are picked lie side by side
} Addressing;

typedef struct Masked {
    const char *name;
    bool writes; // and has the value before the pointer
    Addressing addressing;
} Masked;

static const Masked FORMS[] = {
    {"masked.load", false, ADDRESSING_BY_LANE},
    {"masked.store", true, ADDRESSING_BY_LANE},
    {"masked.gather", false, ADDRESSING_SCATTERED},
    {"masked.scatter", true, ADDRESSING_SCATTERED},
    {"masked.expandload", false, ADDRESSING_PACKED},
    {"masked.compressstore", true, ADDRESSING_PACKED},
};

// Before LLVM 22 it is an operand after the pointer.
static unsigned alignment_of(const Node *node, unsigned pointer) {
    uint64_t alignment = LLVMGetNumArgOperands(node->value) == 4
                             ? constant_bits(LLVMGetOperand(node->value, pointer + 1))
                             : attribute_number(parameter_of(node->value, pointer), "align");
    return CLAMP(alignment, 1, G_MAXINT32 / 2 + 1);
}

static unsigned alignment_at(unsigned alignment, unsigned offset) {
    return (alignment | offset) & -(alignment | offset);
}

// A vector within its alignment cannot cross a page, so if any lane may be loaded, all may.
static void permit_whole(Run *run, Term when, Term address, unsigned bytes) {
    Access permit = {.when = t_and(path_condition(run->path), when),
                     .address = address,
                     .length = t_like(address, bytes),
                     .epoch = run->path->calls,
                     .alignment = 1,
                     .is_permit = true};
    if (!t_is_false(permit.when))
        g_array_append_val(run->behaviour->accesses, permit);
}

// The pointer that a lane of `vector` is derived from, as a backend sees once it has taken the
// vector apart. Else the vector at which the search stops.
static LLVMValueRef lane_source(LLVMValueRef vector, unsigned lane) {
    enum { MAX_STEPS = 1024 };
    for (unsigned i = 0; i < MAX_STEPS && LLVMGetTypeKind(LLVMTypeOf(vector)) == LLVMVectorTypeKind;
         i++) {
        if (LLVMIsAGetElementPtrInst(vector)) {
            vector = LLVMGetOperand(vector, 0);
        } else if (LLVMIsAInsertElementInst(vector) &&
                   LLVMIsAConstantInt(LLVMGetOperand(vector, 2))) {
            vector = LLVMGetOperand(vector, constant_bits(LLVMGetOperand(vector, 2)) == lane);
        } else if (LLVMIsAShuffleVectorInst(vector) && LLVMGetMaskValue(vector, lane) >= 0) {
            unsigned count = LLVMGetVectorSize(LLVMTypeOf(LLVMGetOperand(vector, 0))),
                     from = LLVMGetMaskValue(vector, lane);
            vector = LLVMGetOperand(vector, from / count);
            lane = from % count;
        } else {
            break;
        }
    }
    return vector;
}

static bool has_noalias(const Function *function) {
    bool found = false;
    GHashTableIter at;
    g_hash_table_iter_init(&at, function->nodes);
    for (void *value = NULL; !found && g_hash_table_iter_next(&at, &value, NULL);)
        found = pointer_is_noalias(value);
    return found;
}

static void aim_at_lane(Run *run, Site *site, LLVMValueRef vector, Value pointers, unsigned lane) {
    site->pointer = pointers.lanes[lane];
    site->derived_from = lane_source(vector, lane);
    bool is_lost = LLVMGetTypeKind(LLVMTypeOf(site->derived_from)) == LLVMVectorTypeKind &&
                   LLVMIsAInstruction(site->derived_from) && !LLVMIsALoadInst(site->derived_from);
    if (is_lost && has_noalias(run->function))
        run->behaviour->inexact = "a lane of a vector of pointers may or may not be noalias";
}

static Value run_masked(Run *run, const Node *node) {
    const Masked *form = node->detail;
    unsigned last = LLVMGetNumArgOperands(node->value) - 1,
             alignment = alignment_of(node, form->writes);
    Value given = operand(run, node, form->writes ? 0 : last),
          pointers = operand(run, node, form->writes);
    Value mask = operand(run, node, last - !form->writes),
          result = value_new(run->terms, given.shape);
    const Shape *element = program_shape(run->program, LLVMGetElementType(given.shape->type));
    Site site = {node->value, LLVMGetOperand(node->value, form->writes), pointers.lanes[0],
                 .alignment = alignment};
    Term any = t_bool(run->terms, false);
    for (unsigned i = 0; i < given.shape->count; i++) {
        undefined_if(run, mask.lanes[i].poison, "a mask that is poison");
        site.when =
            lane_frozen(run, (Lane){mask.lanes[i].bits, t_like(any, 0), mask.lanes[i].origin}).bits;
        any = t_or(any, site.when);
        if (form->addressing == ADDRESSING_SCATTERED)
            aim_at_lane(run, &site, LLVMGetOperand(node->value, form->writes), pointers, i);
        else
            site.alignment = alignment_at(
                alignment, element->bytes * (form->addressing == ADDRESSING_PACKED ? i > 0 : i));
        result.lanes[i] = given.lanes[i];
        if (!t_is_false(site.when) && form->writes)
            memory_write_at(run, &site, (Value){element, &given.lanes[i]});
        else if (!t_is_false(site.when))
            result.lanes[i] =
                lane_ite(site.when, memory_read_at(run, &site, element).lanes[0], given.lanes[i]);
        Term next = t_offset(site.pointer.bits, element->bytes);
        site.pointer.bits = form->addressing == ADDRESSING_PACKED
                                ? t_ite(site.when, next, site.pointer.bits)
                                : next;
    }
    Term start = pointers.lanes[0].bits;
    if (form->addressing != ADDRESSING_SCATTERED)
        undefined_if(run, t_and(any, t_not(is_aligned(start, alignment))), "a misaligned access");
    if (form->addressing == ADDRESSING_BY_LANE && !form->writes && given.shape->bytes <= alignment)
        permit_whole(run, any, start, given.shape->bytes);
    return form->writes ? no_value(node) : result;
}

bool decode_masked(Node *node, const char *name) {
    for (const Masked *form = FORMS; form < FORMS + G_N_ELEMENTS(FORMS); form++) {
        if (!g_str_equal(form->name, name))
            continue;
        node->handler = run_masked;
        node->detail = form;
        LLVMTypeRef element = LLVMGetElementType(
            LLVMTypeOf(form->writes ? LLVMGetOperand(node->value, 0) : node->value));
        LLVMTypeRef pointer = LLVMTypeOf(LLVMGetOperand(node->value, form->writes));
        unsigned width = LLVMGetTypeKind(element) == LLVMIntegerTypeKind
                             ? LLVMGetIntTypeWidth(element)
                             : POINTER_WIDTH;
        if (width < 8 || width & (width - 1))
            node->problem = "a masked access to lanes of an odd width";
        if (LLVMGetPointerAddressSpace(
                form->addressing == ADDRESSING_SCATTERED ? LLVMGetElementType(pointer) : pointer))
            node->problem = "a masked access to another address space";
        return true;
    }
    return false;
}
