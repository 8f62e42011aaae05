// Takes lines, clobbers and inputs out of inline assembly. What then breaks its constraints is
// opaque to the validator, and so shows no fault of its own making.
#include "backend/llvm/edit.h"
#include "reducers/pass.h"
#include "verify/hexagon/inline/constraints.h"

static bool renumber(void *context, unsigned operand, char modifier, GString *text) {
    const GArray *numbers = context;
    if (operand >= numbers->len)
        return false;
    unsigned number = g_array_index(numbers, unsigned, operand);
    if (modifier)
        g_string_append_printf(text, "${%u:%c}", number, modifier);
    else
        g_string_append_printf(text, "$%u", number);
    return true;
}

static void append_part(GString *list, const char *separator, const char *part) {
    g_string_append_printf(list, "%s%s", list->len ? separator : "", part);
}

static LLVMValueRef build_like(Draft *draft, LLVMValueRef old, LLVMValueRef code,
                               const GPtrArray *arguments, const char *name) {
    LLVMTypeRef type = LLVMGetInlineAsmFunctionType(code);
    LLVMValueRef *values = (LLVMValueRef *)arguments->pdata;
    if (LLVMIsACallInst(old))
        return LLVMBuildCall2(draft->builder, type, code, values, arguments->len, name);
    unsigned count = LLVMGetCallBrNumIndirectDests(old);
    g_autoptr(GPtrArray) labels = g_ptr_array_new();
    for (unsigned i = 0; i < count; i++)
        g_ptr_array_add(labels, LLVMGetCallBrIndirectDest(old, i));
    return LLVMBuildCallBr(draft->builder, type, code, LLVMGetCallBrDefaultDest(old),
                           (LLVMBasicBlockRef *)labels->pdata, count, values, arguments->len, NULL,
                           0, name);
}

static void replace_call(Draft *draft, LLVMValueRef old, const char *text, const char *constraints,
                         bool has_side_effects, const GArray *positions) {
    g_autoptr(GPtrArray) arguments = g_ptr_array_new();
    g_autoptr(GPtrArray) types = g_ptr_array_new();
    FOR_EACH (unsigned, position, positions) {
        g_ptr_array_add(arguments, LLVMGetOperand(old, *position));
        g_ptr_array_add(types, LLVMTypeOf(LLVMGetOperand(old, *position)));
    }
    LLVMTypeRef type =
        LLVMFunctionType(LLVMTypeOf(old), (LLVMTypeRef *)types->pdata, types->len, false);
    g_autofree char *name = g_strdup(llvm_name(old));
    set_name(old, "");
    LLVMPositionBuilderBefore(draft->builder, old);
    LLVMValueRef code = LLVMGetInlineAsm(type, text, strlen(text), constraints, strlen(constraints),
                                         has_side_effects, false, LLVMInlineAsmDialectATT, false);
    LLVMValueRef call = build_like(draft, old, code, arguments, name);
    unsigned kind = LLVMGetEnumAttributeKindForName("elementtype", strlen("elementtype"));
    for (unsigned i = 0; i < positions->len; i++) {
        LLVMAttributeRef element =
            LLVMGetCallSiteEnumAttribute(old, g_array_index(positions, unsigned, i) + 1, kind);
        if (element)
            LLVMAddCallSiteAttribute(call, i + 1, element);
    }
    draft_replace(old, call);
}

static void shrink(Draft *draft, Program *program, LLVMValueRef call) {
    Assembly assembly = assembly_read(program->arena, program, call);
    bool has_changed = false;
    g_autoptr(GString) text = g_string_new(NULL);
    g_auto(GStrv) lines = g_strsplit(assembly.text, "\n", 0);
    for (char **line = lines; *line; line++) {
        if (draft_takes(draft))
            has_changed = true;
        else
            append_part(text, "\n", *line);
    }
    size_t length = 0;
    const char *all = LLVMGetInlineAsmConstraintString(LLVMGetCalledValue(call), &length);
    g_auto(GStrv) parts =
        g_strsplit(arena_printf(program->arena, "%.*s", (int)length, all), ",", 0);
    g_autoptr(GString) constraints = g_string_new(NULL);
    GArray *numbers = arena_array(program->arena, sizeof(unsigned));
    GArray *positions = arena_array(program->arena, sizeof(unsigned));
    for (unsigned i = 0, number = 0, position = 0; parts[i]; i++) {
        const AsmOperand *operand = i < assembly.count ? &assembly.operands[i] : NULL;
        bool goes = (!operand || !(operand->is_output || operand->is_mentioned ||
                                   operand->kind == OPERAND_LABEL)) &&
                    draft_takes(draft);
        has_changed |= goes;
        g_array_append_val(numbers, number);
        number += !goes;
        if (!goes)
            append_part(constraints, ",", parts[i]);
        if (operand && operand->argument && !goes)
            g_array_append_val(positions, position);
        position += operand && operand->argument;
    }
    g_autofree char *renumbered = assembly_expand(text->str, renumber, numbers);
    if (has_changed && renumbered)
        replace_call(draft, call, renumbered, constraints->str, assembly.has_side_effects,
                     positions);
}

void shrink_assembly(Draft *draft) {
    g_autoptr(Arena) arena = arena_new();
    Program *program = program_new(arena, draft->module);
    for (unsigned i = 0; i < draft->instructions->len; i++)
        if (is_assembly(draft->instructions->pdata[i]))
            shrink(draft, program, draft->instructions->pdata[i]);
}
