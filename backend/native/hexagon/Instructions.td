// The Hexagon instructions that the native backend uses. Each is given by its syntax, which is also
// how the prover finds its meaning. Inputs are in the order in which the syntax names them.
include "llvm/Target/Target.td"

def R0 : Register<"r0">;
def IntRegs : RegisterClass<"Hexagon", [i32, f32, v4i8, v2i16], 32, (add R0)>;
def DoubleRegs : RegisterClass<"Hexagon", [i64, f64, v8i8, v4i16, v2i32], 64, (add R0)>;
def PredRegs : RegisterClass<"Hexagon", [i1, v2i1, v4i1, v8i1], 32, (add R0)>;
def IntRegsLow8 : RegisterClass<"Hexagon", [i32], 32, (add R0)>;

// HVX's types depend on its length. No value is held in a pair of its registers.
def HasHvx64 : Predicate<"useHVX64BOps()">;
def HasHvx128 : Predicate<"useHVX128BOps()">;
def Hvx64 : HwMode<[HasHvx64]>;
def Hvx128 : HwMode<[HasHvx128]>;
class ByLength<int width, string lane> : ValueTypeByHwMode<[Hvx64, Hvx128],
    !foreach(size, [512, 1024], !cast<ValueType>("v"#!div(size, width)#lane))>;
foreach width = [8, 16, 32] in {
  def VecI#width : ByLength<width, "i"#width>;
  def VecQ#width : ByLength<width, "i1">;
}
def HvxVR : RegisterClass<"Hexagon", [VecI8, VecI16, VecI32], 512, (add R0)>;
def HvxQR : RegisterClass<"Hexagon", [VecQ8, VecQ16, VecQ32], 512, (add R0)>;

def low : SubRegIndex<32>;
def high : SubRegIndex<32, 32>;

// Named for their range: signed or not, the bits, and the log of the scale. One of 32 bits takes a
// constant extender when its value is outside the instruction's Field.
foreach name = ["s32_0", "u32_0", "s8_0", "s4_0", "s4_1", "s4_2", "s4_3", "u2_0", "u3_0", "u5_0",
                "u6_0", "u6_1", "u6_2", "u11_3"] in
  def name#Imm : Operand<i32>;
def Label : Operand<OtherVT>;
def Callee : Operand<i32>;

class ClassOf<string name> {
  defvar kind = !substr(name, 0, 1);
  DAGOperand Class = !cond(!eq(kind, "P"): PredRegs, !eq(kind, "V"): HvxVR, !eq(kind, "Q"): HvxQR,
                           !eq(!size(name), 3): DoubleRegs, !eq(name, "Rl"): IntRegsLow8, true: IntRegs);
}

// $Rd, $Rdd, $Pd, $Vd and $Qd are outputs, $Rx, $Rxx and $Vx are both read and written, $Rl is one
// of r0 to r7, and $Ii and $II are the immediates.
class Inst<string unit, string syntax, list<DAGOperand> immediates = [], string short = "">
    : Instruction {
  defvar names = !foreach(at, !filter(at, !range(!size(syntax)), !eq(!substr(syntax, at, 1), "$")),
      !substr(syntax, !add(at, 1),
              !if(!eq(!substr(syntax#" ", !add(at, 2), 1), !substr(syntax#" ", !add(at, 3), 1)), 3, 2)));
  defvar written = !filter(n, names, !ge(!find("dx", !substr(n, 1, 1)), 0));
  defvar read = !filter(n, names, !ne(!substr(n, 1, 1), "d"));
  defvar first = !head(!listconcat(immediates, [s32_0Imm]));
  defvar second = !head(!listconcat(!if(!empty(immediates), immediates, !tail(immediates)), [s32_0Imm]));

  let Namespace = "Hexagon";
  let AsmString = syntax;
  let OutOperandList = !dag(outs, !foreach(n, written, ClassOf<n>.Class), written);
  let InOperandList = !dag(ins,
      !foreach(n, read, !cond(!eq(n, "Ii"): !cast<DAGOperand>(first), !eq(n, "II"): !cast<DAGOperand>(second),
                              true: ClassOf<n>.Class)),
      !foreach(n, read, !if(!eq(!substr(n, 1, 1), "x"), n#"in", n)));
  let mayLoad = false;
  let mayStore = false;
  let hasSideEffects = false;

  string Unit = unit;   // the slots that it can take: see traits.c
  string Field = short; // as in "s11:2"; "always" if it cannot do without an extender
  string FrameOperand = "";
}

class Alu<string syntax, list<DAGOperand> immediates = [], string short = "">
    : Inst<"any", syntax, immediates, short>;
class Wide<string syntax, list<DAGOperand> immediates = [], string short = "">
    : Inst<"upper", syntax, immediates, short>;

// Moves
def SET          : Alu<"$Rd = #$Ii", [s32_0Imm], "s16">;
def MOVE         : Alu<"$Rd = $Rs">;
def MOVE_PAIR    : Alu<"$Rdd = $Rss">;
def MOVE_PRED    : Wide<"$Pd = or($Ps,$Pt)">;
def TO_PRED      : Wide<"$Pd = $Rs">;
def FROM_PRED    : Wide<"$Rd = $Ps">;
def COMBINE      : Alu<"$Rdd = combine($Rs,$Rt)">;
def COMBINE_IR   : Alu<"$Rdd = combine(#$Ii,$Rs)", [s32_0Imm], "s8">;
def COMBINE_RI   : Alu<"$Rdd = combine($Rs,#$Ii)", [s32_0Imm], "s8">;
def COMBINE_HIGH : Alu<"$Rdd = combine(#$Ii,#$II)", [s32_0Imm, s8_0Imm], "s8">;
def COMBINE_LOW  : Alu<"$Rdd = combine(#$Ii,#$II)", [s8_0Imm, u32_0Imm], "u6">;
def COMBINE_LL   : Alu<"$Rd = combine($Rt.l,$Rs.l)">;
def MUX          : Alu<"$Rd = mux($Pu,$Rs,$Rt)">;
def MUX_RI       : Alu<"$Rd = mux($Pu,$Rs,#$Ii)", [s32_0Imm], "s8">;
def MUX_IR       : Alu<"$Rd = mux($Pu,#$Ii,$Rs)", [s32_0Imm], "s8">;
def MUX_II       : Alu<"$Rd = mux($Pu,#$Ii,#$II)", [s32_0Imm, s8_0Imm], "s8">;
def SXTB         : Alu<"$Rd = sxtb($Rs)">;
def SXTH         : Alu<"$Rd = sxth($Rs)">;
def ZXTH         : Alu<"$Rd = zxth($Rs)">;
def SXTW         : Wide<"$Rdd = sxtw($Rs)">;

// Arithmetic and logic
foreach op = ["add", "sub", "and", "or", "xor"] in {
  def !toupper(op)          : Alu<"$Rd = "#op#"($Rs,$Rt)">;
  def !toupper(op)#"_PAIR"  : Wide<"$Rdd = "#op#"($Rss,$Rtt)">;
}
foreach op = ["min", "max", "minu", "maxu"] in {
  def !toupper(op)          : Wide<"$Rd = "#op#"($Rs,$Rt)">;
  def !toupper(op)#"_PAIR"  : Wide<"$Rdd = "#op#"($Rss,$Rtt)">;
}
foreach op = ["abs", "brev"] in {
  def !toupper(op)          : Wide<"$Rd = "#op#"($Rs)">;
  def !toupper(op)#"_PAIR"  : Wide<"$Rdd = "#op#"($Rss)">;
}
let FrameOperand = "Rs" in
def ADD_I        : Alu<"$Rd = add($Rs,#$Ii)", [s32_0Imm], "s16">;
def SUB_I        : Alu<"$Rd = sub(#$Ii,$Rs)", [s32_0Imm], "s10">;
def AND_I        : Alu<"$Rd = and($Rs,#$Ii)", [s32_0Imm], "s10">;
def OR_I         : Alu<"$Rd = or($Rs,#$Ii)", [s32_0Imm], "s10">;
def AND_NOT      : Wide<"$Rd = and($Rt,~$Rs)">;
def OR_NOT       : Wide<"$Rd = or($Rt,~$Rs)">;
def AND_NOT_PAIR : Wide<"$Rdd = and($Rtt,~$Rss)">;
def NOT_PAIR     : Wide<"$Rdd = not($Rss)">;
def NEG_PAIR     : Wide<"$Rdd = neg($Rss)">;
def ADD_ADD      : Wide<"$Rx += add($Rs,$Rt)">;
def XOR_XOR      : Wide<"$Rx ^= xor($Rs,$Rt)">;
def ADD_SHIFTED  : Wide<"$Rd = addasl($Rt,$Rs,#$Ii)", [u3_0Imm]>;
def ADD_SAT      : Alu<"$Rd = add($Rs,$Rt):sat">;
def SUB_SAT      : Alu<"$Rd = sub($Rs,$Rt):sat">;
def MPYI         : Wide<"$Rd = mpyi($Rs,$Rt)">;
def MPYI_I       : Wide<"$Rd = +mpyi($Rs,#$Ii)", [u32_0Imm], "u8">;
def ADD_MPYI     : Wide<"$Rx += mpyi($Rs,$Rt)">;
def ADD_MPYI_I   : Wide<"$Rx += mpyi($Rs,#$Ii)", [u32_0Imm], "u8">;
def MPY_HIGH     : Wide<"$Rd = mpy($Rs,$Rt)">;
def MPYU_HIGH    : Wide<"$Rd = mpyu($Rs,$Rt)">;
def MPY          : Wide<"$Rdd = mpy($Rs,$Rt)">;
def ADD_MPYU     : Wide<"$Rxx += mpyu($Rs,$Rt)">;
def MPYU         : Wide<"$Rdd = mpyu($Rs,$Rt)">;

// Shifts and bits
foreach op = ["asl", "lsr", "asr"] in {
  defvar name = !toupper(op);
  def name           : Wide<"$Rd = "#op#"($Rs,$Rt)">;
  def name#"_I"      : Wide<"$Rd = "#op#"($Rs,#$Ii)", [u5_0Imm]>;
  def name#"_PAIR"   : Wide<"$Rdd = "#op#"($Rss,$Rt)">;
  def name#"_PAIR_I" : Wide<"$Rdd = "#op#"($Rss,#$Ii)", [u6_0Imm]>;
  def "V"#name#"H"   : Wide<"$Rdd = v"#op#"h($Rss,$Rt)">;
  def "V"#name#"W"   : Wide<"$Rdd = v"#op#"w($Rss,$Rt)">;
}
foreach op = ["asl", "lsr"] in {
  foreach outer = [["ADD", "+"], ["OR", "|"], ["XOR", "^"]] in {
    defvar name = outer[0]#"_"#!toupper(op);
    def name          : Wide<"$Rx "#outer[1]#"= "#op#"($Rs,#$Ii)", [u5_0Imm]>;
    def name#"_PAIR"  : Wide<"$Rxx "#outer[1]#"= "#op#"($Rss,#$Ii)", [u6_0Imm]>;
  }
}
def ROL          : Wide<"$Rd = rol($Rs,#$Ii)", [u5_0Imm]>;
def ROL_PAIR     : Wide<"$Rdd = rol($Rss,#$Ii)", [u6_0Imm]>;
def EXTRACTU     : Wide<"$Rd = extractu($Rs,#$Ii,#$II)", [u5_0Imm, u5_0Imm]>;
def CL0          : Wide<"$Rd = cl0($Rs)">;
def CT0          : Wide<"$Rd = ct0($Rs)">;
def POPCOUNT     : Wide<"$Rd = popcount($Rss)">;
def SWIZ         : Wide<"$Rd = swiz($Rs)">;

// Comparisons and predicates
foreach op = ["eq", "gt", "gtu"] in {
  defvar name = !toupper(op);
  defvar range = [!if(!eq(op, "gtu"), u32_0Imm, s32_0Imm)];
  defvar short = !if(!eq(op, "gtu"), "u9", "s10");
  def name            : Alu<"$Pd = cmp."#op#"($Rs,$Rt)">;
  def name#"_I"       : Alu<"$Pd = cmp."#op#"($Rs,#$Ii)", range, short>;
  def "NOT_"#name     : Alu<"$Pd = !cmp."#op#"($Rs,$Rt)">;
  def "NOT_"#name#"_I" : Alu<"$Pd = !cmp."#op#"($Rs,#$Ii)", range, short>;
  def name#"_PAIR"    : Wide<"$Pd = cmp."#op#"($Rss,$Rtt)">;
  foreach lane = ["b", "h", "w"] in
    def "V"#name#!toupper(lane) : Wide<"$Pd = vcmp"#lane#"."#op#"($Rss,$Rtt)">;
}
def TSTBIT       : Wide<"$Pd = tstbit($Rs,#$Ii)", [u5_0Imm]>;
def BITSCLR      : Wide<"$Pd = bitsclr($Rs,#$Ii)", [u6_0Imm]>;
def NOT_PRED     : Wide<"$Pd = not($Ps)">;
def AND_NOT_PRED : Wide<"$Pd = and($Pt,!$Ps)">;
foreach op = ["and", "or", "xor"] in
  def !toupper(op)#"_PRED" : Wide<"$Pd = "#op#"($Pt,$Ps)">;

// Short vectors
foreach op = ["vadd", "vsub"] in {
  foreach lane = ["ub", "h", "w"] in
    def !toupper(op#lane) : Wide<"$Rdd = "#op#lane#"($Rss,$Rtt)">;
  def !toupper(op)#"H_WORD" : Alu<"$Rd = "#op#"h($Rs,$Rt)">;
}
def VMUX         : Wide<"$Rdd = vmux($Pu,$Rss,$Rtt)">;
def VSPLATB      : Wide<"$Rd = vsplatb($Rs)">;
def VSPLATH      : Wide<"$Rdd = vsplath($Rs)">;
def VSXTBH       : Wide<"$Rdd = vsxtbh($Rs)">;
def VZXTBH       : Wide<"$Rdd = vzxtbh($Rs)">;
def VSXTHW       : Wide<"$Rdd = vsxthw($Rs)">;
def VZXTHW       : Wide<"$Rdd = vzxthw($Rs)">;
def VTRUNEHB     : Wide<"$Rd = vtrunehb($Rss)">;

// Floats
foreach op = ["add", "sub", "mpy"] in
  def "SF"#!toupper(op) : Wide<"$Rd = sf"#op#"($Rs,$Rt)">;
foreach op = ["add", "sub"] in
  def "DF"#!toupper(op) : Wide<"$Rdd = df"#op#"($Rss,$Rtt)">;
def SFFMA        : Wide<"$Rx += sfmpy($Rs,$Rt)">;
foreach op = ["eq", "gt", "ge", "uo"] in {
  def "SF"#!toupper(op) : Wide<"$Pd = sfcmp."#op#"($Rs,$Rt)">;
  def "DF"#!toupper(op) : Wide<"$Pd = dfcmp."#op#"($Rss,$Rtt)">;
}
def SF2DF        : Wide<"$Rdd = convert_sf2df($Rs)">;
def DF2SF        : Wide<"$Rd = convert_df2sf($Rss)">;
foreach f = [["sf", "$Rd", "$Rs"], ["df", "$Rdd", "$Rss"]] in {
  foreach i = [["w", "$Rd", "$Rs"], ["uw", "$Rd", "$Rs"], ["d", "$Rdd", "$Rss"], ["ud", "$Rdd", "$Rss"]] in {
    def !toupper(i[0]#"2"#f[0]) : Wide<f[1]#" = convert_"#i[0]#"2"#f[0]#"("#i[2]#")">;
    def !toupper(f[0]#"2"#i[0]) : Wide<i[1]#" = convert_"#f[0]#"2"#i[0]#"("#f[2]#"):chop">;
  }
}

// Memory. `log` is that of the bytes.
multiclass Access<string unit, string before, string after, int log> {
  let FrameOperand = "Rs" in
  def ""        : Inst<unit, before#"($Rs+#$Ii)"#after, [s32_0Imm], "s11:"#log>;
  def _ABSOLUTE : Inst<unit, before#"(#$Ii)"#after, [u32_0Imm], "always">;
  def _INDEXED  : Inst<unit, before#"($Rs+$Ru<<#$Ii)"#after, [u2_0Imm]>;
  def _SCALED   : Inst<unit, before#"($Ru<<#$Ii+#$II)"#after, [u2_0Imm, u32_0Imm], "always">;
  def _POST     : Inst<unit, before#"($Rx++#$Ii)"#after, [!cast<Operand>("s4_"#log#"Imm")]>;
}
let mayLoad = true in {
  defm LOADB  : Access<"lower", "$Rd = memb", "", 0>;
  defm LOADUB : Access<"lower", "$Rd = memub", "", 0>;
  defm LOADH  : Access<"lower", "$Rd = memh", "", 1>;
  defm LOADUH : Access<"lower", "$Rd = memuh", "", 1>;
  defm LOADW  : Access<"lower", "$Rd = memw", "", 2>;
  defm LOADD  : Access<"lower", "$Rdd = memd", "", 3>;
}
let mayStore = true in {
  defm STOREB : Access<"lower", "memb", " = $Rt", 0>;
  defm STOREH : Access<"lower", "memh", " = $Rt", 1>;
  defm STOREW : Access<"lower", "memw", " = $Rt", 2>;
  defm STORED : Access<"lower", "memd", " = $Rtt", 3>;
  def STOREB_I : Inst<"lower", "memb($Rs+#$Ii) = #$II", [u6_0Imm, s32_0Imm], "s8">;
  def STOREH_I : Inst<"lower", "memh($Rs+#$Ii) = #$II", [u6_1Imm, s32_0Imm], "s8">;
  def STOREW_I : Inst<"lower", "memw($Rs+#$Ii) = #$II", [u6_2Imm, s32_0Imm], "s8">;
}

// Control
let isBranch = true in {
  def JUMP        : Inst<"upper", "jump $Ii", [Label]>;
  def JUMP_IF     : Inst<"upper", "if ($Pu) jump $Ii", [Label]>;
  def JUMP_UNLESS : Inst<"upper", "if (!$Pu) jump $Ii", [Label]>;
  def JUMP_TO     : Inst<"slot2", "jumpr $Rs">;
}
let isCall = true in {
  def CALL        : Inst<"upper", "call $Ii", [Callee]>;
  def CALL_TO     : Inst<"slot2", "callr $Rs">;
}
// The frame is taken down before each of these.
let isReturn = true in {
  def TAIL_CALL   : Inst<"upper", "jump $Ii", [Callee]>;
  def TAIL_CALL_TO_R28 : Inst<"slot2", "jumpr r28">;
  def RETURN      : Inst<"slot2", "jumpr r31">;
  def EH_RETURN   : Inst<"slot2", "jumpr r31">;
  def DEALLOC_RETURN : Inst<"slot0", "dealloc_return"> { let mayLoad = true; }
}

// No rule selects the rest: the lowering names them.
def ALLOCFRAME    : Inst<"slot0", "allocframe(#$Ii)", [u11_3Imm]> { let mayStore = true; }
def DEALLOCFRAME  : Inst<"slot0", "deallocframe"> { let mayLoad = true; }
def ADD_PC        : Inst<"slot3", "$Rd = add(pc,#$Ii)", [u32_0Imm], "always">;
def READ_UGP      : Inst<"slot3", "$Rd = ugp">;
let hasSideEffects = true in {
  def READ_CYCLES : Inst<"solo", "$Rdd = c15:14">;
  def READ_TIMER  : Inst<"solo", "$Rdd = c31:30">;
  def SET_M0      : Inst<"solo", "m0 = $Rs">;
  def BARRIER     : Inst<"solo", "barrier">;
  def PREFETCH    : Inst<"solo", "dcfetch($Rs+#0)">;
  def BREAKPOINT  : Inst<"solo", "brkpt">;
  def ASSEMBLY    : Inst<"solo", "">;
  // A misaligned load always traps.
  def TRAP        : Inst<"solo", "r27:26 = memd(##1)">;
  def LOADW_LOCKED  : Inst<"solo", "$Rd = memw_locked($Rs)">;
  def LOADD_LOCKED  : Inst<"solo", "$Rdd = memd_locked($Rs)">;
  def STOREW_LOCKED : Inst<"solo", "memw_locked($Rs,$Pd) = $Rt">;
  def STORED_LOCKED : Inst<"solo", "memd_locked($Rs,$Pd) = $Rtt">;
  foreach size = ["b", "ub", "h", "uh", "w", "d"] in
    def "LOAD"#!toupper(size)#"_REVERSED"
        : Inst<"solo", !if(!eq(size, "d"), "$Rdd", "$Rd")#" = mem"#size#"($Rx++m0:brev)">;
}

include "hexagon/HvxInstructions.td"
