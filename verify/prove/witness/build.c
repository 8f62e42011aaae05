// Writes a rule's source as IR.
#include "verify/prove/meaning/machine.h"
#include "verify/prove/witness/witness.h"

enum { OBJECT_BYTES = 256, OBJECT_VECTORS = 8, MIN_MASK_BITS = 64 };

typedef struct Writer {
    const RuleRun *rule_run;
    const Inputs *inputs;
    Arena *arena;
    GString *parameters, *body, *ending;
    GHashTable *names;  // of the rule, to Written
    unsigned count;     // of values
    unsigned mask_bits; // a vector of i1 comes from, and goes to, a vector of this size
    bool uses_global, failed;
} Writer;

typedef struct Written {
    const char *type, *value;
} Written;

static const char POINTER[] = "ptr";

static Written write_node(Writer *w, const PatternNode *node, bool as_pointer);

static Written give_up(Writer *w) {
    w->failed = true;
    return (Written){"", ""};
}

static const char *ir_type(Writer *w, Type type) {
    const char *lane = arena_printf(w->arena, "i%u", type.bits);
    if (type_is_float(type))
        lane = type.kind == TYPE_BRAIN_FLOAT ? "bfloat"
               : type.bits == 16             ? "half"
               : type.bits == 32             ? "float"
                                             : "double";
    return type.lanes ? arena_printf(w->arena, "<%u x %s>", type.lanes, lane) : lane;
}

static const char *new_name(Writer *w) {
    return arena_printf(w->arena, "%%v%u", w->count++);
}

static Written emit(Writer *w, const char *type, const char *format, ...) G_GNUC_PRINTF(3, 4);

static Written emit(Writer *w, const char *type, const char *format, ...) {
    Written made = {type, new_name(w)};
    va_list arguments;
    va_start(arguments, format);
    g_string_append_printf(w->body, "%s = ", made.value);
    g_string_append_vprintf(w->body, format, arguments);
    g_string_append_c(w->body, '\n');
    va_end(arguments);
    return made;
}

static Written cast(Writer *w, const char *operation, Written from, const char *type) {
    if (g_str_equal(from.type, type))
        return from;
    return emit(w, type, "%s %s %s to %s", operation, from.type, from.value, type);
}

static Written parameter(Writer *w, const char *type, const char *name) {
    Written made = {type, name ? arena_printf(w->arena, "%%%s.in", name) : new_name(w)};
    g_string_append_printf(w->parameters, "%s%s %s", w->parameters->len ? ", " : "", type,
                           made.value);
    return made;
}

static const char *mask_carrier(Writer *w, Type mask) {
    mask.bits = MAX(w->mask_bits / mask.lanes, 8);
    return ir_type(w, mask);
}

static Written constant(Writer *w, Type type, Bits bits) {
    const char *digits =
        arena_printf(w->arena, "%" G_GINT64_FORMAT, (gint64)bits_signed(bits, type.bits));
    if (type.bits > 64 || type.lanes)
        return give_up(w);
    const char *name = ir_type(w, type);
    if (type_is_float(type))
        return (Written){name,
                         arena_printf(w->arena, "bitcast (i%u %s to %s)", type.bits, digits, name)};
    return (Written){name, digits};
}

static const Leaf *leaf_of(const Writer *w, const PatternNode *node) {
    FOR_EACH (Leaf, leaf, w->rule_run->leaves) {
        if (leaf->node == node)
            return leaf;
    }
    return NULL;
}

static const char *object_type(const Writer *w) {
    unsigned vector = w->rule_run->vector_bytes;
    return arena_printf(w->arena, "[%u x i8], align %u", MAX(OBJECT_BYTES, OBJECT_VECTORS * vector),
                        MAX(vector, 8));
}

static Written stack_object(Writer *w) {
    Written object = emit(w, POINTER, "alloca %s", object_type(w));
    g_string_append_printf(w->body, "call void @observe(ptr %s)\n", object.value);
    g_string_append_printf(w->ending, "call void @observe(ptr %s)\n", object.value);
    return object;
}

static bool is_frame_object(const Writer *w, const PatternNode *node) {
    const ComplexMeaning *complex = complex_meaning(w->rule_run->rule_context->target, node);
    return node_is_frame_index(node) || (complex && complex->form == FORM_FRAME);
}

static Written write_leaf(Writer *w, const PatternNode *node, bool as_pointer) {
    const ComplexMeaning *complex = complex_meaning(w->rule_run->rule_context->target, node);
    const Leaf *leaf = leaf_of(w, node);
    if (node->kind == NODE_INTEGER)
        return constant(w, node->type, (SignedBits)node->integer);
    if (leaf && leaf_is_number(w->rule_run, leaf))
        return constant(w, leaf->value->type, t_evaluate(leaf->value->lanes[0].bits, w->inputs));
    if (node_is_constant(node))
        return constant(w, node->type, 0);
    if (is_frame_object(w, node))
        return stack_object(w);
    if (node_is_symbol(node) || (complex && complex->is_symbol)) {
        w->uses_global = true;
        return (Written){POINTER, "@global"};
    }
    if (node->type.bits != 1 || !node->type.lanes)
        return parameter(w, as_pointer ? POINTER : ir_type(w, node->type), node->name);
    Written carrier = parameter(w, mask_carrier(w, node->type), node->name);
    return emit(w, ir_type(w, node->type), "icmp slt %s %s, zeroinitializer", carrier.type,
                carrier.value);
}

static Written resized(Writer *w, const PatternNode *node, Type to) {
    Type from = node->type, lanes = from.lanes ? to : type_element(to);
    Written value = cast(w, from.bits < to.bits ? "zext" : "trunc", write_node(w, node, false),
                         ir_type(w, lanes));
    if (from.lanes || !to.lanes)
        return value;
    const char *type = ir_type(w, to);
    Written one =
        emit(w, type, "insertelement %s poison, %s %s, i32 0", type, value.type, value.value);
    return emit(w, type, "shufflevector %s %s, %s poison, <%u x i32> zeroinitializer", type,
                one.value, type, to.lanes);
}

// Whether an intrinsic has a pointer at `index` of its "ParamTypes" or "RetTypes".
static bool is_pointer_at(const PatternNode *node, const char *field, unsigned index) {
    const char *name = record_list_name(node->record, field, index);
    return name && strstr(name, "ptr");
}

static const char *result_type(Writer *w, const PatternNode *node) {
    const char *types[MAX_RESULTS] = {"void"};
    for (unsigned i = 0; i < node->result_count; i++)
        types[i] = is_pointer_at(node, "RetTypes", i) ? POINTER : ir_type(w, node->types[i]);
    return node->result_count == 2 ? arena_printf(w->arena, "{%s, %s}", types[0], types[1])
                                   : types[0];
}

static const char *all_operands(Writer *w, const PatternNode *node) {
    g_autoptr(GString) text = g_string_new(NULL);
    for (unsigned i = 0; i < node->child_count; i++) {
        if (node->children[i]->kind == NODE_TYPE)
            continue;
        Written operand = write_node(w, node->children[i], is_pointer_at(node, "ParamTypes", i));
        g_string_append_printf(text, "%s%s %s", i ? ", " : "", operand.type, operand.value);
    }
    return arena_printf(w->arena, "%s", text->str);
}

static const char *operation_of(Writer *w, const PatternNode *node) {
    if (node->kind == NODE_INTRINSIC)
        return g_strdelimit(arena_printf(w->arena, "%s", node->opcode + strlen("int_")), "_", '.');
    const NodeMeaning *meaning = meaning_of_node(w->rule_run->rule_context->target, node);
    return meaning ? meaning->operation : NULL;
}

static const char *comparison_of(Writer *w, const PatternNode *node) {
    bool on_floats = type_is_float(node->children[0]->type);
    const char *predicate =
        condition_predicate(node->children[node->child_count - 1]->opcode, on_floats);
    return predicate ? arena_printf(w->arena, "%s %s", on_floats ? "fcmp" : "icmp", predicate)
                     : NULL;
}

static const char *type_placeholder(Writer *w, const PatternNode *node, char key) {
    Type wide = node->type;
    wide.bits *= 2;
    switch (key) {
    case 'T':
        return result_type(w, node);
    case 'E':
        return ir_type(w, type_element(node->type));
    case 'W':
        return ir_type(w, wide);
    case 'N':
        wide.bits = node->children[0]->type.bits;
        return ir_type(w, wide);
    case 'V':
        return ir_type(w, node->children[1]->operand_type);
    default:
        return ir_type(w, node->children[key - 'A']->type);
    }
}

static const char *placeholder(Writer *w, const PatternNode *node, char key) {
    if (g_ascii_isupper(key))
        return type_placeholder(w, node, key);
    switch (key) {
    case 'r':
        return new_name(w);
    case '*':
        return all_operands(w, node);
    case 's':
        return resized(w, node->children[node->child_count - 1], node->type).value;
    case 'o':
        return operation_of(w, node);
    case 'c':
        return comparison_of(w, node);
    case 'n':
        return node->type.lanes
                   ? arena_printf(w->arena, "splat (i%u %u)", 2 * node->type.bits, node->type.bits)
                   : arena_printf(w->arena, "%u", node->type.bits);
    case 'l':
        return arena_printf(w->arena, "%u", node->children[0]->type.lanes);
    case 'w':
        return parameter(w, "i32", node->name).value;
    default: {
        unsigned index = key == 'p' ? 0 : key - '0';
        return index < node->child_count ? write_node(w, node->children[index], key == 'p').value
                                         : NULL;
    }
    }
}

// Each placeholder is worked out once, and before any of the template's own lines.
static Written write_template(Writer *w, const PatternNode *node, const char *template) {
    const char *known[G_MAXINT8 + 1] = {0};
    g_autoptr(GString) text = g_string_new(NULL);
    for (const char *at = template; *at; at++) {
        if (*at != '$') {
            g_string_append_c(text, *at);
            continue;
        }
        unsigned char key = *++at;
        if (!known[key] && !(known[key] = placeholder(w, node, (char)key)))
            return give_up(w);
        g_string_append(text, known[key]);
    }
    if (g_str_has_prefix(template, "= "))
        return (Written){result_type(w, node), arena_printf(w->arena, "%s", text->str + 2)};
    g_string_append_printf(w->body, "%s\n", text->str);
    return (Written){result_type(w, node), node->result_count && known['r'] ? known['r'] : ""};
}

static bool has_check_named(const PatternNode *node, const char *part) {
    bool found = false;
    for (unsigned i = 0; i < node->check_count; i++)
        found |= strstr(node->checks[i].label, part) != NULL;
    return found;
}

static const char *access_suffix(Writer *w, const PatternNode *node) {
    const AccessPattern *access = node->access;
    unsigned bytes =
        has_check_named(node, "unaligned") ? 1 : (type_size(access->memory_type) + 7) / 8;
    return arena_printf(w->arena, "%s, align %u%s", access->is_atomic ? " monotonic" : "",
                        MAX(bytes & -bytes, access->alignment),
                        has_check_named(node, "nontemporal") ? ", !nontemporal !{i32 1}" : "");
}

static Written write_load(Writer *w, const PatternNode *node) {
    const AccessPattern *access = node->access;
    Written address = write_node(w, node->children[0], true);
    const char *memory = ir_type(w, access->memory_type);
    Written loaded = emit(w, memory, "load %s%s, ptr %s%s", access->is_atomic ? "atomic " : "",
                          memory, address.value, access_suffix(w, node));
    const char *extension = access->extension == EXTEND_SIGN ? "sext" : "zext";
    return cast(w, type_is_float(node->type) ? "fpext" : extension, loaded, ir_type(w, node->type));
}

static Written offset_pointer(Writer *w, Written base, const PatternNode *offset) {
    Written bytes = write_node(w, offset, false);
    return emit(w, POINTER, "getelementptr i8, ptr %s, %s %s", base.value, bytes.type, bytes.value);
}

static Written write_store(Writer *w, const PatternNode *node) {
    const AccessPattern *access = node->access;
    if (access->indexing >= INDEX_PRE_DEC)
        return give_up(w);
    Written base = write_node(w, node->children[access->address_child], true), next = {"void", ""};
    Written value = cast(w, type_is_float(access->memory_type) ? "fptrunc" : "trunc",
                         write_node(w, node->children[access->value_child], false),
                         ir_type(w, access->memory_type));
    if (access->indexing != INDEX_NONE)
        next = offset_pointer(w, base, node->children[2]);
    g_string_append_printf(w->body, "store %s%s %s, ptr %s%s\n", access->is_atomic ? "atomic " : "",
                           value.type, value.value,
                           access->indexing == INDEX_PRE_INC ? next.value : base.value,
                           access_suffix(w, node));
    return next;
}

// The DAG itself turns an addition to a stack object into an `or`.
static bool is_address_sum(const Writer *w, const PatternNode *node) {
    return node_is(node, "ISD::ADD") || node_is(node, "ISD::PTRADD") ||
           (node_is(node, "ISD::OR") && is_frame_object(w, node->children[0]));
}

static Written write_unnamed(Writer *w, const PatternNode *node, bool as_pointer) {
    const char *template = witness_template(w->rule_run->rule_context->target, node);
    if (node->access)
        return node->access->is_store ? write_store(w, node) : write_load(w, node);
    if (as_pointer && is_address_sum(w, node)) {
        unsigned base = node_is(node->children[0], "ISD::SHL");
        return offset_pointer(w, write_node(w, node->children[base], true), node->children[!base]);
    }
    if (template)
        return write_template(w, node, template);
    bool is_leaf = node->kind == NODE_INTEGER || node_is_leaf(node);
    return is_leaf && type_has_values(leaf_type(node)) ? write_leaf(w, node, as_pointer)
                                                       : give_up(w);
}

static Written write_node(Writer *w, const PatternNode *node, bool as_pointer) {
    const Written *known = node->name ? g_hash_table_lookup(w->names, node->name) : NULL;
    Written made = known ? *known : write_unnamed(w, node, as_pointer);
    if (node->name && !known)
        g_hash_table_insert(w->names, (void *)node->name, arena_copy(w->arena, &made, sizeof made));
    if (as_pointer)
        return cast(w, "inttoptr", made, POINTER);
    bool is_root = node == w->rule_run->variant->source;
    return made.type == POINTER && !is_root ? cast(w, "ptrtoint", made, ir_type(w, leaf_type(node)))
                                            : made;
}

static unsigned widest_vector(const PatternNode *node) {
    unsigned bits = node->type.lanes ? MAX(type_size(node->type), 8 * node->type.lanes) : 0;
    for (unsigned i = 0; i < node->child_count; i++)
        bits = MAX(bits, widest_vector(node->children[i]));
    return bits;
}

// A selection reads every bit that a long mask has for a lane, where an extension may fold away.
static Written mask_result(Writer *w, Written mask, Type type) {
    const char *carrier = mask_carrier(w, type);
    if (!w->rule_run->vector_bytes)
        return cast(w, "sext", mask, carrier);
    Written then = parameter(w, carrier, "if.true"), otherwise = parameter(w, carrier, "if.false");
    return emit(w, carrier, "select %s %s, %s %s, %s %s", mask.type, mask.value, carrier,
                then.value, carrier, otherwise.value);
}

static const char *as_kernel(const Writer *w, Written result, const char *attributes) {
    if (!attributes || !*result.value || strstr(w->parameters->str, POINTER) ||
        strstr(w->body->str, POINTER))
        return NULL;
    return arena_printf(
        w->arena,
        "target triple = \"%s\"\ndefine amdgpu_kernel void @" WITNESS_FUNCTION
        "(ptr addrspace(1) %%out%s%s)%s {\n%sstore %s %s, ptr addrspace(1) %%out\nret void\n}\n",
        w->rule_run->rule_context->target->triple, w->parameters->len ? ", " : "",
        w->parameters->str, attributes, w->body->str, result.type, result.value);
}

const char *witness_build(const RuleRun *rule_run, const GArray *conditions, const Inputs *inputs) {
    const ProveTarget *target = rule_run->rule_context->target;
    const PatternNode *source = rule_run->variant->source;
    Arena *arena = rule_run->arena;
    if (!target->triple)
        return NULL;
    g_autoptr(GString) parameters = g_string_new(NULL);
    g_autoptr(GString) body = g_string_new(NULL);
    g_autoptr(GString) ending = g_string_new(NULL);
    Writer w = {rule_run,
                inputs,
                arena,
                parameters,
                body,
                ending,
                arena_table(arena, g_str_hash, g_str_equal),
                .mask_bits = rule_run->vector_bytes ? 8 * rule_run->vector_bytes
                                                    : MAX(widest_vector(source), MIN_MASK_BITS)};
    Written result = write_node(&w, source, false);
    if (source->result_count == 1 && source->type.bits == 1 && source->type.lanes)
        result = mask_result(&w, result, source->type);
    if (w.failed)
        return NULL;
    if (target->has_only_kernels)
        return as_kernel(&w, result, target->attributes(rule_run, conditions));
    return arena_printf(
        arena,
        "target triple = \"%s\"\n%s%sdefine %s @" WITNESS_FUNCTION "(%s)%s {\n%s%sret %s %s\n}\n",
        target->triple,
        w.uses_global ? arena_printf(arena, "@global = external global %s\n", object_type(&w)) : "",
        strstr(w.body->str, "@observe") ? "declare void @observe(ptr)\n" : "", result.type,
        w.parameters->str, target->attributes(rule_run, conditions), w.body->str, w.ending->str,
        result.type, result.value);
}
