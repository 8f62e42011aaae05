include "hexagon.td"

def MIN : RR<"min">;
def MINU : RR<"minu">;

// The second rule is right, and takes its instruction from the first one's name.
multiclass Both<I greater> {
  def : Pat<(i32 (umax R:$a, R:$b)), (greater $a, $b)>;
  def : Pat<(i32 (smin R:$a, R:$b)),
            (!cast<I>(!subst("MAX", "MIN", !cast<string>(greater))) $a, $b)>;
}
defm : Both<MAX>;
def harmless : Pat<(i32 (xor R:$a, R:$b)), (OR $a, $b)>;
