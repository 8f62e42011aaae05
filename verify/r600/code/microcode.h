// A decoded program. Its addresses count 64-bit words from its start.
#pragma once

#include "verify/r600/isa/isa.h"

enum { WORD_BYTES = 8, REGISTERS = 128, SLOT_TRANS = CHANNELS, SLOTS, CONSTANT_CACHES = 2 };

// What a source selects, beyond the registers.
enum {
    SOURCE_CACHE = 128,
    CACHE_ENTRIES = 32,
    SOURCE_QUEUE = 221, // pops the results of LDS operations
    SOURCE_WAVEFRONT = 231,
    SOURCE_ENGINE = 233,
    SOURCE_ZERO = 248,
    SOURCE_ONE,
    SOURCE_ONE_INT,
    SOURCE_MINUS_ONE_INT,
    SOURCE_HALF,
    SOURCE_LITERAL,
    SOURCE_PV,
    SOURCE_PS,
};

static inline bool source_is_cached(unsigned select) {
    return select >= SOURCE_CACHE && select < SOURCE_CACHE + CONSTANT_CACHES * CACHE_ENTRIES;
}

static inline bool source_is_hardware_id(unsigned select) {
    return select == SOURCE_WAVEFRONT || select == SOURCE_ENGINE;
}

// What a swizzle selects, beyond the channels.
enum { SELECT_ZERO = 4, SELECT_ONE, SELECT_MASKED = 7 };
enum { PREDICATE_OFF, PREDICATE_ZERO = 2, PREDICATE_ONE };

typedef struct AluSource {
    unsigned select, channel;
    bool is_relative, is_absolute, negates;
} AluSource;

typedef struct Alu {
    const AluOp *op; // NULL if it has no model
    unsigned code, arity;
    AluSource sources[3];
    unsigned target, channel, slot;
    unsigned bank_swizzle, scale, predicate;
    bool is_relative, writes, clamps, updates_mask, updates_predicate;
} Alu;

// Its instructions all read before any writes.
typedef struct Group {
    unsigned address, count, literal_count;
    Alu items[SLOTS];
    uint32_t literals[CHANNELS];
    bool is_relocated[CHANNELS]; // each literal; whoever has the object sets these
} Group;

// A layout of the elements that a vertex fetch reads.
typedef struct FetchFormat {
    const char *name;
    unsigned code, count, bytes;
    bool is_constant; // its index counts vectors of a constant buffer, not bytes
} FetchFormat;

// The buffers of a kernel's fetches. An index counts bytes, but dwords in the last.
enum { BUFFER_GLOBAL = 1, BUFFER_CODE, BUFFER_ARGUMENTS, BUFFER_RETURNED = 160 };

typedef struct Fetch {
    unsigned address, code;
    const FetchFormat *format; // one of these two is set, if it has a model
    Sampling sampling;         // without its terms
    unsigned buffer, offset;
    bool is_signed;
    unsigned source, from[CHANNELS];
    unsigned target, to[CHANNELS];
} Fetch;

typedef enum ControlKind {
    CONTROL_UNKNOWN,
    CONTROL_NOP,
    CONTROL_ALU,
    CONTROL_FETCH,
    CONTROL_LOOP_START,
    CONTROL_LOOP_END,
    CONTROL_BREAK,
    CONTROL_CONTINUE,
    CONTROL_JUMP,
    CONTROL_PUSH,
    CONTROL_ELSE,
    CONTROL_POP,
    CONTROL_WAIT,
    CONTROL_END,
    CONTROL_EXPORT,
    CONTROL_STREAM,
    CONTROL_RAT,
} ControlKind;

typedef struct ControlOp {
    const char *name;
    unsigned code;
    ControlKind kind;
    bool pushes;   // an ALU clause, before it runs
    unsigned pops; // and after
    bool is_done;  // the last export of its type
    bool on_evergreen_only, on_cayman_only;
} ControlOp;

// Added to the opcode of an ALU clause.
enum { CODE_ALU_CLAUSE = 0x100 };
enum { CODE_CALL_FS = 0x13, CODE_STREAM = 0x40 };
extern const ControlOp CONTROL_OPS[];

enum { EXPORT_TYPES = 3, STREAM_BUFFERS = 4, CONSTANT_BUFFERS = 16, CACHE_LINE = 16 };

typedef struct CacheLock {
    unsigned bank, first, count; // in vectors
} CacheLock;

typedef struct Control {
    const ControlOp *op;
    ControlKind kind;
    unsigned code;
    bool ends_program;
    unsigned target, pops; // the target is where a clause starts, or a jump goes
    unsigned length;       // of a clause: words of an ALU one, instructions of a fetch one
    CacheLock caches[CONSTANT_CACHES];
    GArray *groups, *fetches;
    bool updates_mask; // which takes effect after the clause
    // Of exports and RAT instructions:
    const RatOp *rat;
    unsigned source, index, type, base, mask, swizzle[CHANNELS];
    bool is_acknowledged; // so WAIT_ACK waits for it

    // Where one work-item goes on from here, if it stays active and if it does not. The first is
    // the number of controls at the end of the program, and the second is 0 if it cannot be.
    unsigned next, resume;
} Control;

// What the object declares for the driver.
typedef struct Resources {
    unsigned registers, stack_entries, lds_bytes;
    bool may_kill;
} Resources;

typedef enum Isa {
    ISA_R600,
    ISA_R700,
    ISA_EVERGREEN,
    ISA_CAYMAN,
} Isa;

typedef struct Processor {
    const char *name;
    Isa isa;
    bool indexes_otherwise; // Mesa does not use MOVA_INT on it
} Processor;

typedef struct Microcode {
    Arena *arena;
    const Processor *chip;
    Resources resources;
    const uint8_t *bytes;
    unsigned words;
    GArray *controls;     // by address
    bool has_tight_stack; // what is declared lacks the chip's own elements
    bool reads_returned;  // it has a fetch from BUFFER_RETURNED
    // The first defect. With a kind it makes the program malformed; without, it only has no model.
    const char *defect, *defect_kind;
    unsigned defect_at;
    struct StepLog *const *log; // where its kernel keeps a run's log; or NULL
} Microcode;

// Decodes as much as it can, and checks the rules that hold whatever the inputs are.
Microcode *microcode_new(Arena *arena, const uint8_t *bytes, uint32_t size, const Processor *chip,
                         Resources resources);
// A program that ends at once.
Microcode *microcode_empty(Arena *arena, const Processor *chip);

typedef struct Line {
    unsigned address;
    const char *text;
} Line;

// Of Line: the control flow, and then the clauses.
GArray *microcode_lines(const Microcode *code, Arena *arena);
// Both add static strings.
void microcode_opcodes(const Microcode *code, GPtrArray *opcodes);
void microcode_all_opcodes(GPtrArray *opcodes);

static inline Control *control_at(const Microcode *code, unsigned address) {
    return &g_array_index(code->controls, Control, address);
}

static inline bool is_cayman(const Microcode *code) {
    return code->chip->isa == ISA_CAYMAN;
}

static inline bool is_before_evergreen(const Microcode *code) {
    return code->chip->isa < ISA_EVERGREEN;
}
