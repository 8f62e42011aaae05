#include "fuzz/campaign/worker.h"

#include "fuzz/campaign/campaign.h"
#include "fuzz/campaign/messages.h"

// The members, in the order of the arguments below. One build writes and reads them.
#define LAYOUT "[o s s s o o i b b b i i I f f I I i b i o i]"

static json_t *text_or_null(const char *text) {
    return text ? json_string(text) : json_null();
}

char *worker_settings_print(const WorkerSettings *settings) {
    const GenOptions *gen = &settings->gen;
    // JSON holds only UTF-8, and a path may hold any bytes.
    g_autofree char *backend = g_strescape(settings->backend, NULL);
    g_autofree char *base = settings->base ? g_strescape(settings->base, NULL) : NULL;
    g_autofree char *out = g_strescape(settings->out, NULL);
    json_auto_t *packed = json_pack(
        LAYOUT, text_or_null(base), backend, out, gen->flags.triple, text_or_null(gen->flags.cpu),
        text_or_null(gen->flags.features), gen->flags.level, gen->flags.pic, gen->fixed_level,
        gen->fixed_relocation, gen->release, gen->size, (json_int_t)gen->excluded,
        settings->timeout_seconds, settings->solver_share, (json_int_t)settings->stream,
        (json_int_t)settings->functions, settings->number, settings->blind, settings->channel,
        text_or_null(gen->flags.switches), gen->flags.size);
    return json_dumps(packed, JSON_COMPACT);
}

static const char *unescape(const char *text) {
    g_autofree char *bytes = g_strcompress(text);
    return g_intern_string(bytes);
}

// With no solver, whose turns depend on the clock, a saved input fails again in the same way.
static WorkerSettings defaults(void) {
    const char *name = g_getenv("BACKSTOP_BACKEND");
    name = name ? name : "llvm";
    g_autoptr(GError) error = NULL;
    g_autoptr(Backend) backend = backend_open(name, &error);
    CodegenFlags flags = {.target = g_getenv("BACKSTOP_TARGET")};
    if (!backend || !codegen_resolve(&flags, NULL, &error))
        messages_fail(&(MessageQueue){.channel = -1}, error);
    return (WorkerSettings){.backend = name,
                            .gen = {.release = backend_release(backend),
                                    .flags = {.target = flags.target, .triple = flags.triple}},
                            .timeout_seconds = DEFAULT_FUZZ_TIMEOUT_SECONDS,
                            .solver_share = -1,
                            .channel = -1};
}

WorkerSettings worker_settings_inherit(void) {
    const char *text = g_getenv(WORKER_VARIABLE);
    json_auto_t *packed = text ? json_loads(text, 0, NULL) : NULL;
    WorkerSettings settings = {0};
    CodegenFlags flags = {0};
    json_t *base = NULL, *cpu = NULL, *features = NULL, *switches = NULL;
    int pic = 0, fixed_level = 0, fixed_relocation = 0, blind = 0;
    json_int_t excluded = 0, stream = 0, functions = 0;
    if (json_unpack(packed, LAYOUT, &base, &settings.backend, &settings.out, &flags.triple, &cpu,
                    &features, &flags.level, &pic, &fixed_level, &fixed_relocation,
                    &settings.gen.release, &settings.gen.size, &excluded, &settings.timeout_seconds,
                    &settings.solver_share, &stream, &functions, &settings.number, &blind,
                    &settings.channel, &switches, &flags.size) != 0)
        return defaults();
    settings.backend = unescape(settings.backend);
    settings.base = json_is_string(base) ? unescape(json_string_value(base)) : NULL;
    settings.out = unescape(settings.out);
    settings.gen.flags = (CodegenFlags){.triple = g_intern_string(flags.triple),
                                        .cpu = g_intern_string(json_string_value(cpu)),
                                        .features = g_intern_string(json_string_value(features)),
                                        .level = flags.level,
                                        .size = flags.size,
                                        .switches = g_intern_string(json_string_value(switches)),
                                        .pic = pic};
    generate_fix_target(&settings.gen);
    settings.gen.fixed_level = fixed_level;
    settings.gen.fixed_relocation = fixed_relocation;
    settings.gen.excluded = excluded;
    settings.stream = stream;
    settings.functions = functions;
    settings.blind = blind;
    return settings;
}
