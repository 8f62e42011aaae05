// What lasts while one module is compiled.
#pragma once

#include "backend/backend.h"
#include "support/arena.h"

#include <llvm-c/Core.h>
#include <llvm-c/Target.h>
#include <setjmp.h>

typedef struct NativeTarget NativeTarget;
typedef struct Selector Selector;

typedef enum SymbolKind {
    SYMBOL_GLOBAL,
    SYMBOL_EXTERNAL, // a routine of the runtime
    SYMBOL_POOL,     // a constant that has no name outside the object
    SYMBOL_LABEL,    // a block, or a jump table
} SymbolKind;

typedef struct OutputSymbol {
    SymbolKind kind;
    const char *name;    // as the assembler reads it, with any relocation after it
    LLVMValueRef global; // or NULL
    bool is_local;       // it cannot be in another shared object
} OutputSymbol;

// A pass may give up at any point, so all that it allocates is in one of the two arenas.
typedef struct Compilation {
    Arena *arena;   // of the module
    Arena *scratch; // of one function
    const NativeTarget *target;
    Selector *selector;
    const CodegenFlags *flags;
    LLVMModuleRef module;
    LLVMTargetDataRef layout;
    bool is_annotated; // a person will read the output

    GString *output, *constants; // the latter: pools and tables, which follow the code
    GHashTable *symbols, *named_symbols, *forms;
    unsigned label_count;
    bool has_inline_assembly, has_long_vectors;
    unsigned vector_bytes; // of a long vector in the function at hand, or 0
    void *object;          // the target's own

    const char *place; // the name of the global at hand
    Compiled failure;
    jmp_buf escape;
} Compilation;

// For IR outside the backend's scope. `format` names the construct.
_Noreturn void compilation_decline(Compilation *c, const char *format, ...) G_GNUC_PRINTF(2, 3);
// For a fault of the backend or its rules. `format` gives the crash's signature.
_Noreturn void compilation_crash(Compilation *c, const char *format, ...) G_GNUC_PRINTF(2, 3);

// Of a global value or a block address.
const OutputSymbol *symbol_of(Compilation *c, LLVMValueRef value);
const OutputSymbol *symbol_of_block(Compilation *c, LLVMBasicBlockRef block);
const OutputSymbol *symbol_external(Compilation *c, const char *name);
const OutputSymbol *symbol_fresh(Compilation *c, SymbolKind kind, const char *stem);
// `symbol` with a relocation such as "@GOT".
const OutputSymbol *symbol_relocated(Compilation *c, const OutputSymbol *symbol,
                                     const char *relocation);
const OutputSymbol *symbol_of_pooled(Compilation *c, uint64_t bits);
// It is aligned to its size.
const OutputSymbol *symbol_of_pooled_vector(Compilation *c, const uint8_t *bytes, unsigned size);

// An array that grows in an arena.
#define LIST(type)                                                                                 \
    struct {                                                                                       \
        __typeof__(type) *items;                                                                   \
        unsigned count, room;                                                                      \
    }
#define LIST_ADD(arena, list, ...)                                                                 \
    do {                                                                                           \
        if (!(list).items || (list).count == (list).room)                                          \
            (list).items = list_grow(arena, (list).items, &(list).room, sizeof *(list).items);     \
        (list).items[(list).count] = (__VA_ARGS__);                                                \
        (list).count++;                                                                            \
    } while (0)
// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a name.
#define LIST_EACH(item, list)                                                                      \
    for (__typeof__(*(list).items) *item = (list).items;                                           \
         (item) && (item) < (list).items + (list).count; (item)++)
// NOLINTEND(bugprone-macro-parentheses)
void *list_grow(Arena *arena, const void *items, unsigned *room, size_t item_size);
