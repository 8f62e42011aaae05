// The ELF object, as LLVM writes it. Tables follow the code in .text, since a kernel reads them
// through its code buffer.
#include "backend/native/data.h"
#include "backend/native/r600/emit/clauses.h"
#include "backend/native/r600/lower/lowering.h"

#include <elf.h>

enum { FIRST_CHIP = 8, RELOCATION_ABSOLUTE = 6, TEXT_ALIGNMENT = 256, MAX_TEXT_BYTES = 1 << 26 };
enum { STRINGS = 1, TEXT, RELOCATIONS, CONFIG, SYMBOLS, SECTION_COUNT };

// By their number in the header.
static const char *const CHIPS[] = {"cedar", "cypress", "juniper", "redwood", "sumo",
                                    "barts", "caicos",  "cayman",  "turks",   NULL};

typedef struct Definition {
    LLVMValueRef global;
    uint32_t offset, size;
} Definition;

typedef struct Object {
    LIST(Definition) definitions, references; // the latter: where each table is named
    LIST(uint32_t) config;
    unsigned alignment;
} Object;

static Object *object_of(Compilation *c) {
    return c->object = c->object ? c->object : ARENA_NEW(c->arena, Object, 1);
}

static void configure(Compilation *c, uint32_t name, uint32_t value) {
    Object *object = object_of(c);
    LIST_ADD(c->arena, object->config, name);
    LIST_ADD(c->arena, object->config, value);
}

void r600_add_function(Dag *d, size_t start) {
    enum { PIXEL = 0x28844, VERTEX = 0x28860, GEOMETRY = 0x28878, COMPUTE = 0x288d4 };
    enum { SHADER_CONTROL = 0x2880c, LDS_ALLOCATION = 0x288e8, KILL_ENABLE = 1 << 6 };
    Compilation *c = d->c;
    const R600Function *program = program_of(d);
    Object *object = object_of(c);
    LIST_ADD(c->arena, object->definitions,
             (Definition){d->function, start, c->output->len - start});
    unsigned stage = LLVMGetFunctionCallConv(d->function);
    configure(c,
              stage == LLVMAMDGPUPSCallConv   ? PIXEL
              : stage == LLVMAMDGPUVSCallConv ? VERTEX
              : stage == LLVMAMDGPUGSCallConv ? GEOMETRY
                                              : COMPUTE,
              program->registers | program->stack_entries << 8);
    configure(c, SHADER_CONTROL, program->may_kill ? KILL_ENABLE : 0);
    if (!program->is_shader || stage == LLVMAMDGPUCSCallConv)
        configure(c, LDS_ALLOCATION, (program->lds_bytes + DWORD - 1) / DWORD);
}

void r600_add_reference(Compilation *c, size_t offset, const InstOperand *operand) {
    Object *object = object_of(c);
    LIST_ADD(c->arena, object->references, (Definition){operand->symbol->global, offset, DWORD});
}

// Adds zeros up to a multiple of `alignment`, and `size` more. Gives where those start.
static size_t reserve(GString *text, size_t alignment, size_t size) {
    size_t end = text->len, start = aligned(end, alignment);
    g_string_set_size(text, start + size);
    memset(text->str + end, 0, text->len - end);
    return start;
}

void r600_compile_tables(Compilation *c) {
    Object *object = object_of(c);
    GHashTable *offsets = arena_table(c->arena, NULL, NULL);
    size_t length = 0;
    c->place = "the module";
    if (!g_strv_contains(CHIPS, c->flags->cpu) || c->has_inline_assembly)
        compilation_decline(c,
                            c->has_inline_assembly ? "assembly" : "for chips older than Evergreen");
    for (LLVMValueRef g = LLVMGetFirstGlobal(c->module); g; g = LLVMGetNextGlobal(g)) {
        if (space_of(g) != SPACE_CONSTANT || LLVMIsDeclaration(g))
            continue;
        c->place = LLVMGetValueName2(g, &length);
        uint64_t size = LLVMABISizeOfType(c->layout, LLVMGlobalGetValueType(g));
        unsigned alignment = LLVMPreferredAlignmentOfGlobal(c->layout, g);
        if (size > MAX_TEXT_BYTES || c->output->len + size + alignment > MAX_TEXT_BYTES)
            compilation_decline(c, "more than 64 MiB of tables");
        size_t offset = reserve(c->output, alignment, MAX(size, 1));
        data_copy_constant(c, LLVMGetInitializer(g), (uint8_t *)c->output->str + offset);
        object->alignment = MAX(object->alignment, alignment);
        LIST_ADD(c->arena, object->definitions, (Definition){g, offset, size});
        g_hash_table_insert(offsets, g, GUINT_TO_POINTER(offset));
    }
    LIST_EACH (reference, object->references) {
        uint32_t addend;
        memcpy(&addend, c->output->str + reference->offset, sizeof addend);
        addend += GPOINTER_TO_UINT(g_hash_table_lookup(offsets, reference->global));
        memcpy(c->output->str + reference->offset, &addend, sizeof addend);
    }
}

static uint32_t add_string(GString *strings, const char *text) {
    size_t offset = strings->len;
    g_string_append_len(strings, text, strlen(text) + 1);
    return offset;
}

static void add_symbols(const Object *object, GArray *symbols, GString *strings, bool are_local) {
    LIST_EACH (definition, object->definitions) {
        LLVMLinkage linkage = LLVMGetLinkage(definition->global);
        size_t length = 0;
        const char *name = LLVMGetValueName2(definition->global, &length);
        if ((linkage == LLVMInternalLinkage || linkage == LLVMPrivateLinkage) != are_local)
            continue;
        unsigned binding = are_local                        ? STB_LOCAL
                           : linkage == LLVMExternalLinkage ? STB_GLOBAL
                                                            : STB_WEAK;
        Elf32_Sym symbol = {
            add_string(strings, name + (*name == '\1')),
            definition->offset,
            definition->size,
            ELF32_ST_INFO(binding, LLVMIsAFunction(definition->global) ? STT_FUNC : STT_OBJECT),
            STV_DEFAULT,
            TEXT};
        g_array_append_val(symbols, symbol);
    }
}

Compiled r600_write_object(G_GNUC_UNUSED Backend *llvm, const Compilation *c,
                           G_GNUC_UNUSED double timeout_seconds) {
    G_STATIC_ASSERT(G_BYTE_ORDER == G_LITTLE_ENDIAN);
    static const char *const NAMES[SECTION_COUNT] = {"",          ".strtab",        ".text",
                                                     ".rel.text", ".AMDGPU.config", ".symtab"};
    const Object *object = c->object;
    g_autoptr(GString) strings = g_string_new(NULL);
    uint32_t names[SECTION_COUNT];
    for (unsigned i = 0; i < SECTION_COUNT; i++)
        names[i] = add_string(strings, NAMES[i]);
    g_autoptr(GArray) symbols = g_array_new(false, false, sizeof(Elf32_Sym));
    g_array_append_vals(symbols, (Elf32_Sym[]){{0}, {.st_info = STT_SECTION, .st_shndx = TEXT}}, 2);
    add_symbols(object, symbols, strings, true);
    unsigned first_global = symbols->len;
    add_symbols(object, symbols, strings, false);
    Elf32_Rel *relocations = ARENA_NEW(c->arena, Elf32_Rel, object->references.count);
    for (unsigned i = 0; i < object->references.count; i++)
        relocations[i] =
            (Elf32_Rel){object->references.items[i].offset, ELF32_R_INFO(1, RELOCATION_ABSOLUTE)};

    const void *contents[SECTION_COUNT] = {NULL,        strings->str,         c->output->str,
                                           relocations, object->config.items, symbols->data};
    Elf32_Shdr sections[SECTION_COUNT] = {
        [STRINGS] = {.sh_type = SHT_STRTAB, .sh_size = strings->len, .sh_addralign = 1},
        [TEXT] = {.sh_type = SHT_PROGBITS,
                  SHF_ALLOC | SHF_EXECINSTR,
                  .sh_size = c->output->len,
                  .sh_addralign = MAX(object->alignment, TEXT_ALIGNMENT)},
        [RELOCATIONS] = {.sh_type = SHT_REL,
                         SHF_INFO_LINK,
                         .sh_size = object->references.count * sizeof(Elf32_Rel),
                         SYMBOLS,
                         TEXT,
                         DWORD,
                         sizeof(Elf32_Rel)},
        [CONFIG] = {.sh_type = SHT_PROGBITS,
                    .sh_size = object->config.count * DWORD,
                    .sh_addralign = 1},
        [SYMBOLS] = {.sh_type = SHT_SYMTAB,
                     .sh_size = symbols->len * sizeof(Elf32_Sym),
                     STRINGS,
                     first_global,
                     DWORD,
                     sizeof(Elf32_Sym)},
    };
    GString *file = g_string_new(NULL);
    reserve(file, 1, sizeof(Elf32_Ehdr));
    for (unsigned i = STRINGS; i < SECTION_COUNT; i++) {
        sections[i].sh_name = names[i];
        sections[i].sh_offset = reserve(file, sections[i].sh_addralign, 0);
        g_string_append_len(file, contents[i], sections[i].sh_size);
    }
    unsigned chip = 0;
    while (!g_str_equal(CHIPS[chip], c->flags->cpu))
        chip++;
    Elf32_Ehdr header = {{ELFMAG0, ELFMAG1, ELFMAG2, ELFMAG3, ELFCLASS32, ELFDATA2LSB, EV_CURRENT},
                         ET_REL,
                         EM_AMDGPU,
                         EV_CURRENT,
                         .e_shoff = reserve(file, DWORD, 0),
                         FIRST_CHIP + chip,
                         sizeof header,
                         .e_shentsize = sizeof *sections,
                         SECTION_COUNT,
                         STRINGS};
    g_string_append_len(file, (const char *)sections, sizeof sections);
    memcpy(file->str, &header, sizeof header);
    return (Compiled){.output = g_string_free_to_bytes(file)};
}
