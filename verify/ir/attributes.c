#include "verify/ir/attributes.h"

LLVMAttributeRef attribute_find(Position position, const char *name) {
    LLVMValueRef function = position.holder;
    unsigned kind = LLVMGetEnumAttributeKindForName(name, strlen(name));
    if (!kind)
        return NULL;
    if (!LLVMIsAFunction(function)) {
        LLVMAttributeRef own = LLVMGetCallSiteEnumAttribute(function, position.index, kind);
        function = LLVMIsAFunction(LLVMGetCalledValue(function));
        if (own || !function ||
            LLVMGlobalGetValueType(function) != LLVMGetCalledFunctionType(position.holder))
            return own;
    }
    return LLVMGetEnumAttributeAtIndex(function, position.index, kind);
}

uint64_t attribute_number(Position position, const char *name) {
    LLVMAttributeRef attribute = attribute_find(position, name);
    return attribute ? LLVMGetEnumAttributeValue(attribute) : 0;
}

char *attribute_text(LLVMValueRef function, const char *name) {
    LLVMAttributeRef attribute =
        LLVMGetStringAttributeAtIndex(function, whole_of(function).index, name, strlen(name));
    unsigned length = 0;
    const char *text = attribute ? LLVMGetStringAttributeValue(attribute, &length) : NULL;
    return g_strndup(text, length);
}

Bits decimal_bits(const char *text) {
    bool negative = *text == '-';
    Bits value = 0;
    for (text += negative; g_ascii_isdigit(*text); text++)
        value = value * 10 + g_ascii_digit_value(*text);
    return negative ? -value : value;
}

// The C API cannot read a range, but it can print one: "range(i32 0, 33)".
static Range read_range(LLVMContextRef context, LLVMAttributeRef attribute) {
    LLVMModuleRef scratch = LLVMModuleCreateWithNameInContext("", context);
    LLVMTypeRef type = LLVMFunctionType(LLVMInt32TypeInContext(context), NULL, 0, false);
    LLVMValueRef carrier = LLVMAddFunction(scratch, "f", type);
    LLVMAddAttributeAtIndex(carrier, LLVMAttributeReturnIndex, attribute);
    char *text = LLVMPrintValueToString(carrier);
    g_auto(GStrv) words = g_strsplit(strstr(text, "range("), " ", 4);
    LLVMDisposeMessage(text);
    LLVMDisposeModule(scratch);
    return (Range){decimal_bits(words[1]), decimal_bits(words[2])};
}

const Range *attribute_range(Program *program, Position position) {
    LLVMAttributeRef attribute = attribute_find(position, "range");
    if (attribute && !g_hash_table_contains(program->ranges, attribute)) {
        Range range = read_range(LLVMGetModuleContext(program->module), attribute);
        g_hash_table_insert(program->ranges, attribute,
                            arena_copy(program->arena, &range, sizeof range));
    }
    return g_hash_table_lookup(program->ranges, attribute);
}

bool attribute_byval(const Program *program, Position position, Extent *extent) {
    LLVMAttributeRef byval = attribute_find(position, "byval");
    if (!byval)
        return false;
    LLVMTypeRef type = LLVMGetTypeAttributeValue(byval);
    uint64_t alignment = attribute_number(position, "align");
    extent->size = MIN(LLVMABISizeOfType(program->layout, type), UINT32_MAX);
    extent->alignment = alignment ? alignment : LLVMABIAlignmentOfType(program->layout, type);
    return true;
}

static uint64_t memory_bits(LLVMValueRef holder) {
    LLVMAttributeRef memory = attribute_find(whole_of(holder), "memory");
    return memory ? LLVMGetEnumAttributeValue(memory) : UINT64_MAX;
}

// A bit for reading and a bit for writing for each kind of location. Both the call's attribute and
// the callee's hold.
static uint64_t call_bits(LLVMValueRef call) {
    LLVMValueRef callee = LLVMIsAFunction(LLVMGetCalledValue(call));
    return memory_bits(call) & (callee ? memory_bits(callee) : UINT64_MAX);
}

unsigned call_access(LLVMValueRef call, Location location) {
    return call_bits(call) >> 2 * location & (MAY_READ | MAY_WRITE);
}

bool call_writes(LLVMValueRef call) {
    return call_bits(call) & 0xaaaaaaaa;
}

LLVMValueRef metadata_find(LLVMValueRef instruction, const char *kind) {
    if (!LLVMHasMetadata(instruction))
        return NULL;
    LLVMContextRef context = LLVMGetTypeContext(LLVMTypeOf(instruction));
    return LLVMGetMetadata(instruction, LLVMGetMDKindIDInContext(context, kind, strlen(kind)));
}
