// Rules that are wrong for one reason are one entry: the rows of a multiclass, whatever they select.
// RUN: %exits 1 backstop prove %s -I %S/Inputs | FileCheck %s --implicit-check-not=': refuted'
// RUN: %exits 1 backstop prove %s -I %S/Inputs --all | grep -c ': refuted' | grep -x 4
include "hexagon.td"

multiclass Binary<SDNode node, Instruction instruction> {
  def : Pat<(node i32:$a, i32:$b), (instruction $a, $a)>;
}
// CHECK: families.td:[[@LINE+1]]: {{.*}}: refuted
defm : Binary<add, ADD>;
// CHECK: also      these rules are wrong for the same reason
// CHECK-NEXT: families.td:[[@LINE+2]]: {{.*}} expected
// CHECK-NEXT: families.td:[[@LINE+2]]: {{.*}} expected
defm : Binary<and, AND>;
defm : Binary<or, OR>;
// CHECK: families.td:[[@LINE+1]]: {{.*}}: refuted
def : Pat<(xor i32:$a, i32:$b), (OR $a, $b)>;
// CHECK: 4 rules: 4 refuted
