#include "verify/validate/identical.h"

#include "backend/llvm/api.h"
#include "verify/ir/program.h"
#include "verify/machine/object_file.h"
#include "verify/r600/object.h"

// A pc-relative addend also counts the words before the place in its packet.
enum { PACKET_SLACK = 12, WORD_ALIGNMENT = 4 };

typedef struct Version {
    ObjectFile file;
    GHashTable *symbols;  // by name; NULL for a name that two have
    GPtrArray *functions; // their symbols, by section and offset
    const R600Object *r600;
} Version;

struct ObjectDiff {
    Version one, other;
    GHashTable *globals; // the IR's, by their symbols' names
    unsigned *twins;     // for each section of `one`, the same one in `other`, or 0
    bool is_whole, has_same_data;
};

// Some bytes of a section.
typedef struct Span {
    unsigned section;
    uint32_t start, size;
} Span;

static uint64_t place_of(unsigned section, uint32_t offset) {
    return (uint64_t)section << 32 | offset;
}

static uint64_t relocation_place(const ObjectRelocation *relocation) {
    return place_of(relocation->section, relocation->offset);
}

static uint64_t symbol_place(const ObjectSymbol *symbol) {
    return place_of(symbol->entry.st_shndx, symbol->entry.st_value);
}

static int by_relocation_place(const void *a, const void *b) {
    return (relocation_place(a) > relocation_place(b)) -
           (relocation_place(a) < relocation_place(b));
}

static int by_symbol_place(const void *a, const void *b) {
    uint64_t first = symbol_place(*(ObjectSymbol *const *)a),
             second = symbol_place(*(ObjectSymbol *const *)b);
    return (first > second) - (first < second);
}

static bool is_function(const ObjectSymbol *symbol) {
    return ELF32_ST_TYPE(symbol->entry.st_info) == STT_FUNC;
}

static bool read_version(Arena *arena, Version *version, GBytes *bytes, bool is_r600) {
    ObjectFile *file = &version->file;
    if (!object_read(arena, bytes, is_r600 ? EM_AMDGPU : EM_QDSP6, "", file, NULL) ||
        (is_r600 && !(version->r600 = r600_object_read(arena, bytes, NULL))))
        return false;
    version->symbols = arena_table(arena, g_str_hash, g_str_equal);
    version->functions = arena_pointers(arena);
    for (unsigned i = 0; i < file->symbol_count; i++) {
        ObjectSymbol *symbol = &file->symbols[i];
        g_hash_table_insert(version->symbols, (char *)symbol->name,
                            g_hash_table_contains(version->symbols, symbol->name) ? NULL : symbol);
        if (symbol->defined && is_function(symbol))
            g_ptr_array_add(version->functions, symbol);
    }
    g_ptr_array_sort(version->functions, by_symbol_place);
    g_array_sort(file->relocations, by_relocation_place);
    return true;
}

// The index of the first relocation at or after `place`.
static unsigned relocation_from(const Version *version, uint64_t place) {
    const GArray *all = version->file.relocations;
    unsigned low = 0, high = all->len;
    while (low < high) {
        unsigned middle = (low + high) / 2;
        if (relocation_place(&g_array_index(all, ObjectRelocation, middle)) < place)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

// The last function that starts at or before `offset`, or NULL.
static const ObjectSymbol *function_before(const Version *version, unsigned section,
                                           uint32_t offset) {
    unsigned low = 0, high = version->functions->len;
    while (low < high) {
        unsigned middle = (low + high) / 2;
        if (symbol_place(version->functions->pdata[middle]) <= place_of(section, offset))
            low = middle + 1;
        else
            high = middle;
    }
    const ObjectSymbol *found = low ? version->functions->pdata[low - 1] : NULL;
    return found && found->entry.st_shndx == section ? found : NULL;
}

static bool same_kind_of_section(const ObjectSection *a, const ObjectSection *b) {
    return g_strcmp0(a->name, b->name) == 0 && a->header.sh_type == b->header.sh_type &&
           a->header.sh_flags == b->header.sh_flags && a->header.sh_entsize == b->header.sh_entsize;
}

static bool same_kind_of_symbol(const ObjectSymbol *a, const ObjectSymbol *b) {
    return g_str_equal(a->name, b->name) && a->entry.st_info == b->entry.st_info &&
           a->entry.st_other == b->entry.st_other && a->defined == b->defined &&
           (a->defined ||
            (a->entry.st_shndx == b->entry.st_shndx && a->entry.st_value == b->entry.st_value &&
             a->entry.st_size == b->entry.st_size));
}

// Functions move as their neighbours change, so a place in code is a function and an offset.
static bool same_place_in_code(const ObjectDiff *diff, unsigned section, uint32_t offset,
                               unsigned other_section, uint32_t other_offset) {
    const ObjectSymbol *a = function_before(&diff->one, section, offset),
                       *b = function_before(&diff->other, other_section, other_offset);
    if (!a || !b)
        return !a && !b && offset == other_offset;
    return g_str_equal(a->name, b->name) &&
           offset - a->entry.st_value == other_offset - b->entry.st_value;
}

static bool is_code(const Version *version, unsigned section) {
    return version->file.sections[section].header.sh_flags & SHF_EXECINSTR;
}

// The IR's variables are compared by themselves. An offset from a section's start may lead anywhere
// in it, so all of that section must be the same.
static bool same_target(const ObjectDiff *diff, const ObjectRelocation *a,
                        const ObjectRelocation *b) {
    const ObjectSymbol *x = &diff->one.file.symbols[a->symbol],
                       *y = &diff->other.file.symbols[b->symbol];
    if (!same_kind_of_symbol(x, y))
        return false;
    if (!x->defined || g_hash_table_contains(diff->globals, x->name))
        return a->addend == b->addend;
    unsigned from = x->entry.st_shndx, to = y->entry.st_shndx;
    uint32_t offset = x->entry.st_value + a->addend, other = y->entry.st_value + b->addend;
    if (!is_code(&diff->one, from) || diff->one.file.has_addends_in_place)
        return diff->twins[from] == to && a->addend == b->addend && offset == other;
    uint32_t slack = is_code(&diff->one, a->section) ? MIN(PACKET_SLACK, MIN(offset, other)) : 0;
    return same_place_in_code(diff, from, offset, to, other) &&
           same_place_in_code(diff, from, offset - slack, to, other - slack);
}

static bool fits(const Version *version, Span span) {
    return (uint64_t)span.start + span.size <= version->file.sections[span.section].header.sh_size;
}

static bool same_span(const ObjectDiff *diff, Span a, Span b) {
    const ObjectSection *x = &diff->one.file.sections[a.section],
                        *y = &diff->other.file.sections[b.section];
    if (a.size != b.size || !fits(&diff->one, a) || !fits(&diff->other, b) ||
        !same_kind_of_section(x, y) || !x->bytes != !y->bytes ||
        (x->bytes && memcmp(x->bytes + a.start, y->bytes + b.start, a.size) != 0))
        return false;
    unsigned i = relocation_from(&diff->one, place_of(a.section, a.start)),
             k = relocation_from(&diff->other, place_of(b.section, b.start)),
             count = relocation_from(&diff->one, place_of(a.section, a.start + a.size)) - i;
    if (count != relocation_from(&diff->other, place_of(b.section, b.start + b.size)) - k)
        return false;
    for (unsigned n = 0; n < count; n++) {
        const ObjectRelocation *r = &g_array_index(diff->one.file.relocations, ObjectRelocation,
                                                   i + n),
                               *s = &g_array_index(diff->other.file.relocations, ObjectRelocation,
                                                   k + n);
        if (r->offset - a.start != s->offset - b.start || r->type != s->type ||
            !same_target(diff, r, s))
            return false;
    }
    return true;
}

static Span whole_section(const Version *version, unsigned section) {
    return (Span){section, 0, version->file.sections[section].header.sh_size};
}

// Sections may name each other in a cycle. So all are paired by name, and those that differ are
// parted until none does.
static void pair_sections(Arena *arena, ObjectDiff *diff) {
    const ObjectFile *one = &diff->one.file, *other = &diff->other.file;
    g_autoptr(GHashTable) named = g_hash_table_new(g_str_hash, g_str_equal);
    for (unsigned i = 1; i < other->section_count; i++)
        g_hash_table_insert(named, (char *)other->sections[i].name, GUINT_TO_POINTER(i));
    diff->twins = ARENA_NEW(arena, unsigned, one->section_count);
    for (unsigned i = 1; i < one->section_count; i++) {
        unsigned twin = GPOINTER_TO_UINT(g_hash_table_lookup(named, one->sections[i].name));
        if (twin && section_is_loaded(&one->sections[i]) &&
            one->sections[i].header.sh_addralign == other->sections[twin].header.sh_addralign)
            diff->twins[i] = twin;
    }
    for (bool has_parted = true; has_parted;) {
        has_parted = false;
        for (unsigned i = 1; i < one->section_count; i++) {
            if (!diff->twins[i] || same_span(diff, whole_section(&diff->one, i),
                                             whole_section(&diff->other, diff->twins[i])))
                continue;
            diff->twins[i] = 0;
            has_parted = true;
        }
    }
}

// What the linker promises of a defined symbol's address, up to `most`.
static uint32_t alignment_of(const Version *version, const ObjectSymbol *symbol, uint32_t most) {
    uint32_t bits = symbol->entry.st_value | most |
                    MAX(version->file.sections[symbol->entry.st_shndx].header.sh_addralign, 1);
    return bits & -bits;
}

static Span span_of(const ObjectSymbol *symbol) {
    return (Span){symbol->entry.st_shndx, symbol->entry.st_value, symbol->entry.st_size};
}

static bool same_definition(const ObjectDiff *diff, const ObjectSymbol *a, const ObjectSymbol *b,
                            uint32_t alignment) {
    return a && b && same_kind_of_symbol(a, b) &&
           (!a->defined ||
            (alignment_of(&diff->one, a, alignment) == alignment_of(&diff->other, b, alignment) &&
             same_span(diff, span_of(a), span_of(b))));
}

static const ObjectSymbol *symbol_of(const Version *version, LLVMValueRef global) {
    return g_hash_table_lookup(version->symbols, symbol_name(global));
}

static bool same_variable(const ObjectDiff *diff, LLVMValueRef variable) {
    const char *name = symbol_name(variable);
    if (!g_hash_table_contains(diff->one.symbols, name) &&
        !g_hash_table_contains(diff->other.symbols, name))
        return true;
    const ObjectSymbol *a = symbol_of(&diff->one, variable), *b = symbol_of(&diff->other, variable);
    // One that states no size may take the rest of its section.
    return same_definition(diff, a, b, 0) &&
           (!a->defined || a->entry.st_size ||
            (diff->twins[a->entry.st_shndx] == b->entry.st_shndx &&
             a->entry.st_value == b->entry.st_value));
}

// Code of the backend's own making may be called with no relocation, and the IR does not say by
// whom.
static bool has_only_ir_functions(const ObjectDiff *diff, const Version *version) {
    for (unsigned i = 0; i < version->functions->len; i++)
        if (!g_hash_table_contains(diff->globals,
                                   ((ObjectSymbol *)version->functions->pdata[i])->name))
            return false;
    return true;
}

ObjectDiff *object_diff_new(Arena *arena, LLVMModuleRef module, const char *target, GBytes *one,
                            GBytes *other) {
    ObjectDiff *diff = ARENA_NEW(arena, ObjectDiff, 1);
    bool is_r600 = g_str_equal(target, "r600");
    diff->is_whole = g_bytes_equal(one, other);
    if (diff->is_whole || !read_version(arena, &diff->one, one, is_r600) ||
        !read_version(arena, &diff->other, other, is_r600) ||
        diff->one.file.flags != diff->other.file.flags ||
        diff->one.file.has_addends_in_place != diff->other.file.has_addends_in_place)
        return diff;
    diff->globals = arena_table(arena, g_str_hash, g_str_equal);
    for (LLVMValueRef f = LLVMGetFirstFunction(module); f; f = LLVMGetNextFunction(f))
        g_hash_table_add(diff->globals, (char *)symbol_name(f));
    for (LLVMValueRef g = LLVMGetFirstGlobal(module); g; g = LLVMGetNextGlobal(g))
        g_hash_table_add(diff->globals, (char *)symbol_name(g));
    g_hash_table_remove(diff->globals, "");
    pair_sections(arena, diff);
    diff->has_same_data =
        has_only_ir_functions(diff, &diff->one) && has_only_ir_functions(diff, &diff->other);
    // A function answers for a variable that it names, even if its code has folded the value in.
    for (LLVMValueRef g = LLVMGetFirstGlobal(module); g; g = LLVMGetNextGlobal(g))
        diff->has_same_data &= same_variable(diff, g);
    return diff;
}

static bool has_relocation_to(const Version *version, Span span, const ObjectSymbol *symbol) {
    const GArray *all = version->file.relocations;
    unsigned end = relocation_from(version, place_of(span.section, span.start + span.size));
    for (unsigned i = relocation_from(version, place_of(span.section, span.start)); i < end; i++)
        if (&version->file.symbols[g_array_index(all, ObjectRelocation, i).symbol] == symbol)
            return true;
    return false;
}

// The assembler resolves a reference within one section, and leaves only the distance.
static bool same_distance(const ObjectDiff *diff, const ObjectSymbol *a, const ObjectSymbol *b,
                          LLVMValueRef global) {
    const ObjectSymbol *x = symbol_of(&diff->one, global), *y = symbol_of(&diff->other, global);
    bool is_near = x && x->entry.st_shndx == a->entry.st_shndx;
    if (is_near != (y && y->entry.st_shndx == b->entry.st_shndx))
        return false;
    return !is_near ||
           x->entry.st_value - a->entry.st_value == y->entry.st_value - b->entry.st_value ||
           has_relocation_to(&diff->one, span_of(a), x);
}

static bool same_distances(const ObjectDiff *diff, const ObjectSymbol *a, const ObjectSymbol *b,
                           LLVMValueRef function) {
    g_autoptr(GPtrArray) pending = g_ptr_array_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (LLVMValueRef value = NULL; (value = instruction_after(function, value));)
        g_ptr_array_add(pending, value);
    while (pending->len) {
        LLVMValueRef user = g_ptr_array_steal_index_fast(pending, pending->len - 1);
        if (LLVMIsAGlobalValue(user) && !same_distance(diff, a, b, user))
            return false;
        for (int i = 0; !LLVMIsAFunction(user) && i < LLVMGetNumOperands(user); i++) {
            LLVMValueRef operand = LLVMGetOperand(user, i);
            if (operand && LLVMIsAConstant(operand) && g_hash_table_add(seen, operand))
                g_ptr_array_add(pending, operand);
        }
    }
    return true;
}

static bool same_resources(const ObjectDiff *diff, const char *name) {
    const Entry *a = r600_entry(diff->one.r600, name), *b = r600_entry(diff->other.r600, name);
    return a && b && a->stage_register == b->stage_register &&
           a->resources.registers == b->resources.registers &&
           a->resources.stack_entries == b->resources.stack_entries &&
           a->resources.lds_bytes == b->resources.lds_bytes &&
           a->resources.may_kill == b->resources.may_kill &&
           diff->one.r600->alignment == diff->other.r600->alignment;
}

bool object_diff_is_identical(const ObjectDiff *diff, LLVMValueRef function) {
    if (diff->is_whole || !function || !diff->has_same_data)
        return diff->is_whole;
    const ObjectSymbol *a = symbol_of(&diff->one, function), *b = symbol_of(&diff->other, function);
    uint32_t alignment =
        MAX(LLVMGetAlignment(function), diff->one.r600 ? CODE_ALIGNMENT : WORD_ALIGNMENT);
    return same_definition(diff, a, b, alignment) && a->defined && a->entry.st_size &&
           same_distances(diff, a, b, function) &&
           (!diff->one.r600 || same_resources(diff, a->name));
}
