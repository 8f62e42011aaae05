// A frame's address is that of its record: the caller's frame address, and then the return address.
#include "verify/hexagon/frame_address.h"

#include "verify/hexagon/dialect.h"

enum { WORD_BYTES = 4, RECORD_BYTES = 8, MAX_DEPTH = 16 };

static unsigned depth_of(const Node *node) {
    return LLVMConstIntGetZExtValue(LLVMGetOperand(node->value, 0));
}

// Under musl, the registers that may hold variable arguments are saved above the record.
static Lane own_frame(Run *run) {
    const Function *function = run->function;
    const Layout *layout = run->setting->layout;
    Convention *convention = hex_convention_of(function);
    unsigned saved = 0;
    if (convention->is_musl && LLVMIsFunctionVarArg(LLVMGlobalGetValueType(function->value)))
        saved = WORD_BYTES *
                (HEX_ARGUMENT_REGISTERS - abi_signature(convention, function->value)->registers);
    Lane frame =
        lane_of(t_moved(run->terms, layout->stack,
                        ((layout->stack_pointer - saved) & -HEX_STACK_ALIGNMENT) - RECORD_BYTES));
    frame.origin = t_like(frame.bits, ORIGIN_ANY);
    return frame;
}

static bool may_change_records(const Function *function) {
    for (LLVMValueRef value = NULL; (value = instruction_after(function->value, value));)
        if (LLVMIsAStoreInst(value) || LLVMIsAtomic(value) ||
            (is_call_site(value) && call_writes(value)))
            return true;
    return false;
}

static Lane read_record(Run *run, const Node *node, Lane frame, unsigned offset) {
    assume(run, "each caller whose frame is asked for has a frame record");
    if (may_change_records(run->function))
        run->behaviour->inexact = "a backend may read a caller's frame record at any time";
    frame.bits = t_offset(frame.bits, offset);
    Site site = {node->value, node->value, frame, t_bool(run->terms, true), WORD_BYTES};
    return memory_read_at(run, &site, node->shape).lanes[0];
}

static Lane frame_at(Run *run, const Node *node, unsigned depth) {
    if (!depth)
        return own_frame(run);
    if (depth > 1)
        return read_record(run, node, frame_at(run, node, depth - 1), 0);
    const char *name = hex_register_name(HEX_FP);
    Term callers = t_var(run->terms, name, POINTER_WIDTH, HINT_NOISE);
    note_given_register(run, name, callers);
    return lane_of(callers);
}

// The LangRef lets a backend that cannot find the address give null.
static Value or_null(Run *run, const Node *node, Lane address) {
    Term gives_up =
        choose(&run->behaviour->chooser, t_bool(run->terms, true), t_bool(run->terms, false));
    return scalar_value(run, node, lane_ite(gives_up, lane_of(t_like(address.bits, 0)), address));
}

static Value run_frame_address(Run *run, const Node *node) {
    return or_null(run, node, frame_at(run, node, depth_of(node)));
}

static Value run_return_address(Run *run, const Node *node) {
    if (depth_of(node))
        return or_null(run, node,
                       read_record(run, node, frame_at(run, node, depth_of(node)), WORD_BYTES));
    return scalar_value(run, node,
                        lane_of(t_moved(run->terms, run->setting->layout->caller, RETURN_ADDRESS)));
}

bool frame_address_decode(Function *function, Node *node, const char *name) {
    bool is_frame = g_str_equal(name, "frameaddress");
    if (!is_frame && !g_str_equal(name, "returnaddress"))
        return false;
    node->handler = is_frame ? run_frame_address : run_return_address;
    function->names_frame |= is_frame && !depth_of(node);
    if (depth_of(node) > MAX_DEPTH)
        node->problem = "a frame more than 16 calls up";
    return true;
}
