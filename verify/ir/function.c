// Prepares a function for running: its nodes, locals, graph and the layout of a path.
#include "verify/ir/protector.h"
#include "verify/ir/run.h"

enum { MAX_LOCAL_BYTES = 16 << 20, MAX_DYNAMIC_BYTES = 1 << 20, MAX_LOCAL_ALIGNMENT = 4096 };
enum { MAX_REPEATS = 9 }; // as often as a loop runs within the default bound

static const struct {
    const char *name;
    unsigned flags;
} FLOAT_ATTRIBUTES[] = {
    {"no-nans-fp-math", FLAG_NNAN},        {"no-infs-fp-math", FLAG_NINF},
    {"no-signed-zeros-fp-math", FLAG_NSZ}, {"unsafe-fp-math", FLAG_RELAXED | FLAG_NSZ},
    {"approx-func-fp-math", FLAG_RELAXED},
};

static void read_attributes(Function *function) {
    for (size_t i = 0; i < G_N_ELEMENTS(FLOAT_ATTRIBUTES); i++) {
        g_autofree char *text = attribute_text(function->value, FLOAT_ATTRIBUTES[i].name);
        if (g_strcmp0(text, "true") == 0)
            function->float_flags |= FLOAT_ATTRIBUTES[i].flags;
    }
    g_autofree char *denormals = attribute_text(function->value, "denormal-fp-math");
    g_autofree char *single_denormals = attribute_text(function->value, "denormal-fp-math-f32");
    function->denormals =
        (Denormals){denormal_mode_parse(single_denormals ? single_denormals : denormals),
                    denormal_mode_parse(denormals)};
    if (attribute_find(whole_of(function->value), "naked"))
        function->problem = "a naked function";
    if (LLVMHasPrefixData(function->value) || LLVMHasPrologueData(function->value))
        function->problem = "prefix or prologue data";
}

static bool is_access_through(LLVMValueRef user, LLVMValueRef pointer) {
    return LLVMIsALoadInst(user) || (LLVMIsAStoreInst(user) && LLVMGetOperand(user, 0) != pointer);
}

static void note_uses(Object *local) {
    for (LLVMUseRef use = LLVMGetFirstUse(local->value); use; use = LLVMGetNextUse(use)) {
        LLVMValueRef user = LLVMGetUser(use);
        if (LLVMIsACallInst(user) &&
            g_str_has_prefix(value_name(LLVMGetCalledValue(user)), "llvm.lifetime."))
            local->has_lifetime = true;
        else if (!is_access_through(user, local->value))
            local->is_exposed = true;
    }
}

// Whether the call only copies or fills what `pointer` points to.
static bool only_copies(LLVMValueRef call, LLVMValueRef pointer) {
    bool copies = LLVMGetCalledValue(call) != pointer && !LLVMGetNumOperandBundles(call);
    for (unsigned i = 0; i < LLVMGetNumArgOperands(call); i++)
        if (LLVMGetOperand(call, i) == pointer && !attribute_find(parameter_of(call, i), "byval"))
            copies = false;
    return copies || LLVMIsAMemIntrinsic(call);
}

static bool may_be_captured(LLVMValueRef pointer, unsigned depth) {
    enum { MAX_DEPTH = 16 };
    for (LLVMUseRef use = LLVMGetFirstUse(pointer); use; use = LLVMGetNextUse(use)) {
        LLVMValueRef user = LLVMGetUser(use);
        bool keeps = is_access_through(user, pointer) ||
                     (is_call_site(user) && only_copies(user, pointer)) ||
                     (LLVMIsAGetElementPtrInst(user) && depth < MAX_DEPTH &&
                      !may_be_captured(user, depth + 1));
        if (!keeps)
            return true;
    }
    return false;
}

Object *function_add_local(Function *function, LLVMValueRef value, uint64_t size,
                           uint32_t alignment) {
    Object *local = program_add_object(function->program, value, MIN(size, UINT32_MAX), alignment);
    local->is_local = true;
    local->index = function->locals->len;
    local->is_exposed = !value;
    if (value)
        note_uses(local);
    local->is_hidden = LLVMIsAArgument(value) && !may_be_captured(value, 0);
    g_ptr_array_add(function->locals, local);
    return local;
}

static bool is_in_loop(LLVMBasicBlockRef block) {
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) pending = g_ptr_array_new();
    g_ptr_array_add(pending, block);
    while (pending->len && !g_hash_table_contains(seen, block)) {
        LLVMValueRef last =
            LLVMGetBasicBlockTerminator(g_ptr_array_steal_index_fast(pending, pending->len - 1));
        for (unsigned i = 0; i < LLVMGetNumSuccessors(last); i++)
            if (g_hash_table_add(seen, LLVMGetSuccessor(last, i)))
                g_ptr_array_add(pending, LLVMGetSuccessor(last, i));
    }
    return g_hash_table_contains(seen, block);
}

static bool is_dynamic_alloca(LLVMValueRef value) {
    return LLVMIsAAllocaInst(value) && (!LLVMIsAConstantInt(LLVMGetOperand(value, 0)) ||
                                        LLVMGetPreviousBasicBlock(LLVMGetInstructionParent(value)));
}

// How many runs of each alloca in a loop can be followed.
static unsigned most_repeats(LLVMValueRef function) {
    unsigned count = 0;
    for (LLVMValueRef value = NULL; (value = instruction_after(function, value));)
        count += is_dynamic_alloca(value);
    return CLAMP(POINTER_WIDTH / MAX(count, 1), 1, MAX_REPEATS);
}

static void add_alloca(Function *function, LLVMValueRef alloca) {
    LLVMValueRef count = LLVMGetOperand(alloca, 0);
    Bits each = LLVMABISizeOfType(function->program->layout, LLVMGetAllocatedType(alloca));
    bool is_dynamic = is_dynamic_alloca(alloca);
    bool is_repeated = is_dynamic && function->dynamic_count <= POINTER_WIDTH &&
                       is_in_loop(LLVMGetInstructionParent(alloca));
    unsigned repeats = is_repeated ? most_repeats(function->value) : 1;
    Bits size = LLVMIsAConstantInt(count) ? MIN(constant_bits(count), UINT32_MAX) * each
                                          : MAX_DYNAMIC_BYTES / repeats;
    const Object *another = NULL;
    for (unsigned i = 0; i < repeats; i++) {
        Object *local =
            function_add_local(function, alloca, MIN(size, UINT32_MAX), LLVMGetAlignment(alloca));
        local->is_dynamic = is_dynamic;
        local->is_repeated = is_repeated;
        local->has_lifetime &= !is_repeated;
        local->another = another;
        another = local;
        function->dynamic_count += is_dynamic;
    }
}

static void find_locals(Function *function) {
    for (unsigned i = 0; i < LLVMCountParams(function->value); i++) {
        Extent extent;
        if (attribute_byval(function->program, parameter_of(function->value, i), &extent))
            function_add_local(function, LLVMGetParam(function->value, i), extent.size,
                               extent.alignment)
                ->is_incoming = true;
    }
    for (LLVMValueRef value = NULL; (value = instruction_after(function->value, value));)
        if (LLVMIsAAllocaInst(value))
            add_alloca(function, value);
    if (function->program->dialect->add_locals)
        function->program->dialect->add_locals(function);
    // A saved stack has one bit for each.
    if (function->dynamic_count > POINTER_WIDTH)
        function->problem = "more than 32 dynamic allocas";
    uint64_t total = 0;
    for (guint i = 0; i < function->locals->len; i++) {
        const Object *local = function->locals->pdata[i];
        total += local->size + 4 * (uint64_t)local->alignment;
        if (total > MAX_LOCAL_BYTES || local->alignment > MAX_LOCAL_ALIGNMENT)
            function->problem = "a frame of more than 16 MiB, or aligned to more than 4096";
    }
}

Placement *placement_new(Arena *arena, const Function *function) {
    Placement *placement = ARENA_NEW(arena, Placement, 1);
    placement->addresses = ARENA_NEW(arena, uint32_t, function->locals->len);
    uint32_t next = STACK_FLOOR + 1;
    for (guint i = 0; i < function->locals->len; i++) {
        const Object *local = function->locals->pdata[i];
        placement->addresses[i] =
            (((next + local->alignment - 1) & -local->alignment) | local->alignment) + local->skew;
        next = placement->addresses[i] + local->size + 1;
    }
    return placement;
}

// A phi uses a value at the end of the block that it comes from.
static bool is_used_outside(LLVMValueRef value, LLVMValueRef user, LLVMBasicBlockRef block) {
    bool is_outside = LLVMGetInstructionParent(user) != block;
    for (unsigned i = 0; LLVMIsAPHINode(user) && i < LLVMCountIncoming(user); i++)
        is_outside |=
            LLVMGetIncomingValue(user, i) == value && LLVMGetIncomingBlock(user, i) != block;
    return is_outside;
}

static bool outlives_block(LLVMValueRef value) {
    if (LLVMIsAPHINode(value))
        return true;
    // What the entry block defines is the same on every path, so no path needs a copy.
    LLVMBasicBlockRef block = LLVMIsAInstruction(value) ? LLVMGetInstructionParent(value) : NULL;
    if (!block || !LLVMGetPreviousBasicBlock(block))
        return false;
    for (LLVMUseRef use = LLVMGetFirstUse(value); use; use = LLVMGetNextUse(use))
        if (is_used_outside(value, LLVMGetUser(use), block))
            return true;
    return false;
}

static Node *add_node(Function *function, LLVMValueRef value) {
    Node *node = decode(function, value);
    g_hash_table_add(function->operations, (void *)node->operation);
    if (outlives_block(value)) {
        node->slot = function->slot_count;
        function->slot_count += PLANE_COUNT * node->shape->count;
    }
    return node;
}

static void add_block(Function *function, LLVMBasicBlockRef block) {
    g_hash_table_insert(function->block_numbers, block, GUINT_TO_POINTER(function->blocks->len));
    Node *previous = NULL;
    for (LLVMValueRef value = LLVMGetFirstInstruction(block); value;
         value = LLVMGetNextInstruction(value)) {
        Node *node = add_node(function, value);
        if (previous)
            previous->next = node;
        else
            g_ptr_array_add(function->blocks, node);
        previous = node;
    }
}

static const Flow *order_blocks(Function *function) {
    g_autoptr(GArray) edges = g_array_new(false, false, sizeof(Edge));
    for (unsigned from = 0; from < function->blocks->len; from++) {
        const Node *first = function->blocks->pdata[from];
        LLVMValueRef last = LLVMGetBasicBlockTerminator(LLVMGetInstructionParent(first->value));
        unsigned count = LLVMIsAInvokeInst(last) ? 1 : LLVMGetNumSuccessors(last);
        for (unsigned i = 0; i < count; i++) {
            void *to = g_hash_table_lookup(function->block_numbers, LLVMGetSuccessor(last, i));
            Edge edge = {from, GPOINTER_TO_UINT(to)};
            g_array_append_val(edges, edge);
        }
    }
    return flow_new(function->arena, function->blocks->len + 1, edges);
}

void function_omit(Function *function, const char *part) {
    if (!g_ptr_array_find(function->omissions, part, NULL))
        g_ptr_array_add(function->omissions, (void *)part);
}

Function *function_without_body(Arena *arena, Program *program) {
    Function *function = ARENA_NEW(arena, Function, 1);
    *function = (Function){.program = program,
                           .arena = arena,
                           .blocks = arena_pointers(arena),
                           .block_numbers = arena_table(arena, NULL, NULL),
                           .nodes = arena_table(arena, NULL, NULL),
                           .locals = arena_pointers(arena),
                           .globals = arena_pointers(arena),
                           .omissions = arena_pointers(arena),
                           .operations = arena_table(arena, NULL, NULL),
                           .checked = arena_table(arena, NULL, NULL)};
    return function;
}

Function *function_new(Arena *arena, Program *program, LLVMValueRef value) {
    Function *function = function_without_body(arena, program);
    function->value = value;
    function->result = program_shape(program, LLVMGetReturnType(LLVMGlobalGetValueType(value)));
    function->problem = function->result->problem;
    read_attributes(function);
    find_locals(function);
    find_protection(function);
    function->own_slot = SLOT_LOCALS + LOCAL_SLOTS * function->locals->len;
    function->result_slot = function->own_slot + function->own_slot_count;
    function->slot_count = function->result_slot + PLANE_COUNT * function->result->count;
    for (unsigned i = 0; i < LLVMCountParams(value); i++) {
        const Node *parameter = add_node(function, LLVMGetParam(value, i));
        if (parameter->problem)
            function->problem = parameter->problem;
    }
    for (LLVMBasicBlockRef block = LLVMGetFirstBasicBlock(value); block && !function->problem;
         block = LLVMGetNextBasicBlock(block)) {
        add_block(function, block);
        if (g_hash_table_size(function->nodes) > MAX_INSTRUCTIONS ||
            function->blocks->len > MAX_BLOCKS)
            function->problem = "a function of more than 100,000 instructions or 20,000 blocks";
    }
    if (!function->problem)
        function->flow = order_blocks(function);
    return function;
}
