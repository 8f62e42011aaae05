// TableGen's records, as `llvm-tblgen --dump-json` gives them.
#pragma once

#include "support/arena.h"

#include <jansson.h>

typedef const json_t *Record;
// A JSON object from names to records.
typedef const json_t *Records;

// Stands for an instruction's bits: text that changes when they do.
#define ENCODING_FIELD "!encoding"

// Takes `value`, and returns it.
json_t *arena_own_json(Arena *arena, json_t *value);

// The part of a dump that bears on selection rules. Returns a new value.
json_t *records_prune(const json_t *dump);
// Changes whenever records_prune keeps something else. The caller frees it.
char *records_format(void);

// The record that `value` refers to, or NULL if it is no reference.
Record records_get(Records records, const json_t *value);
// Every record of a class, in the dump's order.
GPtrArray *records_of_class(Records records, Arena *arena, const char *class_name);

// These take NULL for a record, and give NULL, false or `otherwise` for a field that is unset.
bool record_is(Record record, const char *class_name);
const char *record_name(Record record);
bool record_is_named(Record record, const char *name);
// Its name, or for an anonymous record, whose number means nothing, that of its class.
const char *record_label(Record record);
const char *record_text(Record record, const char *field);
// The name of the record at `index` of a list field.
const char *record_list_name(Record record, const char *field, size_t index);
int64_t record_integer(Record record, const char *field, int64_t otherwise);
// All its C++ that bears on selection. The caller frees it.
char *record_code(Record record);
Record record_link(Records records, Record record, const char *field);

// A dag is an operator and arguments, each a value with an optional name.
bool is_dag(const json_t *value);
Record dag_operator(Records records, const json_t *dag);
size_t dag_count(const json_t *dag);
const json_t *dag_value(const json_t *dag, size_t index);
const char *dag_name(const json_t *dag, size_t index);

// The instruction that an intrinsic is named for: A2_add for int_hexagon_A2_add. Or NULL.
Record records_namesake(Records records, Record intrinsic);

// Hashes `root` with all that it refers to, but not its name, lines, comments or the numbers of
// anonymous records. `memo` saves work between calls, and points into `arena`.
void records_digest(Records records, Record root, GChecksum *sum, GHashTable *memo, Arena *arena);
