// The instruction table. docs/hexagon.md explains how to read a row and how to add one.
#pragma once

#include <stddef.h>

typedef struct Row {
    const char *syntax, *meaning;
} Row;

enum { FAMILY_COLUMNS = 4, MAX_FAMILY_MEMBERS = 8 };

// A row that says {name} stands for one instruction per member. In the syntax, {name} is the
// member's column 0; in the meaning it is column 1, or 0 if there is no other. {name.2} is column
// 2, and @ is column 2 of the row's first family that has one.
typedef struct Family {
    const char *name;
    const char *members[MAX_FAMILY_MEMBERS][FAMILY_COLUMNS];
} Family;

// Both lists end with an empty entry.
typedef struct RowGroup {
    const Family *families;
    const Row *rows;
} RowGroup;

extern const Family shared_families[];
extern const RowGroup arithmetic_rows, bit_rows, compare_rows, control_rows, float_rows,
    memory_rows, multiply_rows, vector_rows;
// The syntax of these starts with the instruction's name and a bar. docs/hvx.md has the rest.
extern const RowGroup hvx_arithmetic_rows, hvx_float_rows, hvx_memory_rows, hvx_multiply_rows,
    hvx_permute_rows;
