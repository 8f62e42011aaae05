#include "verify/prove/patch/trusted.h"

#include "support/file.h"
#include "support/text.h"
#include "verify/prove/patch/excerpt.h"

enum { MAX_FILE_MIB = 64 };

typedef enum Extent {
    EXTENT_FUNCTION,   // the function `where`, or else the one that the rule names
    EXTENT_ARM,        // in the function `where`, the case of the instruction that the rule names
    EXTENT_STATEMENTS, // those that hold `where`, or else the node that the rule names
} Extent;

// Which of the names in a rule lean on which C++ of an LLVM tree.
typedef struct Restated {
    const char *target; // NULL for all
    const char *names;  // a pattern; NULL for those in the target's tables
    const char *file;
    Extent extent;
    const char *where;
} Restated;

#define ANY ".*"
#define HEXAGON(file) "lib/Target/Hexagon/Hexagon" file
#define AMDGPU(file) "lib/Target/AMDGPU/" file

// clang-format off
static const Restated RESTATED[] = {
    {NULL, ANY, "include/llvm/Support/MathExtras.h", EXTENT_FUNCTION, NULL},
    {NULL, ANY, "include/llvm/ADT/bit.h", EXTENT_FUNCTION, NULL},
    {NULL, "isOrEquivalentToAdd", "lib/CodeGen/SelectionDAG/SelectionDAGISel.cpp", EXTENT_FUNCTION, NULL},

    {"hexagon", NULL, HEXAGON("ISelDAGToDAG.cpp"), EXTENT_FUNCTION, NULL},
    {"hexagon", NULL, HEXAGON("ISelDAGToDAG.h"), EXTENT_FUNCTION, NULL},
    {"hexagon", NULL, HEXAGON("ISelLowering.cpp"), EXTENT_STATEMENTS, NULL},
    {"hexagon", NULL, HEXAGON("ISelLoweringHVX.cpp"), EXTENT_STATEMENTS, NULL},
    {"hexagon", "hasV\\d*Ops.*|useHVX.*|getVectorLength", HEXAGON("Subtarget.h"), EXTENT_FUNCTION, NULL},
    {"hexagon", ANY, HEXAGON("InstrInfo.cpp"), EXTENT_ARM, "expandPostRAPseudo"},
    {"hexagon", ANY, HEXAGON("ISelLoweringHVX.cpp"), EXTENT_ARM, "AdjustHvxInstrPostInstrSelection"},
    {"hexagon", ANY, HEXAGON("AsmPrinter.cpp"), EXTENT_ARM, "HexagonProcessInstruction"},
    {"hexagon", "CONST(32|64)", HEXAGON("SplitConst32AndConst64.cpp"), EXTENT_FUNCTION, "runOnMachineFunction"},
    {"hexagon", "PS_fi|SelectAddrFI", HEXAGON("RegisterInfo.cpp"), EXTENT_FUNCTION, "eliminateFrameIndex"},
    {"hexagon", "ISD::(LOAD|STORE)", HEXAGON("ISelLowering.cpp"), EXTENT_FUNCTION, "allowsMisalignedMemoryAccesses"},

    {"r600", NULL, AMDGPU("R600ISelDAGToDAG.cpp"), EXTENT_FUNCTION, NULL},
    {"r600", NULL, AMDGPU("R600ISelLowering.cpp"), EXTENT_STATEMENTS, NULL},
    {"r600", NULL, AMDGPU("AMDGPUISelLowering.cpp"), EXTENT_STATEMENTS, NULL},
    {"r600", "AMDGPUISD::BFE_.32", AMDGPU("AMDGPUISelLowering.cpp"), EXTENT_FUNCTION, "constantFoldBFE"},
    {"r600", "getGeneration|hasCaymanISA|hasFMA", AMDGPU("R600Subtarget.h"), EXTENT_FUNCTION, NULL},
    {"r600", ANY, AMDGPU("R600ISelLowering.cpp"), EXTENT_ARM, "EmitInstrWithCustomInserter"},
    {"r600", ANY, AMDGPU("R600ISelLowering.cpp"), EXTENT_ARM, "FoldOperand"},
    {"r600", ANY, AMDGPU("R600InstrInfo.cpp"), EXTENT_ARM, "expandPostRAPseudo"},
    {"r600", ANY, AMDGPU("R600ExpandSpecialInstrs.cpp"), EXTENT_ARM, "runOnMachineFunction"},
    {"r600", "ISD::(SETCC|V?SELECT.*|BRCOND)", AMDGPU("R600ISelLowering.cpp"), EXTENT_STATEMENTS, "setBooleanContents"},
};
// clang-format on

// A row whose file differs.
typedef struct Edit {
    const Restated *row;
    const CxxFile *patched, *base;
} Edit;

struct CxxEdits {
    Arena *arena;
    const ProveTarget *target;
    GArray *edits;       // of Edit
    GHashTable *reasons; // from a name to what edited_cxx says of it, or ""
    GHashTable *names;   // from a record to those that it holds
};

// A tree of TableGen files alone has no C++ to edit.
static const char *read_source(Arena *arena, const char *tree, const char *file, GError **error) {
    g_autofree char *path = g_build_filename(tree_root(arena, tree), file, NULL);
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        return "";
    char *text = file_read_text(path, MAX_FILE_MIB, error);
    return text ? arena_own(arena, text, g_free) : NULL;
}

CxxEdits *cxx_edits_find(const Trees *trees, const ProveTarget *target, GError **error) {
    Arena *arena = trees->arena;
    CxxEdits edits = {arena, target, arena_array(arena, sizeof(Edit)),
                      arena_table(arena, g_str_hash, g_str_equal), arena_table(arena, NULL, NULL)};
    for (const Restated *row = RESTATED; row < RESTATED + G_N_ELEMENTS(RESTATED); row++) {
        if (row->target && !g_str_equal(row->target, target->name))
            continue;
        const char *now = read_source(arena, trees->patched, row->file, error);
        const char *before = now ? read_source(arena, trees->base, row->file, error) : NULL;
        if (!before)
            return NULL;
        if (!g_str_equal(now, before))
            g_array_append_val(
                edits.edits, ((Edit){row, cxx_file_new(arena, now), cxx_file_new(arena, before)}));
    }
    return arena_copy(arena, &edits, sizeof edits);
}

static bool is_in_tables(const ProveTarget *target, const char *name, Extent extent) {
    bool found = false;
    for (const NodeMeaning *row = target->nodes; row && row->opcode; row++)
        found |= g_str_equal(row->opcode, name) && !g_str_has_prefix(name, "ISD::");
    if (extent == EXTENT_STATEMENTS)
        return found;
    for (const ComplexMeaning *row = target->complex_patterns; row && row->function; row++)
        found |= g_str_equal(row->function, name);
    for (const FactMeaning *row = target->facts; row && row->name; row++)
        found |=
            row->implies && g_str_has_prefix(row->name, name) && row->name[strlen(name)] == '(';
    return found;
}

static bool covers(const ProveTarget *target, const Restated *row, const char *name) {
    if (!row->names)
        return is_in_tables(target, name, row->extent);
    g_autofree char *whole = g_strdup_printf("^(%s)$", row->names);
    return g_regex_match_simple(whole, name, G_REGEX_RAW, 0);
}

// One more statement that makes a node does not change what the node means.
static bool loses_statement(const Edit *edit, const char *name) {
    GPtrArray *now = excerpt_statements(edit->patched, name);
    const GPtrArray *before = excerpt_statements(edit->base, name);
    for (guint i = 0, at = 0; i < before->len; i++) {
        if (!g_ptr_array_find_with_equal_func(now, before->pdata[i], g_str_equal, &at))
            return true;
        g_ptr_array_remove_index_fast(now, at);
    }
    return false;
}

static bool differs(const Edit *edit, const char *name) {
    const char *where = edit->row->where ? edit->row->where : name;
    if (edit->row->extent == EXTENT_STATEMENTS)
        return loses_statement(edit, where);
    const char *label = edit->row->extent == EXTENT_ARM ? name : NULL;
    return !g_str_equal(excerpt_function(edit->patched, where, label),
                        excerpt_function(edit->base, where, label));
}

static const char *reason_for(const CxxEdits *edits, const char *name) {
    const char *reason = g_hash_table_lookup(edits->reasons, name);
    if (reason)
        return reason;
    reason = "";
    FOR_EACH (Edit, edit, edits->edits) {
        const Restated *row = edit->row;
        if (!*reason && covers(edits->target, row, name) && differs(edit, name))
            reason = arena_printf(edits->arena,
                                  "the patch edits the C++ of %s in %s, which the prover restates",
                                  row->where && row->extent != EXTENT_ARM ? row->where : name,
                                  strrchr(row->file, '/') + 1);
    }
    g_hash_table_insert(edits->reasons, (void *)name, (void *)reason);
    return reason;
}

// The functions that a record's C++ calls, and the instruction, node or function that it stands
// for.
static const GPtrArray *names_in(const CxxEdits *edits, Record record) {
    GPtrArray *names = g_hash_table_lookup(edits->names, record);
    if (names)
        return names;
    g_autofree char *code = record_code(record);
    names = arena_own(edits->arena, text_find_all("(\\w+)\\s*[(<]", code),
                      (GDestroyNotify)g_ptr_array_unref);
    const char *own[] = {record_is(record, "Instruction") ? record_label(record) : NULL,
                         record_is(record, "SDNode") ? record_text(record, "Opcode") : NULL,
                         record_text(record, "SelectFunc")};
    for (size_t i = 0; i < G_N_ELEMENTS(own); i++)
        if (own[i])
            g_ptr_array_add(names, g_strdup(own[i]));
    g_hash_table_insert(edits->names, (void *)record, names);
    return names;
}

typedef struct Search {
    Arena *arena;
    const RuleSet *set, *base;
    const CxxEdits *edits;
    const char **reason;
} Search;

static bool leans_on_edit(Record record, const void *context) {
    const Search *search = context;
    if (!record)
        return false;
    const GPtrArray *names = names_in(search->edits, record);
    for (guint i = 0; i < names->len; i++) {
        const char *reason = reason_for(search->edits, names->pdata[i]);
        if (*reason)
            return (*search->reason = reason);
    }
    const json_t *predicates = json_object_get(record, "Predicates");
    for (size_t i = 0; i < json_array_size(predicates); i++)
        if (leans_on_edit(records_get(search->set->records, json_array_get(predicates, i)), search))
            return true;
    return leans_on_edit(record_link(search->set->records, record, "OperandTransform"), search);
}

const char *edited_cxx(const CxxEdits *edits, const RuleSet *set, Record rule) {
    const char *reason = NULL;
    Search search = {.set = set, .edits = edits, .reason = &reason};
    if (edits->edits->len && !leans_on_edit(rule, &search))
        rule_find_record(set, rule, leans_on_edit, &search);
    return reason;
}

// Its syntax without blanks, with each operand as its number.
static const char *form_of(Arena *arena, const RuleSet *set, Record record) {
    const Instruction *instruction = instruction_of(set->records, arena, record);
    const char *syntax = record_text(record, "AsmString");
    char *form = arena_own(arena, text_replace("\\s", "", syntax ? syntax : ""), g_free);
    for (unsigned i = 0; i < instruction->output_count + instruction->input_count; i++) {
        const Operand *operand = i < instruction->output_count
                                     ? &instruction->outputs[i]
                                     : &instruction->inputs[i - instruction->output_count];
        const char *pattern = arena_printf(arena, "\\$\\Q%s\\E\\b", operand->name);
        form =
            arena_own(arena, text_replace(pattern, arena_printf(arena, "{%u}", i), form), g_free);
    }
    return form;
}

// The model finds an instruction by its syntax or name, and an intrinsic means what that does.
static bool is_edited_instruction(Record record, const void *context) {
    const Search *search = context;
    Arena *arena = search->arena;
    Record namesake = records_namesake(search->set->records, record);
    Record now = namesake ? namesake : record;
    Record before = json_object_get(search->base->records, record_name(now));
    if (!record_is(now, "Instruction") || !record_is(before, "Instruction") ||
        !g_str_equal(record_label(now), record_name(now)))
        return false;
    if (g_strcmp0(record_text(now, ENCODING_FIELD), record_text(before, ENCODING_FIELD)))
        *search->reason =
            arena_printf(arena, "the patch edits the encoding of %s, which only validate can check",
                         record_name(now));
    else if (namesake &&
             !g_str_equal(form_of(arena, search->set, now), form_of(arena, search->base, before)))
        *search->reason =
            arena_printf(arena, "the patch edits the syntax of %s, which is all that defines %s",
                         record_name(now), record_name(record));
    return *search->reason;
}

const char *edited_instruction(Arena *arena, const RuleSet *set, const RuleSet *base, Record rule) {
    const char *reason = NULL;
    Search search = {arena, set, base, .reason = &reason};
    if (base && !is_edited_instruction(rule, &search))
        rule_find_record(set, rule, is_edited_instruction, &search);
    return reason;
}
