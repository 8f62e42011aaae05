// Wrong only on multiples of 1000003.
include "toy.td"

def CLEAR : Op<(outs P:$d), (ins), (set P:$d, (i1 0))>;
def is_multiple : Pat<(i1 (seteq (urem W:$a, (i32 1000003)), (i32 0))), (CLEAR)>;
