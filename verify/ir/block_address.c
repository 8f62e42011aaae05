// Block addresses and indirectbr. No symbol says where a block lies. Its address is taken from an
// initialiser that holds it, or from the machine code once it is seen to leave the function. Any
// address is sound, since a jump to it is checked like any other.
#include "verify/ir/run.h"

enum { MAX_USE_DEPTH = 64, WORD_BYTES = 4 };
// What LLVM leaves of the address of a block that it has deleted.
enum { DELETED_BLOCK = 1 };

static bool place_at(Program *program, Object *block, uint32_t address) {
    const Symbol *owner = program_definition(program, LLVMGetBlockAddressFunction(block->value));
    if (!owner || !owner->section)
        return false;
    uint32_t size =
        owner->size ? owner->size : owner->section->address + owner->section->size - owner->address;
    block->is_placed =
        address == DELETED_BLOCK || (address - owner->address <= size && address % WORD_BYTES == 0);
    block->address = block->is_placed ? address : block->address;
    return block->is_placed;
}

bool block_place(Program *program, const Object *block, Term address) {
    const Symbol *owner = program_definition(program, LLVMGetBlockAddressFunction(block->value));
    Term linked = t_is(address, DELETED_BLOCK) ? address : t_unmoved(address, owner->region);
    return t_is_const(linked) &&
           place_at(program, g_hash_table_lookup(program->objects, block->value), t_value(linked));
}

bool has_unplaced_block(const Function *function) {
    for (guint i = 0; i < function->globals->len; i++) {
        const Object *global = function->globals->pdata[i];
        if (global->is_block && !global->is_placed)
            return true;
    }
    return false;
}

typedef struct Uses {
    Program *program;
    Object *block;
    bool is_in_data;       // as a pointer by itself
    bool is_in_arithmetic; // of an initialiser
    bool leaves_unseen;    // through another function, inline assembly, or data with no symbol
} Uses;

static void take_from_data(Uses *uses, LLVMValueRef global, uint64_t offset) {
    const Symbol *symbol = program_definition(uses->program, global);
    const Section *section = symbol ? symbol->section : NULL;
    if (!section || !section->bytes ||
        symbol->address - section->address + offset + WORD_BYTES > section->size) {
        uses->leaves_unseen = true;
        return;
    }
    uint32_t word = 0;
    memcpy(&word, section->bytes + (symbol->address - section->address) + offset, sizeof word);
    uses->is_in_data = true;
    if (!uses->block->is_placed)
        place_at(uses->program, uses->block, GUINT32_FROM_LE(word));
}

// The address lies at `offset` of `value`, unless that is computed from it.
static void find_uses(Uses *uses, LLVMValueRef value, uint64_t offset, bool is_computed,
                      unsigned depth) {
    uses->is_in_arithmetic |= depth == MAX_USE_DEPTH;
    for (LLVMUseRef use = LLVMGetFirstUse(value); use && depth < MAX_USE_DEPTH;
         use = LLVMGetNextUse(use)) {
        LLVMValueRef user = LLVMGetUser(use);
        if (LLVMIsAInstruction(user)) {
            uses->leaves_unseen |= LLVMGetBasicBlockParent(LLVMGetInstructionParent(user)) !=
                                       LLVMGetBlockAddressFunction(uses->block->value) ||
                                   ((is_call_site(user) || LLVMIsACallBrInst(user)) &&
                                    LLVMIsAInlineAsm(LLVMGetCalledValue(user)));
        } else if (LLVMIsAGlobalVariable(user) && !is_computed) {
            take_from_data(uses, user, offset);
        } else if (LLVMIsAGlobalValue(user)) {
            uses->is_in_arithmetic = true;
        } else if (type_member_count(LLVMTypeOf(user))) {
            unsigned index = 0;
            while (LLVMGetOperandUse(user, index) != use)
                index++;
            uint64_t within = 0;
            type_member(uses->program->layout, LLVMTypeOf(user), index, &within);
            find_uses(uses, user, offset + within, is_computed, depth + 1);
        } else {
            find_uses(uses, user, 0, true, depth + 1);
        }
    }
}

static bool is_destination(LLVMBasicBlockRef block) {
    for (LLVMUseRef use = LLVMGetFirstUse(LLVMBasicBlockAsValue(block)); use;
         use = LLVMGetNextUse(use))
        if (LLVMIsAIndirectBrInst(LLVMGetUser(use)))
            return true;
    return false;
}

const char *block_address_problem(Function *function, LLVMValueRef constant) {
    Program *program = function->program;
    if (!program->image->regions ||
        !program_definition(program, LLVMGetBlockAddressFunction(constant)))
        return "a block address";
    Object *block = g_hash_table_lookup(program->objects, constant);
    if (!block) {
        const char *name = arena_printf(program->arena, "block %u", program->origins->len);
        const Symbol *made_up =
            image_declare(program->image, name, (Extent){WORD_BYTES, .alignment = WORD_BYTES});
        if (!made_up)
            return "a block address";
        block = program_add_object(program, constant, 0, 1);
        block->address = made_up->address;
        block->is_block = block->is_constant = true;
    }
    Uses uses = {.program = program, .block = block};
    find_uses(&uses, constant, 0, false, 0);
    g_ptr_array_add(function->globals, block);
    if (uses.is_in_data)
        return NULL;
    if (uses.is_in_arithmetic)
        return "arithmetic on block addresses in an initialiser";
    // It could come back as an address that no check has held against the block.
    return uses.leaves_unseen && is_destination(LLVMGetBlockAddressBasicBlock(constant))
               ? "the destination of an indirectbr whose address is given out elsewhere"
               : NULL;
}

// NULL if nothing takes it.
static LLVMValueRef address_of(LLVMBasicBlockRef block) {
    for (LLVMUseRef use = LLVMGetFirstUse(LLVMBasicBlockAsValue(block)); use;
         use = LLVMGetNextUse(use))
        if (LLVMIsABlockAddress(LLVMGetUser(use)))
            return LLVMGetUser(use);
    return NULL;
}

const char *indirect_branch_problem(Function *function, LLVMValueRef branch) {
    const char *problem = NULL;
    for (unsigned i = 0; i < LLVMGetNumSuccessors(branch) && !problem; i++) {
        LLVMValueRef address = address_of(LLVMGetSuccessor(branch, i));
        problem = address ? constant_problem(function, address) : NULL;
    }
    return problem;
}

// Blocks may share an address. A pointer whose origin is lost may then mean any of them, and the
// code must be right for each.
static Term may_mean(Run *run, const GPtrArray *blocks, unsigned index) {
    const Object *block = blocks->pdata[index];
    for (guint i = index + 1; i < blocks->len; i++) {
        const Object *later = blocks->pdata[i];
        if (later && later != block && later->address == block->address) {
            g_autofree char *name = g_strdup_printf("destination %u of jump %u", index, run->jumps);
            return t_var(run->terms, name, 1, HINT_INTEGER);
        }
    }
    return t_bool(run->terms, true);
}

// The distance between two blocks leads from the address of one to the other, and keeps the origin.
static Term is_address_of(Run *run, Lane target, const Object *block) {
    Lane address = pointer_to(run, block);
    return t_and(t_eq(target.origin, address.origin), t_eq(target.bits, address.bits));
}

Value run_indirect_branch(Run *run, const Node *node) {
    Lane target = scalar_operand(run, node, 0);
    undefined_if_indefinite(run, target, "a jump to poison or undef");
    g_autoptr(GPtrArray) blocks = g_ptr_array_new();
    Term is_nameless = t_bool(run->terms, true);
    for (unsigned i = 0; i < LLVMGetNumSuccessors(node->value); i++) {
        const Object *block = g_hash_table_lookup(run->program->objects,
                                                  address_of(LLVMGetSuccessor(node->value, i)));
        g_ptr_array_add(blocks, (void *)block);
        if (block)
            is_nameless = t_and(is_nameless, t_not(is_address_of(run, target, block)));
    }
    for (guint i = 0; i < blocks->len && !run->is_undefined; i++) {
        const Object *block = blocks->pdata[i];
        if (!block)
            continue;
        Lane address = pointer_to(run, block);
        // An address that never leaves the function cannot come back from outside.
        Term is_known =
            t_or(t_like(is_nameless, block->is_placed), t_not(t_is_zero(target.origin)));
        Term means = t_or(t_eq(target.origin, address.origin),
                          t_and(t_and(is_nameless, is_known), may_mean(run, blocks, i)));
        follow_edge(run, node, i, t_and(t_eq(target.bits, address.bits), means));
    }
    run->jumps++;
    if (run->path)
        undefined_if(run, t_bool(run->terms, true),
                     "a jump to what is not one of its destinations");
    return no_value(node);
}
