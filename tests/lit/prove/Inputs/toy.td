// A machine with no model: each instruction is what its Pattern says.
include "llvm/Target/Target.td"

def R0 : Register<"r0">;
class Regs<ValueType vt> : RegisterClass<"Toy", [vt], 32, (add R0)>;
def P : Regs<i1>;
def W : Regs<i32>;
def X : Regs<i64>;
def F : Regs<f32>;
def D : Regs<f64>;
def V : Regs<v2i16>;

class Op<dag result, dag operands, dag meaning> : Instruction {
  let Namespace = "Toy";
  let OutOperandList = result;
  let InOperandList = operands;
  let Pattern = [meaning];
}
class Unary<SDPatternOperator n, RegisterClass to, RegisterClass from>
    : Op<(outs to:$d), (ins from:$a), (set to:$d, (n from:$a))>;
class Binary<SDPatternOperator n, RegisterClass to = W, RegisterClass from = to>
    : Op<(outs to:$d), (ins from:$a, from:$b), (set to:$d, (n from:$a, from:$b))>;
class WithImm<SDNode n> : Op<(outs W:$d), (ins W:$a, i32imm:$k), (set W:$d, (n W:$a, (i32 imm:$k)))>;

def MOVI : Op<(outs W:$d), (ins i32imm:$k), (set W:$d, imm:$k)>;
def ADD : Binary<add>;
def SUB : Binary<sub>;
def AND : Binary<and>;
def OR : Binary<or>;
def XOR : Binary<xor>;
def SHL : Binary<shl>;
def SRL : Binary<srl>;
def ADDI : WithImm<add>;
def ANDI : WithImm<and>;
def SHLI : WithImm<shl>;
def SRAI : WithImm<sra>;
def SRLI : WithImm<srl>;
