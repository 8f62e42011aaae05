// A planted fault for campaigns, which compile too often to start an llc each time.
include "hexagon/Rules.td"
def wrong_quotient : Pat<(udiv i32:$a, i32:$b), (SUB $a, $b)>;
