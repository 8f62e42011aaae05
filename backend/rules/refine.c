#include "backend/rules/code.h"
#include "backend/rules/reader.h"

static const char *const CONDITIONS[] = {"SETOEQ", "SETOGT", "SETOGE", "SETOLT", "SETOLE",
                                         "SETONE", "SETO",   "SETUO",  "SETUEQ", "SETUGT",
                                         "SETUGE", "SETULT", "SETULE", "SETUNE", "SETEQ",
                                         "SETGT",  "SETGE",  "SETLT",  "SETLE",  "SETNE"};

static const char *const EXTENSION_FLAGS[] = {[EXTEND_NONE] = "IsNonExtLoad",
                                              [EXTEND_ANY] = "IsAnyExtLoad",
                                              [EXTEND_SIGN] = "IsSignExtLoad",
                                              [EXTEND_ZERO] = "IsZeroExtLoad"};

static const char *const ORDERING_FLAGS[] = {
    "IsAtomicOrderingAcquire",           "IsAtomicOrderingRelease",
    "IsAtomicOrderingAcquireRelease",    "IsAtomicOrderingSequentiallyConsistent",
    "IsAtomicOrderingAcquireOrStronger", "IsAtomicOrderingReleaseOrStronger"};

// These flags stand for C++ that TableGen writes.
static const struct FlagCode {
    const char *flag, *text;
} FLAG_CODE[] = {
    {"HasOneUse", "return N->hasOneUse();"},
    {"HasNoUse", "return N->use_empty();"},
};

static const char CONTRADICTION[] = "its fragments ask for a load or store that cannot exist";

static unsigned fragment_count(const PatternNode *node) {
    return node->fragments ? node->fragments->len : 0;
}

static bool some_fragment_sets(const PatternNode *node, const char *flag, int64_t value) {
    for (unsigned i = 0; i < fragment_count(node); i++)
        if (record_integer(node->fragments->pdata[i], flag, -1) == value)
            return true;
    return false;
}

static void choose_extension(RuleReader *reader, const PatternNode *node, AccessPattern *access) {
    LoadExtension stated[G_N_ELEMENTS(EXTENSION_FLAGS)];
    unsigned count = 0;
    for (LoadExtension extension = EXTEND_NONE; extension <= EXTEND_ZERO; extension++)
        if (some_fragment_sets(node, EXTENSION_FLAGS[extension], true))
            stated[count++] = extension;
    if (count > 1)
        reader_drop(reader, CONTRADICTION);
    access->extension_unstated = !count && access->is_atomic;
    if (count)
        access->extension = stated[0];
    else
        access->extension =
            reader_decide(reader, access->is_atomic ? EXTEND_ANY + 1 : EXTEND_ZERO + 1);
}

// A fragment that names no memory type takes each of the usual ones that is narrower.
static Type choose_memory_type(RuleReader *reader, const PatternNode *node, Type value,
                               bool narrower) {
    Type memory = value;
    bool is_stated = false;
    for (unsigned i = 0; i < fragment_count(node) * 2; i++) {
        Record record = record_link(reader->records, node->fragments->pdata[i / 2],
                                    i % 2 ? "ScalarMemoryVT" : "MemoryVT");
        if (!record)
            continue;
        Type type = infer_value_type(reader, record);
        type.lanes = i % 2 ? value.lanes : type.lanes;
        if (is_stated && !type_equal(type, memory))
            reader_drop(reader, CONTRADICTION);
        memory = type;
        is_stated = true;
    }
    if (is_stated || !narrower)
        return memory;
    reader->picked_memory_type = true;
    unsigned widths[] = {64, 32, 16, 8, 1}, first = 0, end = type_is_float(value) ? 3 : 5;
    while (first < end && widths[first] >= value.bits)
        first++;
    if (first < end)
        memory.bits = widths[first + reader_decide(reader, end - first)];
    return memory;
}

static bool can_narrow(Type value, Type memory) {
    return value.lanes == memory.lanes && type_is_float(value) == type_is_float(memory) &&
           memory.bits < value.bits;
}

static bool chooses_truncation(RuleReader *reader, const PatternNode *node) {
    bool truncates = some_fragment_sets(node, "IsTruncStore", true);
    bool keeps = some_fragment_sets(node, "IsTruncStore", false);
    if (truncates && keeps)
        reader_drop(reader, CONTRADICTION);
    return truncates || (!keeps && reader_decide(reader, 2));
}

static void keep_common_spaces(RuleReader *reader, AccessPattern *access, const json_t *spaces) {
    if (!json_array_size(spaces))
        return;
    if (access->spaces && !json_equal(access->spaces, spaces))
        reader_refuse(reader, "an access with two lists of address spaces");
    access->spaces = spaces;
}

// Until LLVM 18 an atomic store took its address first.
static unsigned address_child(const RuleReader *reader, const PatternNode *store) {
    Record profile = record_link(reader->records, store->record, "TypeProfile");
    Record first =
        records_get(reader->records, json_array_get(json_object_get(profile, "Constraints"), 0));
    return store->child_count == 2 && record_is(first, "SDTCisPtrTy") &&
                   record_integer(first, "OperandNum", -1) == 0
               ? 0
               : 1;
}

static void choose_indexing(RuleReader *reader, const PatternNode *node, AccessPattern *access) {
    if (node->child_count == 3)
        access->indexing =
            (reader->decrementing ? INDEX_PRE_DEC : INDEX_PRE_INC) + reader_decide(reader, 2);
    if (access->indexing != INDEX_NONE && some_fragment_sets(node, "IsUnindexed", true))
        reader_drop(reader, CONTRADICTION);
}

static bool has_access_shape(const PatternNode *node) {
    if (node_is(node, "ISD::LOAD") || node_is(node, "ISD::ATOMIC_LOAD"))
        return node->child_count == 1 && node->result_count == 1;
    return (node_is(node, "ISD::STORE") || node_is(node, "ISD::ATOMIC_STORE")) &&
           node->result_count <= 1 && node->child_count == 2 + node->result_count;
}

static void read_access(RuleReader *reader, PatternNode *node) {
    AccessPattern *access = node->access = ARENA_NEW(reader->arena, AccessPattern, 1);
    access->is_store = node->child_count > 1;
    access->is_atomic = strstr(node->opcode, "ATOMIC");
    for (size_t i = 0; i < G_N_ELEMENTS(ORDERING_FLAGS); i++)
        access->is_ordered |= some_fragment_sets(node, ORDERING_FLAGS[i], true);
    if (access->is_store) {
        access->address_child = address_child(reader, node);
        access->value_child = 1 - access->address_child;
        choose_indexing(reader, node, access);
    } else {
        choose_extension(reader, node, access);
    }
    Type value = access->is_store ? node->children[access->value_child]->type : node->type;
    bool narrower = access->is_store ? chooses_truncation(reader, node) : access->extension;
    Type memory = access->memory_type = choose_memory_type(reader, node, value, narrower);
    // The atomic fragments name a size as an integer type, whatever the value is.
    bool is_whole =
        access->is_atomic ? type_size(memory) == type_size(value) : type_equal(memory, value);
    if (narrower ? !can_narrow(value, memory) : !is_whole)
        reader_drop(reader, CONTRADICTION);
    if (!narrower)
        access->memory_type = value;
    for (unsigned i = 0; i < fragment_count(node); i++) {
        Record fragment = node->fragments->pdata[i];
        access->alignment = MAX(access->alignment, record_integer(fragment, "MinAlignment", 0));
        keep_common_spaces(reader, access, json_object_get(fragment, "AddressSpaces"));
    }
}

static void add_check(RuleReader *reader, PatternNode *node, Record fragment, const char *text,
                      CodeKind kind) {
    if (!text || !text[strspn(text, " \t\r\n")])
        return;
    const CxxCode *code = code_compile(reader->arena, text, kind, node);
    if (code_is_false(code) && !reader_stopped(reader)) {
        reader_drop(reader,
                    arena_printf(reader->arena, "%s is never true here", record_label(fragment)));
        reader->wants_other_memory = reader->picked_memory_type && strstr(text, "getMemoryVT");
    }
    node->checks[node->check_count++] = (CxxCheck){record_label(fragment), code};
}

// On a node that is no plain load or store, such as an atomic update, what these fields say is
// known only as a condition that is the same wherever it is written.
static const char *unread_flags(RuleReader *reader, const PatternNode *node, Record fragment) {
    g_autoptr(GString) text = g_string_new(NULL);
    const char *field;
    json_t *value;
    json_object_foreach ((json_t *)fragment, field, value) {
        bool is_flag = (g_str_has_prefix(field, "Is") && !g_str_has_prefix(field, "IsAP")) ||
                       g_str_has_suffix(field, "MemoryVT") || g_str_equal(field, "MinAlignment") ||
                       g_str_equal(field, "AddressSpaces");
        if (!is_flag || (node->access && !g_str_has_prefix(field, "IsAtomicOrdering")))
            continue;
        g_autofree char *written = json_dumps(value, JSON_ENCODE_ANY);
        g_string_append_printf(text, "%s=%s ", field, written);
    }
    return text->len ? arena_printf(reader->arena, "return %s(); // %s", record_label(fragment),
                                    text->str)
                     : NULL;
}

static CodeKind immediate_kind(Record fragment) {
    if (record_integer(fragment, "IsAPFloat", false))
        return CODE_APFLOAT;
    return record_integer(fragment, "IsAPInt", false) ? CODE_APINT : CODE_INTEGER;
}

static void compile_checks(RuleReader *reader, PatternNode *node, Record fragment) {
    const char *predicate = record_text(fragment, "PredicateCode");
    add_check(reader, node, fragment, predicate, CODE_PREDICATE);
    add_check(reader, node, fragment, record_text(fragment, "ImmediateCode"),
              immediate_kind(fragment));
    add_check(reader, node, fragment, unread_flags(reader, node, fragment), CODE_PREDICATE);
    for (size_t i = 0; i < G_N_ELEMENTS(FLAG_CODE); i++)
        if (record_integer(fragment, FLAG_CODE[i].flag, false))
            add_check(reader, node, fragment, FLAG_CODE[i].text, CODE_PREDICATE);
}

// Whether C++ here or above could tell in which order a commutative node has its operands.
static bool looks_at_operands(const PatternNode *node) {
    for (unsigned i = 0; i < fragment_count(node); i++) {
        const char *text = record_text(node->fragments->pdata[i], "PredicateCode");
        // A backslash may split a name over two lines.
        if (text && (strstr(text, "getOperand") || strchr(text, '\\')))
            return true;
    }
    return false;
}

static void refine(RuleReader *reader, PatternNode *node, bool order_matters) {
    order_matters |= looks_at_operands(node);
    for (unsigned i = 0; i < node->child_count; i++)
        refine(reader, node->children[i], order_matters);
    if (reader_stopped(reader))
        return;
    if (order_matters && node->child_count >= 2 && node_has_property(node, "SDNPCommutative"))
        node->swapped = reader_decide(reader, 2);
    if (node->kind == NODE_CONDITION && !node->opcode)
        node->opcode = CONDITIONS[reader_decide(reader, G_N_ELEMENTS(CONDITIONS))];
    if (has_access_shape(node))
        read_access(reader, node);
    node->checks =
        ARENA_NEW(reader->arena, CxxCheck, fragment_count(node) * (3 + G_N_ELEMENTS(FLAG_CODE)));
    for (unsigned i = 0; i < fragment_count(node) && !reader_stopped(reader); i++)
        compile_checks(reader, node, node->fragments->pdata[i]);
}

void refine_source(RuleReader *reader, PatternNode *node) {
    refine(reader, node, false);
}

void refine_result(RuleReader *reader, PatternNode *node, const PatternNode *source) {
    for (unsigned i = 0; i < node->child_count; i++)
        refine_result(reader, node->children[i], source);
    if (node->kind != NODE_TRANSFORM)
        return;
    const PatternNode *operand = node->children[0];
    if (operand->kind == NODE_VALUE)
        operand = node_find(source, operand->name);
    const char *text = record_text(node->record, "XFormFunction");
    node->transform = code_compile(reader->arena, text ? text : "", CODE_TRANSFORM, operand);
    node->type = type_integer(node->transform->steps[node->transform->count - 1]->width);
}
