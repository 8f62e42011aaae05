include "llvm/Target/Target.td"

def R0 : Register<"r0">;
def W : RegisterClass<"Toy", [i32], 32, (add R0)>;
def OR : Instruction {
  let Namespace = "Toy";
  let OutOperandList = (outs W:$d);
  let InOperandList = (ins W:$a, W:$b);
  let Pattern = [(set W:$d, (or W:$a, W:$b))];
}

def Wrong : Pat<(xor W:$a, W:$b), (OR W:$a, W:$b)>;
