// The Evergreen and Cayman instructions that the native backend uses. The prover finds each one's
// meaning by its name; the opcode here is checked only by validating the objects.
include "llvm/Target/Target.td"

// One channel of a register. An i1 fills it with copies of its bit.
def T0 : Register<"T0">;
def Channel : RegisterClass<"R600", [i32, f32, i1], 32, (add T0)>;
def Field : Operand<i32>;

class Inst<string form, int opcode, list<string> results, list<string> sources,
           list<string> fields = []> : Instruction {
  let Namespace = "R600";
  let OutOperandList = !dag(outs, !listsplat(Channel, !size(results)), results);
  let InOperandList = !con(!dag(ins, !listsplat(Channel, !size(sources)), sources),
                           !dag(ins, !listsplat(Field, !size(fields)), fields));
  let mayLoad = false;
  let mayStore = false;
  let hasSideEffects = false;

  string Form = form; // of its encoding
  int Code = opcode;
  string Units = "any";  // on Evergreen
  string CaymanUnits = "any";
  string Vectors = "";   // the channel of each source; those of a word share a register
  string Lanes = "";     // for each slot, which two sources it reads
  string Twin = "";      // what the inserter may put in its place
  bit takesFloats = false;
  bit givesFloat = false;
  bit endsClause = false;
  bit isRegisterLoad = false;
  bit isRegisterStore = false;
}

defvar xyzw = ["x", "y", "z", "w"];
defvar quad = ["to_x", "to_y", "to_z", "to_w"];

class Alu<int opcode, int count, list<string> results = ["dst"]>
    : Inst<!if(!eq(count, 3), "op3", "op2"), opcode, results, !foreach(i, !range(count), "src"#i)>;
class On<string evergreen, string cayman = evergreen> {
  string Units = evergreen;
  string CaymanUnits = cayman;
}
class OfFloats { bit takesFloats = true; }
class Float : OfFloats { bit givesFloat = true; }
class Or<string twin> { string Twin = twin; }

// Integers
def MOV           : Alu<0x19, 1>, Float;
def ADD_INT       : Alu<0x34, 2>;
def SUB_INT       : Alu<0x35, 2>;
def SUBB_UINT     : Alu<0x53, 2>;
def AND_INT       : Alu<0x30, 2>;
def OR_INT        : Alu<0x31, 2>;
def XOR_INT       : Alu<0x32, 2>;
def NOT_INT       : Alu<0x33, 1>;
def ASHR_INT      : Alu<0x15, 2>;
def LSHR_INT      : Alu<0x16, 2>;
def LSHL_INT      : Alu<0x17, 2>;
def MAX_INT       : Alu<0x36, 2>;
def MIN_INT       : Alu<0x37, 2>;
def MAX_UINT      : Alu<0x38, 2>;
def MIN_UINT      : Alu<0x39, 2>;
def BFREV_INT     : Alu<0x51, 1>;
def CNDE_INT      : Alu<0x1c, 3>;
def CNDGT_INT     : Alu<0x1d, 3>;
def CNDGE_INT     : Alu<0x1e, 3>;
def BCNT_INT      : Alu<0xaa, 1>, On<"vector">;
def FFBH_UINT     : Alu<0xab, 1>, On<"vector">;
def FFBL_INT      : Alu<0xac, 1>, On<"vector">;
def BFE_UINT      : Alu<0x04, 3>, On<"vector">;
def BFE_INT       : Alu<0x05, 3>, On<"vector">;
def BFI_INT       : Alu<0x06, 3>, On<"vector">;
def BIT_ALIGN_INT : Alu<0x0c, 3>, On<"vector">;
def MULADD_UINT24 : Alu<0x10, 3>, On<"vector">;
def MULLO_INT     : Alu<0x8f, 2>, On<"trans", "all">;
def MULHI_INT     : Alu<0x90, 2>, On<"trans", "all">;
def MULHI_UINT    : Alu<0x92, 2>, On<"trans", "all">;

// Floats
def ADD            : Alu<0x00, 2>, Float;
def MUL_IEEE       : Alu<0x02, 2>, Float;
def MAX_DX10       : Alu<0x05, 2>, Float;
def MIN_DX10       : Alu<0x06, 2>, Float;
def TRUNC          : Alu<0x11, 1>, Float;
def CEIL           : Alu<0x12, 1>, Float;
def RNDNE          : Alu<0x13, 1>, Float;
def FLOOR          : Alu<0x14, 1>, Float;
def MULADD_IEEE    : Alu<0x18, 3>, Float;
def FMA            : Alu<0x07, 3>, Float, On<"vector">;
def FLT_TO_INT     : Alu<0x50, 1>, OfFloats, On<"vector">;
def FLT_TO_UINT    : Alu<0x9a, 1>, OfFloats, On<"trans", "vector">;
def INT_TO_FLT     : Alu<0x9b, 1>, On<"trans", "vector">;
def UINT_TO_FLT    : Alu<0x9c, 1>, On<"trans", "vector">;
def FLT16_TO_FLT32 : Alu<0xa3, 1>, On<"vector">;

// Approximate ones, which no rule selects.
class Transcendental<int opcode> : Alu<opcode, 1>, Float, On<"trans", "three">;
def EXP_IEEE          : Transcendental<0x81>;
def LOG_IEEE          : Transcendental<0x83>;
def RECIP_IEEE        : Transcendental<0x86>;
def RECIPSQRT_CLAMPED : Transcendental<0x87>;
def RECIPSQRT_IEEE    : Transcendental<0x89>;
def SQRT_IEEE         : Transcendental<0x8a>;
def SIN               : Transcendental<0x8d>;
def COS               : Transcendental<0x8e>;
let Vectors = "xyzw xyzw", Lanes = "04 15 26 37" in
def DOT4 : Inst<"op2", 0xbe, ["dst"], !listconcat(xyzw, quad)>, On<"all">;
let Vectors = "xyz", Lanes = "21 20 02 12" in
def CUBE : Inst<"op2", 0xc0, quad, ["x", "y", "z"]>, On<"all">;

// A comparison gives 0 or -1. Its twin turns off the work-items for which it is false.
class Ending<int opcode, int count> : Alu<opcode, count, []> {
  let hasSideEffects = true;
  let endsClause = true;
}
multiclass Comparison<int value, int predicate, bit floats = false> {
  let takesFloats = floats in {
    def NAME : Alu<value, 2>, Or<"PRED_"#NAME>;
    def PRED_#NAME : Ending<predicate, 2> { let isBranch = true; }
  }
}
defm SETE_INT   : Comparison<0x3a, 0x42>;
defm SETGT_INT  : Comparison<0x3b, 0x43>;
defm SETGE_INT  : Comparison<0x3c, 0x44>;
defm SETNE_INT  : Comparison<0x3d, 0x45>;
defm SETGT_UINT : Comparison<0x3e, 0x1e>;
defm SETGE_UINT : Comparison<0x3f, 0x1f>;
defm SETE_DX10  : Comparison<0x0c, 0x20, true>;
defm SETGT_DX10 : Comparison<0x0d, 0x21, true>;
defm SETGE_DX10 : Comparison<0x0e, 0x22, true>;
defm SETNE_DX10 : Comparison<0x0f, 0x23, true>;

def KILLGT        : Ending<0x2d, 2>, OfFloats;
def GROUP_BARRIER : Ending<0x54, 0>, On<"first"> { let mayStore = true; }
def MOVA_INT      : Alu<0xcc, 1, []>, On<"first">;
// How many lanes of a mask come before the work-item's. Each slot has a byte of the code: X counts
// the low 32 lanes, and adds Y's count of the others.
def MBCNT         : Alu<0xb3b7, 1>, On<"two">;

// The LDS. A result goes to a queue, and the twin gives none.
class Lds<int opcode, int count, list<string> results = ["dst"]>
    : Alu<opcode, count, results>, On<"first"> {
  let Form = "lds";
  let mayLoad = !not(!empty(results));
  let mayStore = !gt(count, 1);
}
multiclass LdsAtomic<int opcode> {
  def "" : Lds<opcode, 2, []>;
  def _RET : Lds<!add(opcode, 0x20), 2>, Or<NAME>;
}
defm LDS_ADD      : LdsAtomic<0x00>;
defm LDS_SUB      : LdsAtomic<0x01>;
defm LDS_MIN_INT  : LdsAtomic<0x05>;
defm LDS_MAX_INT  : LdsAtomic<0x06>;
defm LDS_MIN_UINT : LdsAtomic<0x07>;
defm LDS_MAX_UINT : LdsAtomic<0x08>;
defm LDS_AND      : LdsAtomic<0x09>;
defm LDS_OR       : LdsAtomic<0x0a>;
defm LDS_XOR      : LdsAtomic<0x0b>;
def LDS_WRITE           : Lds<0x0d, 2, []>;
def LDS_BYTE_WRITE      : Lds<0x12, 2, []>;
def LDS_SHORT_WRITE     : Lds<0x13, 2, []>;
def LDS_XCHG_RET        : Lds<0x2d, 2>, Or<"LDS_WRITE">;
def LDS_CMP_XCHG_RET    : Lds<0x30, 3>;
def LDS_READ_RET        : Lds<0x32, 1>;
def LDS_BYTE_READ_RET   : Lds<0x36, 1>;
def LDS_UBYTE_READ_RET  : Lds<0x37, 1>;
def LDS_SHORT_READ_RET  : Lds<0x38, 1>;
def LDS_USHORT_READ_RET : Lds<0x39, 1>;

// Vertex fetches. The code is that of the data's format.
class Fetch<int format, list<string> results = ["dst"]>
    : Inst<"fetch", format, results, ["address"], ["offset", "buffer"]> { let mayLoad = true; }
def FETCH_8        : Fetch<0x01>;
def FETCH_16       : Fetch<0x05>;
def FETCH_32       : Fetch<0x0d>;
def FETCH_64       : Fetch<0x1d, ["to_x", "to_y"]>;
def FETCH_128      : Fetch<0x22, quad>;
def FETCH_CONSTANT : Fetch<0x23, quad>; // by the number of a vector

class Texture<int opcode, list<string> results = quad>
    : Inst<"texture", opcode, results, xyzw, ["settings"]> {
  let Vectors = "xyzw";
  let hasSideEffects = !empty(results);
}
def TEX_LD                  : Texture<0x03>;
def TEX_GET_TEXTURE_RESINFO : Texture<0x04>;
def TEX_GET_GRADIENTS_H     : Texture<0x07>;
def TEX_GET_GRADIENTS_V     : Texture<0x08>;
def TEX_SET_GRADIENTS_H     : Texture<0x0b, []>;
def TEX_SET_GRADIENTS_V     : Texture<0x0c, []>;
def TEX_SAMPLE              : Texture<0x10>;
def TEX_SAMPLE_L            : Texture<0x11>;
def TEX_SAMPLE_LB           : Texture<0x12>;
def TEX_SAMPLE_C            : Texture<0x18>;
def TEX_SAMPLE_C_L          : Texture<0x19>;
def TEX_SAMPLE_C_LB         : Texture<0x1a>;
// These stay, since they use up the gradients.
let hasSideEffects = true in {
  def TEX_SAMPLE_G          : Texture<0x14>;
  def TEX_SAMPLE_C_G        : Texture<0x1c>;
}

// Writes to global memory, at an index that counts dwords.
class Rat<int opcode, list<string> data = ["data"], string channels = "x", string form = "rat">
    : Inst<form, opcode, [], !listconcat(data, ["index"])> {
  let Vectors = channels#" x";
  let mayStore = true;
}
def STORE_RAW         : Rat<2, ["data"], "x", "store">;
def STORE_RAW_VECTOR  : Rat<2, xyzw, "xyzw", "store">;
def MSKOR             : Rat<17, ["data", "mask"], "xw">;
// The second form sends the old value to the dword `place` of the return buffer.
multiclass RatAtomic<int opcode, list<string> data = ["data"], string channels = "x"> {
  def "" : Rat<opcode, data, channels>;
  def _RTN : Rat<!add(opcode, 0x20), !listconcat(data, ["place"]), channels#"y">;
}
def ATOMIC_XCHG_RTN    : Rat<0x22, ["data", "place"], "xy">;
defm ATOMIC_CMPXCHG    : RatAtomic<4, ["data", "expected"], "xw">;
defm ATOMIC_CMPXCHG_CM : RatAtomic<4, ["data", "expected"], "xz">;
defm ATOMIC_ADD        : RatAtomic<7>;
defm ATOMIC_SUB        : RatAtomic<8>;
defm ATOMIC_MIN_INT    : RatAtomic<10>;
defm ATOMIC_MIN_UINT   : RatAtomic<11>;
defm ATOMIC_MAX_INT    : RatAtomic<12>;
defm ATOMIC_MAX_UINT   : RatAtomic<13>;
defm ATOMIC_AND        : RatAtomic<14>;
defm ATOMIC_OR         : RatAtomic<15>;
defm ATOMIC_XOR        : RatAtomic<16>;
def WAIT_ACK : Inst<"wait", 0x1a, [], []> { let mayStore = true; }

let Vectors = "xyzw", hasSideEffects = true in {
  def EXPORT     : Inst<"export", 0x53, [], xyzw, ["base", "type"]>;
  def MEM_STREAM : Inst<"stream", 0x40, [], xyzw, ["base", "buffer"]>;
}

// Pseudo-instructions, which the inserter replaces.
class Pseudo<list<string> results, list<string> sources, list<string> fields = []>
    : Inst<"pseudo", 0, results, sources, fields>;
def MOV_IMM_I32         : Pseudo<["dst"], [], ["imm"]>;
def MOV_IMM_GLOBAL_ADDR : Pseudo<["dst"], [], ["imm"]>;
def CONST_COPY          : Pseudo<["dst"], [], ["place"]>;
def FNEG_R600           : Pseudo<["dst"], ["src0"]>;
def FABS_R600           : Pseudo<["dst"], ["src0"]>;
def CLAMP_R600          : Pseudo<["dst"], ["src0"]>;
let hasSideEffects = true in {
  def BRANCH_IF         : Pseudo<[], ["condition"]> { let isBranch = true; }
  def RETURN            : Pseudo<[], []>;
  def FENCE             : Pseudo<[], []>;
}
// Of the channel `unit`, so many registers further on.
let isRegisterLoad = true, mayLoad = true in
def RegisterLoad        : Pseudo<["dst"], ["index"], ["unit"]>;
let isRegisterStore = true, mayStore = true in
def RegisterStore       : Pseudo<[], ["src0", "index"], ["unit"]>;
