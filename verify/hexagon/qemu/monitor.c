#include "verify/hexagon/qemu/monitor.h"

#include "verify/machine/object_file.h"

#include <llvm-c/Core.h>
#include <llvm-c/Target.h>
#include <llvm-c/TargetMachine.h>
#include <string.h>

enum { ENTRY_OFFSET = 32, HEADER_BYTES = 0x100 };

// It uses no stack, so that a guest can have QEMU's. A system call takes its number in r6.
// Only the greeting uses an absolute address, which some QEMUs get wrong.
static const char server[] = //
    "    memw(r31 = ##context + 4 * 31) = r31\n"
    "    r31 = ##code + 32 + 4\n"
    "    callr r31\n"
    "    .org 32\n"
    "    jump greet\n"
    "    jump save\n"
    "greet:\n"
    "    r17:16 = combine(#4, ##request)\n"
    "    { r0 = #64; memw(r16 + #64) = #1 }\n"
    "    gp = r0\n"
    "    r0 = memw(##request)\n"
    "    memw(r16) = r0\n"
    "    call send\n"
    "serve:\n"
    "    r17:16 = combine(#12, ##request)\n"
    "    call receive\n"
    "    r18 = memw(r0 = ##request)\n"
    "    { r16 = memw(r0 + #4); r17 = memw(r0 + #8) }\n"
    "    call dispatch\n"
    "    jump serve\n"
    "dispatch:\n"
    "    { p0 = cmp.eq(r18, #1); if (p0.new) jump:nt receive }\n"
    "    { p0 = cmp.eq(r18, #2); if (p0.new) jump:nt send }\n"
    "    { p0 = cmp.eq(r18, #3); if (p0.new) jump:nt swap }\n"
    "    { p0 = cmp.eq(r18, #4); if (p0.new) jump:nt run }\n"
    "    { p0 = cmp.eq(r18, #5); if (p0.new) jump:nt load_vectors }\n"
    "    { p0 = cmp.eq(r18, #6); if (p0.new) jump:nt store_vectors }\n"
    // mmap: read, write and execute; private, fixed and anonymous.
    "    r1:0 = combine(r17, r16)\n"
    "    r3:2 = combine(#0x32, #7)\n"
    "    r5:4 = combine(#0, #-1)\n"
    "    r6 = #222\n"
    "    trap0(#1)\n"
    "    r17:16 = combine(#4, ##request)\n"
    "    memw(r16) = r0\n"
    // These three work on the r17 bytes at r16.
    "send:\n"
    "    { r19:18 = combine(#64, #1); jump transfer }\n"
    "receive:\n"
    "    r19:18 = combine(#63, #0)\n"
    "transfer:\n"
    "    { p0 = cmp.eq(r17, #0); if (p0.new) jumpr:nt r31 }\n"
    "    { r1:0 = combine(r16, r18); r2 = r17; r6 = r19 }\n"
    "    trap0(#1)\n"
    "    { r16 = add(r16, r0); r17 = sub(r17, r0) }\n"
    "    { p0 = cmp.gt(r0, #0); if (p0.new) jump:t transfer }\n"
    "    r6 = #93\n"
    "    trap0(#1)\n"
    "swap:\n"
    "    { p0 = cmp.eq(r17, #0); if (p0.new) jumpr:nt r31 }\n"
    "    r1:0 = memd(r16)\n"
    "    r2 = memw(r0)\n"
    "    memw(r0) = r1\n"
    "    memw(r16 + #4) = r2\n"
    "    { r16 = add(r16, #8); r17 = add(r17, #-8); jump swap }\n"
    "run:\n"
    "    r16 = ##context\n"
    "    call receive\n"
    "    r30 = ##context\n";

static const char *control_name(HexRegister reg) {
    if (reg >= HEX_SA0)
        return hex_register_name(reg);
    return reg == HEX_P0 ? "p3:0" : NULL;
}

static char *monitor_source(void) {
    GString *text = g_string_new(NULL);
    g_string_printf(text, ".set code, %u\n.set request, %u\n.set context, request + 16\n%s",
                    MONITOR_CODE + HEADER_BYTES, MONITOR_DATA, server);
    for (HexRegister reg = HEX_P0; reg < HEX_REGISTER_COUNT; reg++)
        if (control_name(reg))
            g_string_append_printf(text, "r0 = memw(r30 + #%u)\n%s = r0\n", 4 * reg,
                                   control_name(reg));
    for (HexRegister reg = HEX_R0; reg < HEX_FP; reg++)
        g_string_append_printf(text, "r%u = memw(r30 + #%u)\n", reg, 4 * reg);
    g_string_append_printf(text,
                           "r31 = memw(r30 + #%zu)\n"
                           "{ jumpr r31; r31:30 = memd(r30 + #4 * 30) }\n"
                           "save: memw(r31 = ##context + %zu) = r31\nr31 = ##context\n",
                           offsetof(Context, pc), offsetof(Context, pc));
    for (HexRegister reg = HEX_R0; reg < HEX_LR; reg++)
        g_string_append_printf(text, "memw(r31 + #%u) = r%u\n", 4 * reg, reg);
    for (HexRegister reg = HEX_P0; reg < HEX_REGISTER_COUNT; reg++)
        if (control_name(reg))
            g_string_append_printf(text, "r0 = %s\nmemw(r31 + #%u) = r0\n", control_name(reg),
                                   4 * reg);
    g_string_append_printf(text, "r16 = ##context\nr17 = #%zu\ncall send\njump serve\n",
                           sizeof(Context));
    // The predicates go by way of v0.
    g_string_append_printf(text, "load_vectors:\nr0 = ##0x01010101\nr1 = add(r16, #%u)\n",
                           4 * QEMU_PREDICATES_WORD);
    for (HvxRegister reg = HVX_Q0; reg < HVX_REGISTER_COUNT; reg++)
        g_string_append_printf(text, "v0 = vmem(r1++#1)\nq%u = vand(v0, r0)\n", reg - HVX_Q0);
    for (HvxRegister reg = HVX_V0; reg < HVX_VTMP; reg++)
        g_string_append_printf(text, "v%u = vmem(r16++#1)\n", reg);
    g_string_append(text, "jumpr r31\nstore_vectors:\nr0 = ##0x01010101\n");
    for (HvxRegister reg = HVX_V0; reg < HVX_VTMP; reg++)
        g_string_append_printf(text, "vmem(r16++#1) = v%u\n", reg);
    for (HvxRegister reg = HVX_Q0; reg < HVX_REGISTER_COUNT; reg++)
        g_string_append_printf(text, "v0 = vand(q%u, r0)\nvmem(r16++#1) = v0\n", reg - HVX_Q0);
    g_string_append(text, "jumpr r31\n");
    return g_string_free(text, false);
}

static GBytes *assemble(const char *source) {
    LLVMInitializeHexagonTargetInfo();
    LLVMInitializeHexagonTarget();
    LLVMInitializeHexagonTargetMC();
    LLVMInitializeHexagonAsmParser();
    LLVMInitializeHexagonAsmPrinter();
    LLVMTargetMachineRef machine = LLVMCreateTargetMachine(
        LLVMGetTargetFromName("hexagon"), "hexagon", "hexagonv67", "+hvxv67,+hvx-length128b",
        LLVMCodeGenLevelNone, LLVMRelocStatic, LLVMCodeModelDefault);
    LLVMContextRef context = LLVMContextCreate();
    LLVMModuleRef module = LLVMModuleCreateWithNameInContext("monitor", context);
    LLVMSetTarget(module, "hexagon");
    LLVMSetModuleInlineAsm2(module, source, strlen(source));
    char *message = NULL;
    LLVMMemoryBufferRef buffer;
    if (LLVMTargetMachineEmitToMemoryBuffer(machine, module, LLVMObjectFile, &message, &buffer))
        g_error("cannot assemble the monitor: %s", message);
    GBytes *object = g_bytes_new(LLVMGetBufferStart(buffer), LLVMGetBufferSize(buffer));
    LLVMDisposeMemoryBuffer(buffer);
    LLVMContextDispose(context);
    LLVMDisposeTargetMachine(machine);
    return object;
}

static GBytes *make_executable(const uint8_t *code, uint32_t size) {
    enum { MACHINE_V67 = 0x67 };
    struct {
        Elf32_Ehdr file;
        Elf32_Phdr segments[2];
    } headers = {
        .file = {.e_ident = {ELFMAG0, ELFMAG1, ELFMAG2, ELFMAG3, ELFCLASS32, ELFDATA2LSB,
                             EV_CURRENT},
                 .e_type = ET_EXEC,
                 .e_machine = EM_QDSP6,
                 .e_version = EV_CURRENT,
                 .e_entry = MONITOR_CODE + HEADER_BYTES + ENTRY_OFFSET,
                 .e_phoff = sizeof(Elf32_Ehdr),
                 .e_flags = MACHINE_V67,
                 .e_ehsize = sizeof(Elf32_Ehdr),
                 .e_phentsize = sizeof(Elf32_Phdr),
                 .e_phnum = 2},
        .segments = {{PT_LOAD, .p_vaddr = MONITOR_CODE, .p_filesz = HEADER_BYTES + size,
                      .p_memsz = HEADER_BYTES + size, .p_flags = PF_R | PF_X},
                     {PT_LOAD, .p_vaddr = MONITOR_DATA, .p_memsz = MONITOR_DATA_BYTES,
                      .p_flags = PF_R | PF_W}},
    };
    uint8_t *file = g_malloc0(HEADER_BYTES + size);
    memcpy(file, &headers, sizeof headers);
    memcpy(file + HEADER_BYTES, code, size);
    return g_bytes_new_take(file, HEADER_BYTES + size);
}

GBytes *monitor_build(uint8_t trampoline[TRAMPOLINE_BYTES]) {
    static GBytes *file; // assembling takes longer than a run
    if (!file) {
        g_autofree char *source = monitor_source();
        file = assemble(source);
    }
    g_autoptr(Arena) arena = arena_new();
    ObjectFile object;
    bool readable = object_read(arena, file, EM_QDSP6, "Hexagon", &object, NULL);
    g_assert(readable && object.relocations->len == 0);
    const ObjectSection *code = object.sections;
    while (!(code->header.sh_flags & SHF_EXECINSTR))
        code++;
    memcpy(trampoline, code->bytes, TRAMPOLINE_BYTES);
    return make_executable(code->bytes, code->header.sh_size);
}
