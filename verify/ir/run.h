// The interpreter's state, shared by the files of this folder.
#pragma once

#include "verify/ir/attributes.h"
#include "verify/ir/threads.h"

// A memory takes three slots of a path: its bits, a mask of the poison ones, and their origins.
enum { PLANE_BITS, PLANE_POISON, PLANE_ORIGIN, PLANE_COUNT };
enum { SLOT_WORLD = 0, SLOT_VOLATILE_COUNT = PLANE_COUNT, SLOT_ATOMIC_COUNT, SLOT_LOCALS };
// Each local has a memory of its own. Once a callee could reach it, it is "published": its bytes
// are then in the world's memory, where a pointer from outside finds them too.
enum { LOCAL_MEMORY = 0, LOCAL_DEAD = PLANE_COUNT, LOCAL_ESCAPED, LOCAL_PUBLISHED, LOCAL_SLOTS };

static inline unsigned local_slot(const Object *local) {
    return SLOT_LOCALS + local->index * LOCAL_SLOTS;
}

struct Run {
    Terms *terms;
    Arena *arena;
    Program *program;
    const Function *function;
    const Setting *setting;
    Behaviour *behaviour;
    Walk walk;
    Path *path;        // NULL once it has ended
    bool is_undefined; // all of the path has undefined behaviour, so it need not go on
    Lane **by_block;   // by node number: values that no path keeps
    GHashTable *mixed; // for lane_mixed
    size_t renewed_terms;
    unsigned jumps; // how many indirectbr have run
};

// run.c
Value value_of(Run *run, LLVMValueRef value);
Value operand(Run *run, const Node *node, unsigned index);
Lane scalar_operand(Run *run, const Node *node, unsigned index);
Value no_value(const Node *node);
Value scalar_value(Run *run, const Node *node, Lane lane);
void note_condition(Run *run, GArray *conditions, Term when, const char *what);
void undefined_if(Run *run, Term when, const char *what);
void undefined_if_indefinite(Run *run, Lane lane, const char *what);
void assume(Run *run, const char *assumption);
void note_given(Run *run, const char *name, Term value);
void note_given_register(Run *run, const char *name, Term value);

// inputs.c: argument number `which`, or the result of call number `which`.
Value input_value(Run *run, const Shape *shape, bool is_result, unsigned which);

// decode.c
Node *decode(Function *function, LLVMValueRef value);

// constant.c
const char *constant_problem(Function *function, LLVMValueRef constant);
Value constant_value(Run *run, LLVMValueRef constant);
Lane poison_lane(Run *run, unsigned width);
Bits constant_bits(LLVMValueRef integer);

// undef.c
bool undef_is_poison(const Run *run);
Lane undef_lane(Run *run, unsigned width);
Term undef_memory(Run *run);
// What one use of the value sees.
Value value_used(Run *run, Value value);
// For a lane in which an undef bit may affect others, as it does in a sum or a sign extension.
Lane lane_mixed(Run *run, Lane lane);
// The result of `node`, mixed unless the instruction only moves bits.
Value value_computed(Run *run, const Node *node, Value value);
Lane lane_frozen(Run *run, Lane lane);
// Whether the lane is poison, or two uses of it may differ.
Term is_indefinite(Run *run, Lane lane);

// promises.c: what attributes and metadata say of a value.
Value apply_attributes(Run *run, Position position, Value value);
void apply_metadata(Run *run, LLVMValueRef instruction, Value value);

// values.c
Value run_arithmetic(Run *run, const Node *node);
Value apply_float_flags(Run *run, const Node *node, Value value);
Lane apply_operation(Run *run, const Operation *operation, unsigned flags, Lane a, Lane b);
// Leaves the planes empty for a value that has no lanes yet.
void value_to_planes(Run *run, Value value, Term *planes[PLANE_COUNT]);
Value run_reduction(Run *run, const Node *node);
Value run_select(Run *run, const Node *node);
Value run_freeze(Run *run, const Node *node);
Value run_bitcast(Run *run, const Node *node);
Value run_extract_element(Run *run, const Node *node);
Value run_insert_element(Run *run, const Node *node);
Value run_shuffle(Run *run, const Node *node);
Value run_extract_value(Run *run, const Node *node);
Value run_insert_value(Run *run, const Node *node);

// permutations.c
Value run_vector_reverse(Run *run, const Node *node);
Value run_vector_extract(Run *run, const Node *node);
Value run_vector_insert(Run *run, const Node *node);
Value run_vector_interleave(Run *run, const Node *node);
Value run_vector_deinterleave(Run *run, const Node *node);

// pointers.c
typedef struct Usage {
    bool writes, is_volatile;
} Usage;

Term inside_object(const Run *run, const Object *object, Term address, Term length);
// Whether a global is constant, yet lies in memory that the model lets stores and callees change.
bool is_unguarded_constant(const Program *program, const Object *global);
Lane pointer_to(Run *run, const Object *object);
const Space *space_of(const Run *run, LLVMValueRef pointer);
// A pointer's place in the one memory that holds all spaces.
Lane pointer_locate(const Run *run, Lane pointer, const Space *space);
// Takes a located pointer. Of Pointee, and the caller frees it. Notes where the access is
// undefined.
GArray *pointer_resolve(Run *run, Lane pointer, const Space *space, Term when, Term length,
                        unsigned alignment, Usage usage);
void pointer_escapes(Run *run, Lane lane);
// A value of this origin matters in a way that cannot show where a local lies.
void note_address_use(Run *run, Term origin);
Term origin_after(Run *run, const Operation *operation, unsigned predicate, const Lane *in,
                  unsigned width);
Value run_alloca(Run *run, const Node *node);
Value run_pointer_cast(Run *run, const Node *node);
Value run_pointer_mask(Run *run, const Node *node);

// provenance.c: given that `access`, through a pointer from outside, touches `object`, where that
// is undefined. Sets `doubt` if it may be undefined elsewhere too.
Term provenance_conflict(const Behaviour *behaviour, const Access *access, const Object *object,
                         const char **doubt);

// dynamic_alloca.c
// Gives the object that this run of the alloca makes.
const Object *allocate_dynamic(Run *run, const Node *node, const Object *local);
Value run_stack_save(Run *run, const Node *node);
Value run_stack_restore(Run *run, const Node *node);
const char *saved_stack_problem(const Node *node);

// element_pointer.c
Value run_element_pointer(Run *run, const Node *node);

// memory.c
// With NULL for `bits`, the memory is uninitialised.
void memory_reset(Run *run, unsigned slot, Term bits);
void memory_permit_read(Run *run, Lane pointer, const Space *space, Term when, uint32_t bytes);
// For an intrinsic that works on a word at a fixed address. The lane read has no origin.
Lane memory_peek(Run *run, uint32_t address);
void memory_poke(Run *run, uint32_t address, Lane word);
// Each goes through operand number `pointer` of `instruction`.
Value memory_read(Run *run, LLVMValueRef instruction, unsigned pointer, const Shape *shape,
                  unsigned alignment);
// As memory_read, but each lane's poison is a mask of bits.
Value memory_read_bits(Run *run, LLVMValueRef instruction, unsigned pointer, const Shape *shape,
                       unsigned alignment);
void memory_write(Run *run, LLVMValueRef instruction, unsigned pointer, Value value,
                  unsigned alignment);
// An access of an intrinsic's or of assembly's, at an address that no value holds.
typedef struct Site {
    LLVMValueRef instruction;
    LLVMValueRef derived_from; // the pointer; or the instruction, if there is no such one
    Lane pointer;              // in address space 0
    Term when;
    unsigned alignment;
} Site;
Value memory_read_at(Run *run, const Site *site, const Shape *shape);
void memory_write_at(Run *run, const Site *site, Value value);
Value run_load(Run *run, const Node *node);
Value run_store(Run *run, const Node *node);
Value run_memcpy(Run *run, const Node *node);
Value run_memmove(Run *run, const Node *node);
Value run_memset(Run *run, const Node *node);
Value run_lifetime_start(Run *run, const Node *node);
Value run_lifetime_end(Run *run, const Node *node);

// atomics.c
const char *atomic_update_problem(LLVMValueRef instruction);
Value run_atomic_update(Run *run, const Node *node);
Value run_compare_exchange(Run *run, const Node *node);
Value run_fence(Run *run, const Node *node);
const Operation *atomic_update_operation(LLVMValueRef instruction);
Value run_atomic_load(Run *run, const Node *node);
Value run_atomic_store(Run *run, const Node *node);

// threads.c: what another thread does before an operation, and what it leaves for one to acquire.
// The operation's `when` is still whether that thread can reach the memory.
void threads_before(Run *run, const Atomic *atomic);
void threads_acquire(Run *run, Atomic *atomic);
// Notes a gap where that thread may have learnt the address of a local that the model keeps
// private.
void threads_check_frame(Run *run, const Atomic *atomic);
// After the run: that thread does not write where it would race with a plain access.
void threads_rule_out_races(Behaviour *behaviour);

// volatile.c
// `shape` is NULL for a block. The result has no position if the access is checked as a plain one.
VolatileAccess volatile_open(Run *run, const Access *access, const Shape *shape,
                             const GArray *pointees);
// The same for a target that checks only those that are one access outside the frame.
VolatileAccess volatile_open_whole(Run *run, const Access *access, const Shape *shape,
                                   const GArray *pointees);
// `memory` as the load finds it.
Term volatile_memory(const VolatileAccess *access, Term memory);
void volatile_note(Run *run, VolatileAccess access, const Term planes[PLANE_COUNT]);
// At unreachable code. Gives where a volatile store before it must still be made.
Term volatile_stop(Run *run);
// After the run: a volatile load may give any value only where no plain one could be taken for it.
void volatile_keep_apart(Behaviour *behaviour);

// volatile_only.c: `size` bytes at `address`, the value of `pointer`, may be loaded at any time.
void volatile_reserve(Run *run, LLVMValueRef pointer, Term address, uint32_t size);

// call.c
Value run_call(Run *run, const Node *node);
// For an intrinsic that acts like a call to `address`, with no arguments and no result.
void note_bare_call(Run *run, const Node *node, uint32_t address);
// An event for an instruction, with the call's arguments and an unknown result. The caller sets its
// effects, and then notes it, which gives the result.
Event inline_event_new(Run *run, const Node *node, const char *name);
Value inline_event_note(Run *run, Event *event);
void note_return(Run *run, Value value);

// effects.c
CallEffects effects_unknown(Run *run);
Reach reach_nothing(Run *run);
// Adds what `pointer` may point into.
void reach_through(Run *run, Reach *reach, Lane pointer);
// Dates undefined behaviour back to before the calls that a backend may move it above.
void effects_hoist_undefined(Behaviour *behaviour);
CallEffects effects_of_call(Run *run, const Event *event);

// masked.c: whether `name`, without "llvm." and its types, is a masked access.
bool decode_masked(Node *node, const char *name);

// block_address.c
const char *block_address_problem(Function *function, LLVMValueRef constant);
const char *indirect_branch_problem(Function *function, LLVMValueRef branch);
Value run_indirect_branch(Run *run, const Node *node);

// control.c
// Sends the part of the path where `condition` holds to a successor of `node`.
void follow_edge(Run *run, const Node *node, unsigned successor, Term condition);
Value run_branch(Run *run, const Node *node);
// Whether `asm goto`, as the event of `epoch`, goes to its label of this number, from 1.
Term takes_label(Terms *terms, unsigned epoch, unsigned label);
// After that event.
void follow_labels(Run *run, const Node *node);
Value run_switch(Run *run, const Node *node);
Value run_return(Run *run, const Node *node);
Value run_unreachable(Run *run, const Node *node);
Value run_trap(Run *run, const Node *node);
Value run_assume(Run *run, const Node *node);
void slots_write(Path *path, unsigned slot, Value value);
Value slots_read(Run *run, unsigned slot, const Shape *shape);
