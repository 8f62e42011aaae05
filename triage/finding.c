#include "triage/finding.h"

#include "backend/command.h"
#include "backend/llvm/api.h"
#include "backend/module.h"
#include "backend/run_line.h"
#include "backend/switches.h"
#include "support/arena.h"
#include "support/error.h"
#include "support/file.h"
#include "support/text.h"
#include "verify/result/result.h"

enum { DEFAULT_LEVEL = 2 };

static const char FORMAT_KEY[] = "backstop-format", FLAGS_KEY[] = "flags";
static const char KEY_CHARACTERS[] = G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "-_";

static const char *const KEY_NAMES[KEY_OTHER] = {
    [KEY_BACKEND] = "backend",
    [KEY_FUNCTION] = "function",
    [KEY_VERDICT] = "verdict",
    [KEY_REASON] = "reason",
    [KEY_SIGNATURE] = "signature",
    [KEY_COUNTEREXAMPLE] = "counterexample",
    [KEY_QEMU] = "qemu",
    [KEY_LLC] = "llc",
    [KEY_ORIGIN] = "origin",
    [KEY_SEED] = "seed",
    [KEY_BUCKET] = "bucket",
    [KEY_INSTRUCTIONS] = "instructions",
    [KEY_FOUND] = "found",
    [KEY_ELAPSED] = "elapsed",
    [KEY_CAUSE] = "cause",
    [KEY_EXPECT] = "expect",
    [KEY_RUN] = "RUN",
};

static void clear_field(void *data) {
    FindingField *field = data;
    g_free(field->name);
    g_free(field->value);
}

Finding *finding_new(const CodegenFlags *flags, const char *ir) {
    if (ir && g_str_has_prefix(ir, "; ModuleID"))
        ir = strchrnul(ir, '\n');
    Finding *finding = g_new(Finding, 1);
    *finding = (Finding){FINDING_FORMAT, *flags, g_array_new(false, false, sizeof(FindingField)),
                         g_strdup(ir)};
    g_array_set_clear_func(finding->fields, clear_field);
    return finding;
}

void finding_free(Finding *finding) {
    g_array_unref(finding->fields);
    g_free(finding->ir);
    g_free(finding);
}

const char *finding_get(const Finding *finding, FindingKey key) {
    FOR_EACH (FindingField, field, finding->fields)
        if (field->key == key)
            return field->value;
    return NULL;
}

static char *one_line(const char *value) {
    return g_strstrip(g_strdelimit(g_utf8_make_valid(value, -1), "\r\n", ' '));
}

void finding_add(Finding *finding, FindingKey key, const char *value) {
    FindingField field = {key, g_strdup(KEY_NAMES[key]), one_line(value)};
    g_array_append_val(finding->fields, field);
}

void finding_set(Finding *finding, FindingKey key, const char *value) {
    FindingField fresh = {key, g_strdup(KEY_NAMES[key]), value ? one_line(value) : NULL};
    unsigned place = finding->fields->len;
    for (unsigned i = place; i-- > 0;) {
        if (g_array_index(finding->fields, FindingField, i).key == key) {
            g_array_remove_index(finding->fields, i);
            place = i;
        }
    }
    if (value)
        g_array_insert_val(finding->fields, place, fresh);
    else
        clear_field(&fresh);
}

CodegenFlags finding_flags_under(const Finding *finding, CodegenFlags given, bool level_given,
                                 bool relocation_given) {
    GivenFlags all = {given, level_given, relocation_given};
    return finding->format ? flags_under(finding->flags, &all) : run_line_flags(finding->ir, &all);
}

Finding *finding_from_result(const Backend *backend, const CodegenFlags *flags,
                             LLVMModuleRef module, const Result *result) {
    // A reducer may have dropped what stands for -Os, and llc must get that too.
    for (LLVMValueRef f = LLVMGetFirstFunction(module); f; f = LLVMGetNextFunction(f))
        codegen_adopt_function(flags, f);
    g_autofree char *ir = backend_print(backend, module);
    Finding *finding = finding_new(flags, ir);
    finding_set(finding, KEY_BACKEND, backend_version(backend));
    finding_set(finding, KEY_FUNCTION, result->name);
    finding_set(finding, KEY_VERDICT, verdict_name(result->verdict));
    finding_set(finding, KEY_REASON, result->reason);
    finding_set(finding, KEY_SIGNATURE, result->signature);
    g_autofree char *counterexample = struct_print(&COUNTEREXAMPLE_TYPE, result->counterexample);
    finding_set(finding, KEY_COUNTEREXAMPLE, counterexample);
    finding_set(finding, KEY_QEMU, result->qemu);
    g_autofree char *command =
        command_for_ir(backend, flags, "-", result->verdict == VERDICT_CRASHED);
    command[strlen(command) - 1] = 0;
    g_autofree char *llc = g_strconcat(command, "%s", NULL);
    finding_set(finding, KEY_LLC, llc);
    g_autofree char *text = flags_text(flags);
    g_autofree char *run = g_strconcat("backstop validate ", text, " %s", NULL);
    finding_set(finding, KEY_RUN, run);
    return finding;
}

Result *finding_result(const Finding *finding) {
    Result *result = result_explained(finding_get(finding, KEY_FUNCTION), "",
                                      verdict_named(finding_get(finding, KEY_VERDICT)),
                                      finding_get(finding, KEY_REASON));
    text_set(&result->signature, finding_get(finding, KEY_SIGNATURE));
    text_set(&result->qemu, finding_get(finding, KEY_QEMU));
    result->counterexample =
        struct_parse(&COUNTEREXAMPLE_TYPE, finding_get(finding, KEY_COUNTEREXAMPLE));
    return result;
}

static bool parse_flag(CodegenFlags *flags, const char *word) {
    const struct {
        const char *prefix, **field;
    } named[] = {
        {"-mtriple=", &flags->triple}, {"-mcpu=", &flags->cpu}, {"-mattr=", &flags->features}};
    word += g_str_has_prefix(word, "--");
    for (size_t i = 0; i < G_N_ELEMENTS(named); i++)
        if (g_str_has_prefix(word, named[i].prefix))
            return (*named[i].field = g_intern_string(word + strlen(named[i].prefix)));
    if (g_str_has_prefix(word, "-O"))
        return flags_read_level(flags, word + 2);
    bool pic = g_str_equal(word, "-relocation-model=pic");
    flags->pic |= pic;
    return pic || !*word || g_str_equal(word, "-relocation-model=static");
}

static bool parse_flags(CodegenFlags *flags, const char *text, GError **error) {
    g_auto(GStrv) words = g_strsplit_set(text, " \t", -1);
    for (char **word = words; *word; word++)
        if (g_str_equal(*word, "-mllvm") && word[1] && *word[1])
            switches_add_untrusted(flags, *++word);
        else if (!parse_flag(flags, *word))
            return fail(error, "'%s' is not a flag that a header may hold", *word);
    return true;
}

static bool parse_format(Finding *finding, const char *text, GError **error) {
    guint64 format = 0;
    if (!g_ascii_string_to_unsigned(text, 10, 1, G_MAXUINT, &format, NULL))
        return fail(error, "%s takes a number, not '%s'", FORMAT_KEY, text);
    finding->format = format;
    return format <= FINDING_FORMAT ||
           fail(error, "this file has format %u, and backstop %s reads formats up to %d",
                finding->format, BACKSTOP_VERSION, FINDING_FORMAT);
}

// Moves `*cursor` past its line if that is `; KEY: VALUE`.
static bool next_field(const char **cursor, FindingField *field) {
    if ((*cursor)[0] != ';' || (*cursor)[1] != ' ')
        return false;
    const char *key = *cursor + 2, *colon = key + strspn(key, KEY_CHARACTERS);
    if (colon == key || *colon != ':')
        return false;
    const char *end = strchrnul(colon, '\n');
    g_autofree char *value = g_strndup(colon + 1, end - colon - 1);
    *field = (FindingField){0, g_strndup(key, colon - key), one_line(value)};
    while (field->key < KEY_OTHER && !g_str_equal(field->name, KEY_NAMES[field->key]))
        field->key++;
    *cursor = end + (*end != 0);
    return true;
}

// Format 1 was written when Hexagon's small data was always off, and does not say so.
static void turn_small_data_off(CodegenFlags *flags, const char *ir) {
    CodegenFlags resolved = *flags;
    if (!flags->triple && strstr(ir, "target triple = \"r600"))
        return;
    if (codegen_resolve(&resolved, NULL, NULL) && g_str_equal(resolved.target, "hexagon"))
        flags->switches = switches_join(NO_SMALL_DATA, flags->switches);
}

static bool parse_header(Finding *finding, const char *name, const char **cursor, GError **error) {
    FindingField field;
    for (unsigned line = 1; next_field(cursor, &field); line++) {
        bool read = true;
        if (g_str_equal(field.name, FORMAT_KEY))
            read = parse_format(finding, field.value, error);
        else if (g_str_equal(field.name, FLAGS_KEY))
            read = parse_flags(&finding->flags, field.value, error);
        else
            g_array_append_val(finding->fields,
                               ((FindingField){field.key, g_steal_pointer(&field.name),
                                               g_steal_pointer(&field.value)}));
        clear_field(&field);
        if (!read) {
            g_prefix_error(error, "%s:%u: ", name, line);
            return false;
        }
    }
    *cursor += strspn(*cursor, "\n");
    if (finding->format == 1)
        turn_small_data_off(&finding->flags, *cursor);
    return **cursor || fail(error, "%s: cut short: no IR follows the header", name);
}

Finding *finding_parse(const char *name, const char *text, size_t size, GError **error) {
    if (size && memchr(text, 0, size)) {
        fail(error, "%s: not text, so not a finding", name);
        return NULL;
    }
    g_autofree char *clean = text_normalise(text, size);
    const char *cursor = clean;
    Finding *finding = finding_new(&(CodegenFlags){.level = DEFAULT_LEVEL}, NULL);
    finding->format = 0;
    g_autofree char *first = g_strdup_printf("; %s:", FORMAT_KEY);
    if (g_str_has_prefix(cursor, first) && !parse_header(finding, name, &cursor, error)) {
        finding_free(finding);
        return NULL;
    }
    finding->ir = g_strdup(cursor);
    return finding;
}

Finding *finding_read(const char *path, GError **error) {
    g_autoptr(GBytes) contents = file_read(path, MAX_PROGRAM_MIB, error);
    return contents ? finding_parse(path, g_bytes_get_data(contents, NULL),
                                    g_bytes_get_size(contents), error)
                    : NULL;
}

char *finding_print(const Finding *finding) {
    GString *text = g_string_new(NULL);
    g_autofree char *flags = flags_text(&finding->flags);
    g_string_append_printf(text, "; %s: %d\n; %s: %s\n", FORMAT_KEY, FINDING_FORMAT, FLAGS_KEY,
                           flags);
    FOR_EACH (FindingField, field, finding->fields)
        g_string_append_printf(text, "; %s:%s%s\n", field->name, *field->value ? " " : "",
                               field->value);
    g_string_append_printf(text, "\n%s", finding->ir + strspn(finding->ir, "\n"));
    return g_string_free(text, false);
}

bool finding_write(const Finding *finding, const char *path, GError **error) {
    g_autofree char *text = finding_print(finding);
    return file_write_text(path, text, error);
}
