// OpenCL's images and samplers. The metadata `opencl.kernels` says which arguments they are. The
// driver numbers each kind from 0, and passes an image's size and format after it.
#include "verify/ir/run.h"
#include "verify/r600/kernel.h"

typedef enum Kind { KIND_PLAIN, KIND_READ_IMAGE, KIND_WRITTEN_IMAGE, KIND_SAMPLER } Kind;

static LLVMValueRef node_operand(LLVMValueRef node, unsigned index) {
    if (!node || !LLVMIsAMDNode(node) || index >= LLVMGetMDNodeNumOperands(node))
        return NULL;
    g_autoptr(GPtrArray) operands = g_ptr_array_new();
    g_ptr_array_set_size(operands, (int)LLVMGetMDNodeNumOperands(node));
    LLVMGetMDNodeOperands(node, (LLVMValueRef *)operands->pdata);
    return operands->pdata[index];
}

static bool says(LLVMValueRef node, unsigned index, const char *text) {
    LLVMValueRef string = node_operand(node, index);
    unsigned length = 0;
    const char *found = string ? LLVMGetMDString(string, &length) : NULL;
    return found && length == strlen(text) && memcmp(found, text, length) == 0;
}

static Kind kind_of(LLVMValueRef function, unsigned index) {
    enum { ACCESSES = 2, TYPES };
    static const char KERNELS[] = "opencl.kernels";
    LLVMModuleRef module = LLVMGetGlobalParent(function);
    g_autoptr(GPtrArray) kernels = g_ptr_array_new();
    g_ptr_array_set_size(kernels, (int)LLVMGetNamedMetadataNumOperands(module, KERNELS));
    LLVMGetNamedMetadataOperands(module, KERNELS, (LLVMValueRef *)kernels->pdata);
    for (guint i = 0; i < kernels->len; i++) {
        LLVMValueRef types = node_operand(kernels->pdata[i], TYPES);
        if (node_operand(kernels->pdata[i], 0) != function || !says(types, 0, "kernel_arg_type"))
            continue;
        if (says(types, index + 1, "image2d_t") || says(types, index + 1, "image3d_t"))
            return says(node_operand(kernels->pdata[i], ACCESSES), index + 1, "write_only")
                       ? KIND_WRITTEN_IMAGE
                       : KIND_READ_IMAGE;
        return says(types, index + 1, "sampler_t") ? KIND_SAMPLER : KIND_PLAIN;
    }
    return KIND_PLAIN;
}

bool is_image(LLVMValueRef function, unsigned index) {
    Kind kind = kind_of(function, index);
    return kind == KIND_READ_IMAGE || kind == KIND_WRITTEN_IMAGE;
}

static unsigned argument_index(const Node *node) {
    LLVMValueRef argument = LLVMGetOperand(node->value, 0);
    unsigned index = 0;
    while (LLVMGetParam(LLVMGetParamParent(argument), index) != argument)
        index++;
    return index;
}

static Value run_resource(Run *run, const Node *node) {
    unsigned index = argument_index(node), number = 0;
    for (unsigned i = 0; i < index; i++)
        number += kind_of(run->function->value, i) == kind_of(run->function->value, index);
    return scalar_value(run, node, lane_of(t_const(run->terms, DWORD_BITS, number)));
}

static Value run_attribute(Run *run, const Node *node) {
    const Kernel *kernel = run->setting->layout->own;
    unsigned first = node->shape->count == IMAGE_SIZE_DWORDS ? 1 : 1 + IMAGE_SIZE_DWORDS;
    uint32_t start = buffer_address(0) + kernel->offsets[argument_index(node)];
    Value value = value_new(run->terms, node->shape);
    for (unsigned i = 0; i < node->shape->count; i++)
        value.lanes[i] =
            lane_of(t_load(input_memory(run->terms, 0),
                           t_const(run->terms, POINTER_WIDTH, start + DWORD * (first + i)), DWORD));
    return value;
}

bool decode_image_query(Function *function, Node *node, const char *name) {
    static const struct {
        const char *prefix;
        Handler handler;
        unsigned dwords;
        bool of_sampler;
    } QUERIES[] = {
        {"llvm.OpenCL.image.get.resource.id", run_resource, 1, false},
        {"llvm.OpenCL.image.get.size", run_attribute, IMAGE_SIZE_DWORDS, false},
        {"llvm.OpenCL.image.get.format", run_attribute, IMAGE_FORMAT_DWORDS, false},
        {"llvm.OpenCL.sampler.get.resource.id", run_resource, 1, true},
    };
    if (LLVMGetNumArgOperands(node->value) != 1 || !LLVMIsAArgument(LLVMGetOperand(node->value, 0)))
        return false;
    for (size_t i = 0; i < G_N_ELEMENTS(QUERIES); i++) {
        bool fits =
            g_str_has_prefix(name, QUERIES[i].prefix) && node->shape->count == QUERIES[i].dwords &&
            (QUERIES[i].of_sampler ? kind_of(function->value, argument_index(node)) == KIND_SAMPLER
                                   : is_image(function->value, argument_index(node)));
        for (unsigned lane = 0; fits && lane < node->shape->count; lane++)
            fits = node->shape->widths[lane] == DWORD_BITS;
        if (fits) {
            node->handler = QUERIES[i].handler;
            return true;
        }
    }
    return false;
}
