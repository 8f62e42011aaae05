// Flags, locations and JSON.
include "toy.td"

def double : Pat<(add W:$a, W:$a), (SHLI $a, 1)>;
multiclass Flip<SDNode n, Instruction i> {
  def _flipped : Pat<(n W:$a, W:$b), (i $b, $a)>;
}
defm sum : Flip<add, ADD>;
#ifdef WRONG
defm difference : Flip<sub, SUB>;
#endif
#ifdef BOOLEAN
def sign : Pat<(i32 (setlt W:$a, 0)), (SRLI $a, 31)>;
#endif

// RUN: backstop prove -j1 %s -I%S/Inputs | FileCheck %s --check-prefix=QUIET
// QUIET-NOT: double
// QUIET: Patterns taken as the definitions of their instructions: 13
// QUIET: 2 rules: 2 proved

// RUN: %exits 1 backstop prove -j2 %s -I %S/Inputs -DWRONG --json | FileCheck %s --check-prefix=JSON
// JSON:      {"name": "double", "location": "{{.*}}usage.td:4", "verdict": "proved", "kind": "generic"
// JSON-SAME: "opcodes": ["SHLI"]
// JSON-SAME: "assumptions": ["SHLI does what its Pattern says"]
// JSON-NEXT: {"name": "sum_flipped", "location": "{{.*}}usage.td:8", {{.*}} "origin": "{{.*}}usage.td:6"
// JSON-NEXT: {"name": "difference_flipped", {{.*}} "counterexample": {"operands": {"a": "0x{{[0-9a-f]+}}", "b": "0x{{[0-9a-f]+}}"}, "expected": "0x{{[0-9a-f]+}}", "actual": "0x
// JSON-NOT:  rules:

// RUN: backstop prove %s -I %S/Inputs -D WRONG --rule 's*' --rule usage.td:4 | FileCheck %s --check-prefix=PICKED
// PICKED: usage.td:4: double: proved
// PICKED: usage.td:8: sum_flipped: proved
// PICKED: 2 rules: 2 proved

// RUN: backstop prove %s -I %S/Inputs -DWRONG --shard 1/3 | FileCheck %s --check-prefix=SHARD
// RUN: backstop prove %s -I %S/Inputs -DWRONG --shard 2/3 | FileCheck %s --check-prefix=SHARD
// RUN: %exits 1 backstop prove %s -I %S/Inputs -DWRONG --shard 3/3
// SHARD: 1 rule: 1 proved

// RUN: %exits 3 backstop prove %s -I %S/Inputs -DBOOLEAN
// RUN: backstop prove %s -I %S/Inputs -DBOOLEAN --booleans zero-or-one
// RUN: backstop prove %s -I %S/Inputs -DBOOLEAN --booleans undefined
// RUN: %exits 1 backstop prove %s -I %S/Inputs -DBOOLEAN --booleans zero-or-negative-one

// A file as an editor may save it.
// RUN: rm -rf %t && mkdir -p "%t/a b"
// RUN: (printf '\357\273\277'; sed 's/$/\r/' %s) > "%t/a b/usage.td"
// RUN: (printf '\357\273\277'; sed 's/$/\r/' %S/Inputs/toy.td) > "%t/a b/toy.td"
// RUN: %exits 1 backstop prove "%t/a b/usage.td" -DWRONG --json | FileCheck %s --check-prefix=JSON
