// What a witness needs to reach Hexagon's own nodes and subtargets.
#include "verify/prove/hexagon/hexagon.h"

enum { DEFAULT_VERSION = 67 };

// In $r.m. Through i128, which is wider than either type of field.
#define FIELD_MASK(width)                                                                          \
    "$r.a = zext i32 " width " to i128\n$r.w = trunc i128 $r.a to $T\n"                            \
    "$r.b = shl $T 1, $r.w\n$r.m = add $T $r.b, -1\n"

const IrTemplate HEXAGON_TEMPLATES[] = {
    {"HexagonISD::PFALSE", "= zeroinitializer"},
    {"HexagonISD::PTRUE", "= splat (i1 true)"},
    {"HexagonISD::QFALSE", "= zeroinitializer"},
    {"HexagonISD::QTRUE", "= splat (i1 true)"},
    {"HexagonISD::QCAT", CONCATENATION_TEMPLATE},
    {"HexagonISD::CONST32", "= $0"},
    {"HexagonISD::CONST32_GP", "= $0"},
    {"HexagonISD::CP", "= $0"},
    {"HexagonISD::AT_PCREL", "= $0"},
    {"HexagonISD::VALIGNADDR", "$r = and i32 $0, -128"},
    {"HexagonISD::ALLOCA", "$r.p = alloca i8, i32 $0\ncall void @observe(ptr $r.p)\n"
                           "$r = ptrtoint ptr $r.p to i32"},
    {"HexagonISD::VEXTRACTW", "$r = extractelement $*"},
    {"HexagonISD::VINSERTW0",
     "$r.e = trunc i32 $1 to $E\n$r = insertelement $T $0, $E $r.e, i32 0"},
    {"HexagonISD::CALL", "call void $p()"},
    {"HexagonISD::CALLnr", "call void $p() noreturn"},
    {"HexagonISD::TC_RETURN", "tail call void $p()"},
    {"HexagonISD::RET_GLUE", ""},
    {"HexagonISD::RET_FLAG", ""},
    {"HexagonISD::BARRIER", "fence seq_cst"},
    {"HexagonISD::READCYCLE", "$r = call i64 @llvm.readcyclecounter()"},
    {"HexagonISD::READTIMER", "$r = call i64 @llvm.readsteadycounter()"},
    {"HexagonISD::DCFETCH", "$r.a = getelementptr i8, ptr $p, i32 $1\n"
                            "call void @llvm.prefetch(ptr $r.a, i32 0, i32 3, i32 1)"},
    {"HexagonISD::VASL", "$r = shl $T $0, $s"},
    {"HexagonISD::VLSR", "$r = lshr $T $0, $s"},
    {"HexagonISD::VASR", "$r = ashr $T $0, $s"},
    {"HexagonISD::MFSHL", "$r = call $T @llvm.fshl($T $0, $T $1, $T $s)"},
    {"HexagonISD::MFSHR", "$r = call $T @llvm.fshr($T $0, $T $1, $T $s)"},
    {"HexagonISD::COMBINE", "$r.h = bitcast $A $0 to i32\n"
                            "$r.l = bitcast $B $1 to i32\n"
                            "$r.a = insertelement <2 x i32> poison, i32 $r.l, i32 0\n"
                            "$r.b = insertelement <2 x i32> $r.a, i32 $r.h, i32 1\n"
                            "$r = bitcast <2 x i32> $r.b to $T"},
    {"HexagonISD::EXTRACTU", FIELD_MASK("$1") "$r.s = lshr $T $0, $s\n"
                                              "$r = and $T $r.s, $r.m"},
    {"HexagonISD::INSERT", FIELD_MASK("$2") "$r.f = and $T $1, $r.m\n"
                                            "$r.s = shl $T $r.f, $s\n"
                                            "$r.h = shl $T $r.m, $s\n"
                                            "$r.k = xor $T $r.h, -1\n"
                                            "$r.o = and $T $0, $r.k\n"
                                            "$r = or $T $r.o, $r.s"},
    {"HexagonISD::TSTBIT", "$r.s = lshr $A $0, $1\n$r = trunc $A $r.s to i1"},
    {"DetectUseSxtw", "$r = sext i32 $w to i64"},
    {0},
};

// HVX's version is the oldest that the rule allows, as later ones have rules that would win.
const char *hexagon_witness_attributes(const RuleRun *rule_run, const GArray *conditions) {
    unsigned long version = DEFAULT_VERSION, hvx_version = OLDEST_HVX_VERSION;
    const char *more = "";
    FOR_EACH (CxxCheck, check, conditions) {
        const char *label = check->label;
        if (g_str_has_prefix(label, "HasV"))
            version = MAX(version, strtoul(label + strlen("HasV"), NULL, 10));
        if (g_str_has_prefix(label, "UseHVXV"))
            hvx_version = MAX(hvx_version, strtoul(label + strlen("UseHVXV"), NULL, 10));
        if (g_str_equal(label, "UseHVXQFloat") || g_str_equal(label, "UseHVXFloatingPoint"))
            more = ",+hvx-qfloat";
        if (g_str_equal(label, "UseHVXIEEEFP"))
            more = ",+hvx-ieee-fp,-hvx-qfloat";
    }
    hvx_version = MAX(hvx_version, *more ? HVX_FLOAT_VERSION : 0);
    version = MAX(version, hvx_version);
    const char *cpu = arena_printf(rule_run->arena, " \"target-cpu\"=\"hexagonv%lu\"", version);
    if (!rule_run->vector_bytes)
        return version == DEFAULT_VERSION ? "" : cpu;
    return arena_printf(rule_run->arena, "%s \"target-features\"=\"+hvxv%lu,+hvx-length%ub%s\"",
                        cpu, hvx_version, rule_run->vector_bytes, more);
}
