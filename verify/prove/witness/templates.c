// The IR for each node. A template is lines of IR, or "= VALUE" for a value that needs none.
//
//   $r      the result; $r.x is a temporary   $T, $E  its type, and that of its lanes
//   $0..$4  the operands                      $A, $B  the types of the first two
//   $p      operand 0 as a pointer            $*      all operands, with their types
//   $s      the last operand, resized and splatted to $T
//   $o      the node's IR operation           $c      the comparison of its condition code
//   $V      its operand that is a type        $W      $T with lanes twice as wide
//   $n      the bits of a lane of $T          $w      a new argument of type i32
//   $l      how many lanes operand 0 has      $N      $A with as many lanes as $T
#include "verify/prove/witness/witness.h"

static const char BINARY[] = "$r = $o $T $0, $1", CAST[] = "$r = $o $A $0 to $T",
                  CALL[] = "$r = call $T @llvm.$o($*)", SHIFT[] = "$r = $o $T $0, $s";

#define OBSERVE "call void @observe(ptr null)"
#define TAKEN "taken:\n" OBSERVE "\nbr label %done\ndone:"
#define FLAGGED(flag) "$r = call $T @llvm.$o($*, i1 " flag ")"
#define LOW_LANES(extend)                                                                          \
    "$r.l = call $N @llvm.vector.extract($A $0, i64 0)\n$r = " extend " $N $r.l to $T"
#define HIGH_PRODUCT(extend)                                                                       \
    "$r.a = " extend " $T $0 to $W\n$r.b = " extend " $T $1 to $W\n$r.p = mul $W $r.a, $r.b\n"     \
    "$r.h = lshr $W $r.p, $n\n$r = trunc $W $r.h to $T"

static const IrTemplate NODES[] = {
    {"ISD::SHL", SHIFT},
    {"ISD::SRL", SHIFT},
    {"ISD::SRA", SHIFT},
    {"ISD::ROTL", "$r = call $T @llvm.$o($T $0, $T $0, $T $s)"},
    {"ISD::ROTR", "$r = call $T @llvm.$o($T $0, $T $0, $T $s)"},
    {"ISD::FSHL", "$r = call $T @llvm.$o($T $0, $T $1, $T $s)"},
    {"ISD::FSHR", "$r = call $T @llvm.$o($T $0, $T $1, $T $s)"},
    {"ISD::ABS", FLAGGED("false")},
    {"ISD::CTLZ", FLAGGED("false")},
    {"ISD::CTTZ", FLAGGED("false")},
    {"ISD::CTLZ_ZERO_UNDEF", FLAGGED("true")},
    {"ISD::CTTZ_ZERO_UNDEF", FLAGGED("true")},
    {"ISD::MULHU", HIGH_PRODUCT("zext")},
    {"ISD::MULHS", HIGH_PRODUCT("sext")},
    {"ISD::FNEG", "$r = fneg $T $0"},
    {"ISD::FREEZE", "$r = freeze $T $0"},
    {"ISD::BITCAST", "$r = bitcast $A $0 to $T"},
    {"ISD::SIGN_EXTEND_INREG", "$r.n = trunc $T $0 to $V\n$r = sext $V $r.n to $T"},
    {"ISD::AssertSext", "$r.n = trunc $T $0 to $V\n$r = sext $V $r.n to $T"},
    {"ISD::AssertZext", "$r.n = trunc $T $0 to $V\n$r = zext $V $r.n to $T"},
    {"ISD::SETCC", "$r = $c $A $0, $1"},
    {"ISD::SELECT", "$r = select $*"},
    {"ISD::VSELECT", "$r = select $*"},
    {"ISD::SELECT_CC", "$r.c = $c $A $0, $1\n$r = select i1 $r.c, $T $2, $T $3"},
    {"ISD::SPLAT_VECTOR", "= $s"},
    {"ISD::EXTRACT_VECTOR_ELT", "$r = extractelement $*"},
    {"ISD::INSERT_VECTOR_ELT", "$r = insertelement $*"},
    {"ISD::EXTRACT_SUBVECTOR", "$r = call $T @llvm.vector.extract($A $0, i64 $1)"},
    {"ISD::CONCAT_VECTORS", CONCATENATION_TEMPLATE},
    {"ISD::SIGN_EXTEND_VECTOR_INREG", LOW_LANES("sext")},
    {"ISD::ZERO_EXTEND_VECTOR_INREG", LOW_LANES("zext")},
    {"ISD::UNDEF", "= poison"},
    {"immAllZerosV", "= zeroinitializer"},
    {"immAllOnesV", "= splat ($E -1)"},
    {"ISD::TRAP", "call void @llvm.trap()"},
    {"ISD::DEBUGTRAP", "call void @llvm.debugtrap()"},
    {"ISD::CALLSEQ_START", OBSERVE},
    {"ISD::CALLSEQ_END", OBSERVE},
    {"ISD::BR", "br label %again\nagain:\n" OBSERVE "\nbr label %again\ndone:"},
    {"ISD::BRIND", "indirectbr ptr $p, [label %taken, label %done]\n" TAKEN},
    {"ISD::BRCOND", "br i1 $0, label %taken, label %done\n" TAKEN},
    {0},
};

static const char *const INSTRUCTIONS[] = {"add",  "sub",  "mul",  "udiv", "sdiv",
                                           "urem", "srem", "and",  "or",   "xor",
                                           "fadd", "fsub", "fmul", "fdiv", NULL};
static const char *const CASTS[] = {"trunc",  "zext",   "sext",   "fpext",  "fptrunc",
                                    "uitofp", "sitofp", "fptoui", "fptosi", NULL};

const char *witness_template(const ProveTarget *target, const PatternNode *node) {
    const IrTemplate *tables[] = {target->templates, NODES};
    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++)
        for (const IrTemplate *row = tables[i]; row && row->opcode; row++)
            if (g_strcmp0(row->opcode, node->opcode) == 0)
                return row->text;
    if (node->kind == NODE_INTRINSIC)
        return node->result_count ? CALL : "call void @llvm.$o($*)";
    const NodeMeaning *meaning = meaning_of_node(target, node);
    if (!meaning || !meaning->operation)
        return NULL;
    if (g_strv_contains(INSTRUCTIONS, meaning->operation))
        return BINARY;
    return g_strv_contains(CASTS, meaning->operation) ? CAST : CALL;
}
