// The methods of SDNode, EVT and SelectionDAG. A rule's shape and types answer most at once.
#include "backend/rules/cxx/cxx.h"

static const char *const EXTENSIONS[] = {[EXTEND_NONE] = "ISD::NON_EXTLOAD",
                                         [EXTEND_ANY] = "ISD::EXTLOAD",
                                         [EXTEND_SIGN] = "ISD::SEXTLOAD",
                                         [EXTEND_ZERO] = "ISD::ZEXTLOAD"};
static const char *const INDEXINGS[] = {[INDEX_NONE] = "ISD::UNINDEXED",
                                        [INDEX_PRE_INC] = "ISD::PRE_INC",
                                        [INDEX_POST_INC] = "ISD::POST_INC",
                                        [INDEX_PRE_DEC] = "ISD::PRE_DEC",
                                        [INDEX_POST_DEC] = "ISD::POST_DEC"};

static bool is_one_of(const char *name, const char *first, const char *second) {
    return g_str_equal(name, first) || g_str_equal(name, second);
}

CxxValue cxx_node(Compiler *compiler, const PatternNode *node) {
    return (CxxValue){OBJECT_NODE, step_constant(compiler->arena, 1, 1), .node = node};
}

CxxValue cxx_node_value(Compiler *compiler, const PatternNode *node) {
    Type type = node->type;
    if (type.lanes || !type.bits || type.bits > 64 || !node->result_count)
        return cxx_unread(arena_printf(compiler->arena, "a value of %s", type_name(type).text));
    Step step = {STEP_VALUE, type.bits, .node = node};
    return (CxxValue){type_is_float(type) ? OBJECT_APFLOAT : OBJECT_APINT,
                      .step = arena_copy(compiler->arena, &step, sizeof step)};
}

const Step *cxx_fact(Compiler *compiler, const char *name, const PatternNode *node) {
    Step step = {STEP_FACT, 1, .node = node, .text = name};
    return arena_copy(compiler->arena, &step, sizeof step);
}

// A leaf that takes any value takes constants too.
static const Step *is_integer_constant(Compiler *compiler, const PatternNode *node) {
    bool is_scalar_integer = node->type.kind == TYPE_INTEGER && !node->type.lanes;
    if (is_scalar_integer && node->kind == NODE_COMPLEX)
        return cxx_unread_step(compiler, 1, record_label(node->record));
    if (is_scalar_integer && node->kind == NODE_VALUE)
        return cxx_fact(compiler, "isa<ConstantSDNode>", node);
    return step_constant(compiler->arena, 1, is_scalar_integer && node_is_constant(node));
}

// Whether a node is of a subclass of SDNode. Only some nodes tell.
static const Step *is_of_class(Compiler *compiler, const PatternNode *node,
                               const char *class_name) {
    if (g_str_equal(class_name, "ConstantSDNode"))
        return is_integer_constant(compiler, node);
    bool is_plain_access = node->access && !node->access->is_atomic;
    if (is_plain_access && is_one_of(class_name, "LoadSDNode", "StoreSDNode"))
        return step_constant(compiler->arena, 1, node->access->is_store == (class_name[0] == 'S'));
    if ((node->access && g_str_equal(class_name, "MemSDNode")) ||
        (is_plain_access && g_str_equal(class_name, "LSBaseSDNode")) ||
        (node_is_constant(node) && type_is_float(node->type) &&
         g_str_equal(class_name, "ConstantFPSDNode")))
        return step_constant(compiler->arena, 1, 1);
    return cxx_unread_step(compiler, 1, class_name);
}

CxxValue cxx_node_cast(Compiler *compiler, const char *cast, const char *class_name,
                       CxxValue object) {
    if (object.kind != OBJECT_NODE || g_str_equal(cast, "static_cast"))
        return cxx_unread(class_name);
    if (g_str_equal(cast, "cast"))
        return object;
    object.step = is_of_class(compiler, object.node, class_name);
    return g_str_equal(cast, "isa") ? cxx_integer(object.step, false) : object;
}

static bool give(CxxValue *result, CxxValue object) {
    *result = object;
    return true;
}

static CxxValue type_object(Type type) {
    return (CxxValue){OBJECT_TYPE, .type = type};
}

static CxxValue enumerator(const char *name) {
    return (CxxValue){OBJECT_ENUM, .text = name};
}

static bool type_method(Compiler *compiler, Type type, const char *name, CxxValue *result) {
    const struct {
        const char *name;
        unsigned bits;
        uint64_t value;
    } ANSWERS[] = {
        {"isVector", 1, type.lanes > 0},
        {"isInteger", 1, type.kind == TYPE_INTEGER},
        {"isScalarInteger", 1, type.kind == TYPE_INTEGER && !type.lanes},
        {"isFloatingPoint", 1, type_is_float(type)},
        {"getSizeInBits", 64, type_size(type)},
        {"getFixedSizeInBits", 64, type_size(type)},
        {"getScalarSizeInBits", 64, type.bits},
        {"getStoreSize", 64, (type_size(type) + 7) / 8},
        {"getVectorNumElements", 32, type.lanes},
    };
    if (!type.bits || type.scalable || (!type.lanes && g_str_has_prefix(name, "getVector")))
        return false;
    for (size_t i = 0; i < G_N_ELEMENTS(ANSWERS); i++)
        if (g_str_equal(ANSWERS[i].name, name))
            return give(result, cxx_number(compiler, ANSWERS[i].bits, false, ANSWERS[i].value));
    if (is_one_of(name, "getScalarType", "getVectorElementType"))
        return give(result, type_object(type_element(type)));
    return is_one_of(name, "getSimpleVT", "SimpleTy") && give(result, type_object(type));
}

// All that is known of it is on which side of the access's size it lies.
static CxxValue alignment_of(Compiler *compiler, const PatternNode *node) {
    Arena *arena = compiler->arena;
    unsigned bytes = (type_size(node->access->memory_type) + 7) / 8;
    const Step *any = cxx_unread_step(compiler, 64, "getAlign()"),
               *size = step_constant(arena, 64, bytes);
    const Step *is_less = step_apply(arena, STEP_UNSIGNED_LESS, any, size);
    return cxx_integer(step_select(arena, cxx_fact(compiler, ALIGNED_FACT, node),
                                   step_select(arena, is_less, size, any),
                                   step_select(arena, is_less, any, step_constant(arena, 64, 1))),
                       false);
}

static bool access_method(Compiler *compiler, const PatternNode *node, const char *name,
                          CxxValue *result) {
    const AccessPattern *access = node->access;
    if (g_str_equal(name, "getMemoryVT") || is_one_of(name, "getLoadedVT", "getStoredVT"))
        return give(result, type_object(access->memory_type));
    if (g_str_equal(name, "getAlign") && access->memory_type.lanes && !access->memory_type.scalable)
        return give(result, alignment_of(compiler, node));
    if (g_str_equal(name, "getExtensionType") && !access->extension_unstated && !access->is_store)
        return give(result, enumerator(EXTENSIONS[access->extension]));
    if (g_str_equal(name, "getAddressingMode"))
        return give(result, enumerator(INDEXINGS[access->indexing]));
    if (is_one_of(name, "isIndexed", "isUnindexed"))
        return give(result, cxx_number(compiler, 1, false,
                                       (access->indexing == INDEX_NONE) == (name[2] == 'U')));
    if (g_str_equal(name, "isTruncatingStore") && access->is_store) {
        Type stored = node->children[access->value_child]->type;
        return give(result,
                    cxx_number(compiler, 1, false, !type_equal(stored, access->memory_type)));
    }
    return false;
}

// TableGen regroups a chain of one associative operation, unless C++ looks at its top.
static bool may_be_regrouped(const Compiler *compiler, const PatternNode *node) {
    bool is_chain = false;
    for (unsigned i = 0; i < node->child_count; i++)
        is_chain |= node_is(node->children[i], node->opcode);
    return is_chain && node != compiler->subject && node_has_property(node, "SDNPAssociative");
}

// The matcher tries a commutative node's operands both ways, so a predicate's operand 0 need not
// be the rule's first.
static bool operand_method(Compiler *compiler, const PatternNode *node, CxxValue index,
                           CxxValue *result) {
    if (node->kind != NODE_OPERATION || node_has_property(node, "SDNPHasChain") ||
        index.kind != OBJECT_INTEGER || index.step->kind != STEP_CONSTANT ||
        index.step->constant >= node->child_count || may_be_regrouped(compiler, node))
        return false;
    unsigned which = index.step->constant;
    return give(result,
                cxx_node(compiler, node->children[which < 2 ? which ^ node->swapped : which]));
}

// Only a constant has a value to ask for. The prover sees to it that a transform is given one.
static bool constant_method(Compiler *compiler, const PatternNode *node, const char *name,
                            const Arguments *arguments, CxxValue *result) {
    Arena *arena = compiler->arena;
    CxxValue value = cxx_node_value(compiler, node);
    if (!value.step || !cxx_number_method(compiler, value, name, arguments, result))
        return false;
    if (!node_is_constant(node) && (compiler->kind != CODE_TRANSFORM || node != compiler->subject))
        cxx_undefined_if(compiler, step_not(arena, is_integer_constant(compiler, node)),
                         "the value of a node that is no constant");
    return true;
}

static bool node_method(Compiler *compiler, CxxValue self, const char *name,
                        const Arguments *arguments, CxxValue *result) {
    const PatternNode *node = self.node;
    CxxValue first = arguments->items[0];
    bool of_first_result =
        !arguments->count || (first.kind == OBJECT_INTEGER && first.step->kind == STEP_CONSTANT &&
                              !first.step->constant);
    if (g_str_equal(name, "getNode"))
        return give(result, self);
    if (g_str_equal(name, "getFlags"))
        return give(result, (CxxValue){OBJECT_FLAGS, .node = node});
    if (g_str_equal(name, "getOperand"))
        return operand_method(compiler, node, first, result);
    // A leaf may be a later result of its node.
    bool is_any_result = arguments->count && node != compiler->subject &&
                         (node->kind == NODE_VALUE || node->kind == NODE_COMPLEX);
    if (is_one_of(name, "getValueType", "getSimpleValueType"))
        return of_first_result && !is_any_result && node->result_count &&
               give(result, type_object(node->type));
    if (g_str_equal(name, "getOpcode"))
        return node->kind == NODE_OPERATION && give(result, enumerator(node->opcode));
    if (node->kind == NODE_TYPE)
        return g_str_equal(name, "getVT") && give(result, type_object(node->operand_type));
    if (node->kind == NODE_CONDITION)
        return g_str_equal(name, "get") &&
               give(result, enumerator(arena_printf(compiler->arena, "ISD::%s", node->opcode)));
    if (node->access)
        return access_method(compiler, node, name, result);
    return constant_method(compiler, node, name, arguments, result);
}

// As in a release build, a value is cut to its type.
static bool make_constant(Compiler *compiler, const char *name, const Arguments *arguments,
                          CxxValue *result) {
    bool is_target = is_one_of(name, "getTargetConstant", "getSignedTargetConstant");
    CxxValue value = arguments->items[0];
    Type type = arguments->items[2].type;
    if ((!is_target && !is_one_of(name, "getConstant", "getSignedConstant")) ||
        arguments->count != 3 || type.kind != TYPE_INTEGER || type.lanes || type.bits > 64 ||
        !type.bits || (value.kind == OBJECT_APINT && value.step->width != type.bits))
        return false;
    if (value.kind != OBJECT_APINT)
        value = cxx_convert(compiler, value, (IntegerType){64, false});
    const Step *bits = step_resize(compiler->arena, value.step, type.bits, false);
    return give(result, (CxxValue){OBJECT_IMMEDIATE, bits, .is_target = is_target});
}

static bool asks_vector_length(const char *name, const Arguments *arguments) {
    if (g_str_equal(name, "getVectorLength"))
        return !arguments->count;
    CxxValue class = arguments->items[0];
    return g_str_equal(name, "getSpillSize") && arguments->count == 1 &&
           (class.kind == OBJECT_NAME || class.kind == OBJECT_ENUM) &&
           g_str_equal(class.text, "Hexagon::HvxVRRegClass");
}

bool cxx_method(Compiler *compiler, CxxValue self, const char *name, const Arguments *arguments,
                CxxValue *result) {
    if (asks_vector_length(name, arguments)) {
        Step step = {STEP_FACT, 32, .text = VECTOR_LENGTH_CALL};
        return give(result, cxx_integer(arena_copy(compiler->arena, &step, sizeof step), false));
    }
    switch (self.kind) {
    case OBJECT_NODE:
        return node_method(compiler, self, name, arguments, result);
    case OBJECT_TYPE:
        return type_method(compiler, self.type, name, result);
    case OBJECT_APINT:
    case OBJECT_APFLOAT:
        return cxx_number_method(compiler, self, name, arguments, result);
    case OBJECT_NAME:
        return g_str_equal(self.text, "CurDAG") && make_constant(compiler, name, arguments, result);
    default:
        return false;
    }
}
