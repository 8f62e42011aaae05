#include "backend/rules/type.h"

#include <glib.h>

enum { MAX_TYPE_NUMBER = 1 << 15 };

static const char *const LETTERS[] = {
    [TYPE_INTEGER] = "i", [TYPE_FLOAT] = "f", [TYPE_BRAIN_FLOAT] = "bf"};

// Takes `prefix` and the number after it. Returns 0 if they are not there.
static unsigned take_number(const char **text, const char *prefix) {
    if (!g_str_has_prefix(*text, prefix) || !g_ascii_isdigit((*text)[strlen(prefix)]))
        return 0;
    guint64 number = g_ascii_strtoull(*text + strlen(prefix), (char **)text, 10);
    return number <= MAX_TYPE_NUMBER ? number : 0;
}

Type type_named(const char *name) {
    if (g_str_equal(name, "OtherVT") || g_str_equal(name, "Other"))
        return (Type){.kind = TYPE_OTHER};
    Type type = {.scalable = g_str_has_prefix(name, "nxv")};
    type.lanes = take_number(&name, type.scalable ? "nxv" : "v");
    for (type.kind = TYPE_INTEGER; type.kind <= TYPE_BRAIN_FLOAT; type.kind++)
        if ((type.bits = take_number(&name, LETTERS[type.kind])) && !*name)
            return type;
    return (Type){.kind = TYPE_OPAQUE};
}

TypeName type_name(Type type) {
    if (!type.bits)
        return type.kind == TYPE_OTHER ? (TypeName){"OtherVT"} : (TypeName){"untyped"};
    TypeName name;
    if (type.lanes)
        g_snprintf(name.text, sizeof name.text, "%sv%u%s%u", type.scalable ? "nx" : "", type.lanes,
                   LETTERS[type.kind], type.bits);
    else
        g_snprintf(name.text, sizeof name.text, "%s%u", LETTERS[type.kind], type.bits);
    return name;
}
