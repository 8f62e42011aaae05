#include "backend/native/data.h"

#include "backend/native/dag/mode.h"

#include <inttypes.h>

enum { BYTES_PER_LINE = 64, DEFAULT_PRIORITY = 65535 };

static char *text_of(Compilation *c, LLVMValueRef value) {
    return arena_own(c->scratch, LLVMPrintValueToString(value), (GDestroyNotify)LLVMDisposeMessage);
}

const char *data_describe(Compilation *c, LLVMValueRef value) {
    const char *text = g_strchug(text_of(c, value));
    return arena_printf(c->scratch, "%.*s", (int)MIN(strcspn(text, "\n"), 100), text);
}

// The C API gives a wide integer only as text.
static void parse_decimal(const char *text, uint8_t *bytes, size_t size) {
    bool is_negative = *text == '-';
    for (text += is_negative; *text; text++) {
        int carry = is_negative ? '0' - *text : *text - '0';
        for (size_t i = 0; i < size; i++, carry >>= 8)
            bytes[i] = (carry += bytes[i] * 10) & 0xff;
    }
}

const uint8_t *data_number_bytes(Compilation *c, LLVMValueRef constant) {
    LLVMTypeRef type = LLVMTypeOf(constant);
    unsigned bits = LLVMSizeOfTypeInBits(c->layout, type), size = (bits + 7) / 8;
    uint8_t *bytes = arena_alloc(c->scratch, size);
    if (LLVMIsAConstantFP(constant))
        constant = LLVMConstBitCast(constant, LLVMIntTypeInContext(LLVMGetTypeContext(type), bits));
    if (!LLVMIsAConstantInt(constant) && !LLVMIsUndef(constant))
        compilation_decline(c, "the constant %s", data_describe(c, constant));
    if (LLVMIsUndef(constant))
        return bytes;
    if (bits > I64)
        parse_decimal(strrchr(text_of(c, constant), ' ') + 1, bytes, size);
    for (unsigned i = 0; bits <= I64 && i < size; i++)
        bytes[i] = LLVMConstIntGetZExtValue(constant) >> 8 * i;
    bytes[size - 1] &= low_bits(bits - 8 * (size - 1));
    return bytes;
}

// Bytes are gathered into lines, or else copied to `image`.
typedef struct Printer {
    Compilation *c;
    uint8_t *image;
    uint64_t offset;
    unsigned on_line;
} Printer;

static void end_line(Printer *p) {
    if (p->on_line)
        g_string_append(p->c->output, "\"\n");
    p->on_line = 0;
}

static void print_bytes(Printer *p, const uint8_t *bytes, size_t size) {
    GString *out = p->c->output;
    if (p->image)
        memcpy(p->image + p->offset, bytes, size);
    for (size_t i = 0; !p->image && i < size; i++) {
        uint8_t byte = bytes[i];
        if (!p->on_line++)
            g_string_append(out, "\t.ascii \"");
        if (g_ascii_isprint(byte) && byte != '"' && byte != '\\')
            g_string_append_c(out, byte);
        else
            g_string_append_len(
                out, (char[]){'\\', '0' + (byte >> 6), '0' + (byte >> 3 & 7), '0' + (byte & 7)}, 4);
        if (p->on_line == BYTES_PER_LINE)
            end_line(p);
    }
    p->offset += size;
}

static void pad_to(Printer *p, uint64_t offset) {
    if (offset == p->offset)
        return;
    end_line(p);
    if (!p->image)
        g_string_append_printf(p->c->output, "\t.zero %" PRIu64 "\n", offset - p->offset);
    p->offset = offset;
}

static int64_t element_offset(Compilation *c, LLVMValueRef pointer) {
    LLVMTypeRef type = LLVMGetGEPSourceElementType(pointer);
    uint64_t offset = 0;
    for (int i = 1; i < LLVMGetNumOperands(pointer); i++) {
        LLVMValueRef operand = LLVMGetOperand(pointer, i);
        if (!LLVMIsAConstantInt(operand) || LLVMGetIntTypeWidth(LLVMTypeOf(operand)) > I64)
            compilation_decline(c, "the constant %s", data_describe(c, pointer));
        uint64_t index = LLVMConstIntGetSExtValue(operand);
        bool is_field = i > 1 && LLVMGetTypeKind(type) == LLVMStructTypeKind;
        offset += is_field ? LLVMOffsetOfElement(c->layout, type, index) : 0;
        type = is_field ? LLVMStructGetTypeAtIndex(type, index)
               : i > 1  ? LLVMGetElementType(type)
                        : type;
        offset += is_field ? 0 : index * LLVMABISizeOfType(c->layout, type);
    }
    return (int32_t)offset;
}

// What the linker can work out: sums and differences of addresses, at the width of one.
static const char *expression(Compilation *c, LLVMValueRef value) {
    LLVMOpcode opcode = LLVMIsAConstantExpr(value) ? LLVMGetConstOpcode(value) : LLVMUnreachable;
    if (LLVMIsAGlobalValue(value) || LLVMIsABlockAddress(value))
        return symbol_of(c, value)->name;
    if (LLVMSizeOfTypeInBits(c->layout, LLVMTypeOf(value)) != POINTER ||
        LLVMGetTypeKind(LLVMTypeOf(value)) == LLVMVectorTypeKind)
        opcode = LLVMUnreachable;
    else if (LLVMIsAConstantInt(value) || LLVMIsNull(value))
        return arena_printf(c->scratch, "%lld",
                            LLVMIsNull(value) ? 0 : LLVMConstIntGetSExtValue(value));
    switch (opcode) {
    case LLVMPtrToInt:
    case LLVMIntToPtr:
    case LLVMBitCast:
    case LLVMAddrSpaceCast:
        return expression(c, LLVMGetOperand(value, 0));
    case LLVMGetElementPtr:
        return arena_printf(c->scratch, "(%s%+" PRId64 ")", expression(c, LLVMGetOperand(value, 0)),
                            element_offset(c, value));
    case LLVMAdd:
    case LLVMSub:
        return arena_printf(c->scratch, "(%s%c%s)", expression(c, LLVMGetOperand(value, 0)),
                            opcode == LLVMAdd ? '+' : '-', expression(c, LLVMGetOperand(value, 1)));
    default:
        compilation_decline(c, "the constant %s", data_describe(c, value));
    }
}

static void print_bit_vector(Printer *p, LLVMValueRef vector, unsigned lanes, uint64_t bits) {
    uint64_t size = (lanes * bits + 7) / 8;
    uint8_t *bytes = arena_alloc(p->c->scratch, size);
    for (unsigned i = 0; i < lanes; i++) {
        const uint8_t *lane = data_number_bytes(p->c, LLVMGetAggregateElement(vector, i));
        for (uint64_t k = 0, at = i * bits; k < bits; k++, at++)
            bytes[at / 8] |= (lane[k / 8] >> k % 8 & 1) << at % 8;
    }
    print_bytes(p, bytes, size);
}

static void print_constant(Printer *p, LLVMValueRef value, uint64_t offset) {
    Compilation *c = p->c;
    LLVMTypeRef type = LLVMTypeOf(value);
    LLVMTypeKind kind = LLVMGetTypeKind(type);
    if (LLVMIsNull(value) || LLVMIsUndef(value))
        return;
    pad_to(p, offset);
    size_t size = 0;
    if (LLVMIsAConstantExpr(value) || kind == LLVMPointerTypeKind) {
        if (p->image)
            compilation_decline(c, "an address in the value of a variable");
        end_line(p);
        g_string_append_printf(c->output, "\t.word %s\n", expression(c, value));
        p->offset += POINTER / 8;
    } else if (LLVMIsAConstantDataSequential(value)) {
        const char *bytes = LLVMGetRawDataValues(value, &size);
        print_bytes(p, (const uint8_t *)bytes, size);
    } else if (kind == LLVMStructTypeKind) {
        for (unsigned i = 0; i < LLVMCountStructElementTypes(type); i++)
            print_constant(p, LLVMGetAggregateElement(value, i),
                           offset + LLVMOffsetOfElement(c->layout, type, i));
    } else if (kind == LLVMArrayTypeKind || kind == LLVMVectorTypeKind) {
        LLVMTypeRef element = LLVMGetElementType(type);
        bool is_array = kind == LLVMArrayTypeKind;
        uint64_t count = is_array ? LLVMGetArrayLength2(type) : LLVMGetVectorSize(type);
        uint64_t bits = is_array ? 8 * LLVMABISizeOfType(c->layout, element)
                                 : LLVMSizeOfTypeInBits(c->layout, element);
        if (bits % 8)
            print_bit_vector(p, value, count, bits);
        for (uint64_t i = 0; bits % 8 == 0 && i < count; i++)
            print_constant(p, LLVMGetAggregateElement(value, i), offset + i * bits / 8);
    } else {
        print_bytes(p, data_number_bytes(c, value), LLVMStoreSizeOfType(c->layout, type));
    }
}

void data_copy_constant(Compilation *c, LLVMValueRef constant, uint8_t *image) {
    print_constant(&(Printer){c, .image = image}, constant, 0);
}

static void print_binding(Compilation *c, LLVMValueRef global) {
    LLVMLinkage linkage = LLVMGetLinkage(global);
    LLVMVisibility visibility = LLVMGetVisibility(global);
    const char *name = symbol_of(c, global)->name;
    if (linkage == LLVMInternalLinkage || linkage == LLVMPrivateLinkage)
        return;
    if (linkage != LLVMAvailableExternallyLinkage &&
        (linkage != LLVMExternalLinkage || !LLVMIsDeclaration(global)))
        g_string_append_printf(c->output, "\t.%s %s\n",
                               linkage == LLVMExternalLinkage ? "globl" : "weak", name);
    if (visibility != LLVMDefaultVisibility)
        g_string_append_printf(c->output, "\t.%s %s\n",
                               visibility == LLVMHiddenVisibility ? "hidden" : "protected", name);
}

static bool has_relocations(LLVMValueRef value) {
    if (LLVMIsAGlobalValue(value) || LLVMIsABlockAddress(value))
        return true;
    for (int i = 0; i < LLVMGetNumOperands(value); i++)
        if (has_relocations(LLVMGetOperand(value, i)))
            return true;
    return false;
}

typedef struct Section {
    const char *name, *flags, *type;
} Section;

static Section usual_section(const Compilation *c, LLVMValueRef global) {
    if (LLVMIsAFunction(global))
        return (Section){".text", "ax", "progbits"};
    LLVMValueRef initializer = LLVMGetInitializer(global);
    bool is_zero = LLVMIsNull(initializer) || LLVMIsUndef(initializer);
    if (LLVMIsThreadLocal(global))
        return is_zero ? (Section){".tbss", "awT", "nobits"}
                       : (Section){".tdata", "awT", "progbits"};
    if (!LLVMIsGlobalConstant(global))
        return is_zero ? (Section){".bss", "aw", "nobits"} : (Section){".data", "aw", "progbits"};
    return c->flags->pic && has_relocations(initializer)
               ? (Section){".data.rel.ro", "aw", "progbits"}
               : (Section){".rodata", "a", "progbits"};
}

// A comdat needs no group, since its members are weak or local. The assembler knows the type of a
// section that the user names.
static void print_section(Compilation *c, LLVMValueRef global) {
    Section section = usual_section(c, global);
    const char *own = LLVMGetSection(global);
    if (own && strpbrk(own, "\"\\\n"))
        compilation_decline(c, "a section name with a quote or a backslash");
    if (own && *own)
        g_string_append_printf(c->output, "\t.section \"%s\",\"%s\"\n", own, section.flags);
    else
        g_string_append_printf(c->output, "\t.section %s,\"%s\",@%s\n", section.name, section.flags,
                               section.type);
}

void data_begin_definition(Compilation *c, LLVMValueRef global, unsigned alignment) {
    const char *name = symbol_of(c, global)->name;
    print_section(c, global);
    print_binding(c, global);
    g_string_append_printf(c->output, "\t.type %s,@%s\n\t.p2align %d\n%s:\n", name,
                           LLVMIsAFunction(global) ? "function" : "object",
                           __builtin_ctz(MAX(alignment, LLVMGetAlignment(global))), name);
}

static void print_constructors(Compilation *c, LLVMValueRef list, const char *section) {
    for (uint64_t i = 0; i < LLVMGetArrayLength2(LLVMTypeOf(list)); i++) {
        LLVMValueRef entry = LLVMGetAggregateElement(list, i);
        unsigned priority = LLVMConstIntGetZExtValue(LLVMGetAggregateElement(entry, 0));
        g_string_append_printf(
            c->output, "\t.section .%s%s,\"aw\",@%s\n\t.p2align 2\n\t.word %s\n", section,
            priority == DEFAULT_PRIORITY ? "" : arena_printf(c->scratch, ".%05u", priority),
            section, expression(c, LLVMGetAggregateElement(entry, 1)));
    }
}

static void print_variable(Compilation *c, LLVMValueRef global) {
    LLVMValueRef initializer = LLVMGetInitializer(global);
    if (g_str_equal(c->place, "llvm.global_ctors") || g_str_equal(c->place, "llvm.global_dtors"))
        print_constructors(c, initializer, strstr(c->place, "ctors") ? "init_array" : "fini_array");
    if (g_str_has_prefix(c->place, "llvm."))
        return;
    const char *name = symbol_of(c, global)->name;
    uint64_t size = LLVMABISizeOfType(c->layout, LLVMTypeOf(initializer));
    unsigned alignment = LLVMPreferredAlignmentOfGlobal(c->layout, global);
    if (size > INT32_MAX)
        compilation_decline(c, "a variable of 2 GiB or more");
    if (LLVMGetLinkage(global) == LLVMCommonLinkage && !LLVMIsThreadLocal(global)) {
        g_string_append_printf(c->output, "\t.comm %s,%" PRIu64 ",%u\n", name, MAX(size, 1),
                               alignment);
        return;
    }
    data_begin_definition(c, global, alignment);
    Printer printer = {.c = c};
    print_constant(&printer, initializer, 0);
    pad_to(&printer, MAX(size, 1));
    end_line(&printer);
    g_string_append_printf(c->output, "\t.size %s,%" PRIu64 "\n", name, size);
}

static bool is_elsewhere(LLVMValueRef global) {
    return LLVMIsDeclaration(global) || LLVMGetLinkage(global) == LLVMAvailableExternallyLinkage;
}

static void enter(Compilation *c, LLVMValueRef global) {
    size_t length = 0;
    c->place = LLVMGetValueName2(global, &length);
    if (is_elsewhere(global) && LLVMGetFirstUse(global) && !g_str_has_prefix(c->place, "llvm."))
        print_binding(c, global);
}

void data_print_globals(Compilation *c) {
    for (LLVMValueRef f = LLVMGetFirstFunction(c->module); f; f = LLVMGetNextFunction(f))
        enter(c, f);
    for (LLVMValueRef v = LLVMGetFirstGlobal(c->module); v; v = LLVMGetNextGlobal(v)) {
        enter(c, v);
        if (!is_elsewhere(v))
            print_variable(c, v);
    }
    for (LLVMValueRef a = LLVMGetFirstGlobalAlias(c->module); a; a = LLVMGetNextGlobalAlias(a)) {
        enter(c, a);
        print_binding(c, a);
        g_string_append_printf(c->output, "\t.set %s,%s\n", symbol_of(c, a)->name,
                               expression(c, LLVMAliasGetAliasee(a)));
    }
    if (LLVMGetFirstGlobalIFunc(c->module)) {
        enter(c, LLVMGetFirstGlobalIFunc(c->module));
        compilation_decline(c, "an ifunc");
    }
    if (c->constants->len)
        g_string_append_printf(c->output, "\t.section .rodata,\"a\",@progbits\n%s",
                               c->constants->str);
    g_string_append(c->output, "\t.section \".note.GNU-stack\",\"\",@progbits\n");
}
