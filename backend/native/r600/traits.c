// What the passes need to know of each instruction, from its record.
#include "backend/native/r600/r600.h"
#include "support/error.h"

static const char *const FORMS[] = {"op2", "op3",  "lds",    "fetch",  "texture", "store",
                                    "rat", "wait", "export", "stream", "pseudo",  NULL};
static const char *const UNITS[] = {"any", "vector", "first", "trans", "two", "three", "all", NULL};

static unsigned index_in(const char *const *names, const char *name) {
    unsigned index = 0;
    while (names[index] && g_strcmp0(names[index], name) != 0)
        index++;
    return index;
}

const void *r600_read_traits(Arena *arena, const Opcode *opcode,
                             G_GNUC_UNUSED const Instruction *instruction, GError **error) {
    Record record = opcode->record;
    R600Traits traits = {index_in(FORMS, record_text(record, "Form")),
                         record_integer(record, "Code", 0),
                         {index_in(UNITS, record_text(record, "Units")),
                          index_in(UNITS, record_text(record, "CaymanUnits"))},
                         record_text(record, "Vectors"),
                         record_text(record, "Lanes"),
                         record_text(record, "Twin"),
                         record_integer(record, "takesFloats", false),
                         record_integer(record, "givesFloat", false),
                         record_integer(record, "endsClause", false),
                         record_integer(record, "isRegisterLoad", false),
                         record_integer(record, "isRegisterStore", false)};
    if (FORMS[traits.form] && UNITS[traits.units[0]] && UNITS[traits.units[1]])
        return arena_copy(arena, &traits, sizeof traits);
    fail(error, "%s has no known Form and Units: derive it from Inst", opcode->name);
    return NULL;
}
