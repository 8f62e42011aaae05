#!/bin/sh
# Prints a function for each atomic operation at each width.
echo 'target triple = "hexagon-unknown-linux-musl"'
update() {
    echo "define $2 @$1_$2(ptr %p, $2 %v) {"
    echo "  %old = atomicrmw $1 ptr %p, $2 %v seq_cst"
    echo "  ret $2 %old }"
}
for bytes in 1 2 4 8; do
    type=i$((8 * bytes))
    for operation in xchg add sub and nand or xor max min umax umin uinc_wrap udec_wrap usub_cond usub_sat; do
        update "$operation" "$type"
    done
    for weak in '' weak; do
        echo "define $type @cmpxchg${weak}_$type(ptr %p, $type %e, $type %v, ptr %q) {"
        echo "  %pair = cmpxchg $weak ptr %p, $type %e, $type %v acq_rel acquire"
        echo "  %old = extractvalue { $type, i1 } %pair, 0"
        echo "  %stored = extractvalue { $type, i1 } %pair, 1"
        echo "  store i1 %stored, ptr %q"
        echo "  ret $type %old }"
    done
    echo "define void @move_$type(ptr %p, ptr %q) {"
    echo "  %v = load atomic $type, ptr %p seq_cst, align $bytes"
    echo "  fence seq_cst"
    echo "  store atomic $type %v, ptr %q seq_cst, align $bytes"
    echo "  ret void }"
done
for operation in xchg fadd fsub fmax fmin; do
    update "$operation" float
    update "$operation" double
done
