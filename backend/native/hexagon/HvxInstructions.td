// HVX's instructions, all of hvxv60. A Unit names the slots, and after the slash what it takes of
// the vector unit: see traits.c.

class Simple<string syntax> : Inst<"any/any", syntax>;
class Shifting<string syntax> : Inst<"any/shift", syntax>;
class Permuting<string syntax> : Inst<"any/permute", syntax>;
class Multiplying<string syntax> : Inst<"upper/multiply", syntax>;

// Moves
def HVX_MOVE      : Simple<"$Vd = $Vu">;
def HVX_SPLAT     : Multiplying<"$Vd = vsplat($Rt)">;
def HVX_INSERT    : Multiplying<"$Vx.w = vinsert($Rt)">;
def HVX_EXTRACT   : Inst<"solo/any", "$Rd = vextract($Vu,$Rs)">;
def HVX_MUX       : Simple<"$Vd = vmux($Qt,$Vu,$Vv)">;

// Arithmetic and logic
class Lanewise<string op, string lane, string after = "">
    : Simple<"$Vd."#lane#" = v"#op#"($Vu."#lane#",$Vv."#lane#")"#after>;
foreach op = ["add", "sub"] in {
  foreach lane = ["b", "h", "w"] in
    def HVX_#!toupper(op#lane) : Lanewise<op, lane>;
  foreach lane = ["ub", "uh", "h", "w"] in
    def HVX_#!toupper(op#lane)#_SAT : Lanewise<op, lane, ":sat">;
}
foreach op = ["min", "max"] in
  foreach lane = ["ub", "uh", "h", "w"] in
    def HVX_#!toupper(op#lane) : Lanewise<op, lane>;
foreach op = ["and", "or", "xor"] in
  def HVX_#!toupper(op) : Simple<"$Vd = v"#op#"($Vu,$Vv)">;
def HVX_NOT       : Simple<"$Vd = vnot($Vu)">;
def HVX_MPYIH     : Inst<"upper/double", "$Vd.h = vmpyi($Vu.h,$Vv.h)">;
def HVX_MPYIEO    : Multiplying<"$Vd.w = vmpyieo($Vu.h,$Vv.h)">;
def HVX_ADD_MPYIE : Inst<"upper/double", "$Vx.w += vmpyie($Vu.w,$Vv.uh)">;
def HVX_POPCOUNT  : Shifting<"$Vd.h = vpopcount($Vu.h)">;
foreach lane = ["h", "w"] in {
  defvar name = !toupper(lane);
  def HVX_ABS#name : Simple<"$Vd."#lane#" = vabs($Vu."#lane#")">;
  def HVX_CL0#name : Shifting<"$Vd.u"#lane#" = vcl0($Vu.u"#lane#")">;
  foreach op = [["asl", lane], ["asr", lane], ["lsr", "u"#lane]] in {
    def HVX_#!toupper(op[0])#name : Shifting<"$Vd."#op[1]#" = v"#op[0]#"($Vu."#op[1]#",$Rt)">;
    def HVX_#!toupper(op[0])#name#_LANES
        : Shifting<"$Vd."#lane#" = v"#op[0]#"($Vu."#lane#",$Vv."#lane#")">;
  }
}

// Comparisons and predicates
foreach lane = ["b", "h", "w"] in
  foreach op = [["EQ", "eq", lane], ["GT", "gt", lane], ["GTU", "gt", "u"#lane]] in
    def HVX_#op[0]#!toupper(lane) : Simple<"$Qd = vcmp."#op[1]#"($Vu."#op[2]#",$Vv."#op[2]#")">;
foreach op = ["and", "or", "xor"] in
  def HVX_#!toupper(op)#_PRED : Inst<"any/double", "$Qd = "#op#"($Qs,$Qt)">;
def HVX_NOT_PRED  : Simple<"$Qd = not($Qs)">;
def HVX_FIRST     : Permuting<"$Qd = vsetq($Rt)">;
def HVX_TO_PRED   : Multiplying<"$Qd = vand($Vu,$Rt)">;
def HVX_FROM_PRED : Multiplying<"$Vd = vand($Qu,$Rt)">;

// Permutations
def HVX_ALIGN     : Permuting<"$Vd = valign($Vu,$Vv,$Rl)">;
def HVX_ROTATE    : Permuting<"$Vd = vror($Vu,$Rt)">;
def HVX_DELTA     : Permuting<"$Vd = vdelta($Vu,$Vv)">;
def HVX_RDELTA    : Permuting<"$Vd = vrdelta($Vu,$Vv)">;
def HVX_LOOKUP    : Permuting<"$Vd.b = vlut32($Vu.b,$Vv.b,$Rl)">;
foreach lane = [["b", "h"], ["h", "w"]] in {
  foreach op = ["shuff", "deal"] in
    def HVX_#!toupper(op#lane[0]) : Permuting<"$Vd."#lane[0]#" = v"#op#"($Vu."#lane[0]#")">;
  foreach parity = ["e", "o"] in {
    def HVX_SHUFF#!toupper(parity#lane[0]) : Lanewise<"shuff"#parity, lane[0]>;
    def HVX_PACK#!toupper(parity#lane[0])
        : Permuting<"$Vd."#lane[0]#" = vpack"#parity#"($Vu."#lane[1]#",$Vv."#lane[1]#")">;
  }
}

// Memory. As in LLVM, an offset is held in bytes, and printed in vectors.
let mayLoad = true in {
  def HVX_LOAD            : Inst<"slot0/any", "$Vd = vmem($Rt+#$Ii)", [s4_0Imm]>;
  def HVX_LOAD_UNALIGNED  : Inst<"slot0/permute", "$Vd = vmemu($Rt+#$Ii)", [s4_0Imm]>;
}
let mayStore = true in {
  def HVX_STORE           : Inst<"slot0/any", "vmem($Rt+#$Ii) = $Vs", [s4_0Imm]>;
  def HVX_STORE_UNALIGNED : Inst<"slot0/permute", "vmemu($Rt+#$Ii) = $Vs", [s4_0Imm]>;
}
