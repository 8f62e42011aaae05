#include "fuzz/campaign/worker.h"

#include "fuzz/campaign/campaign.h"

#include <llvm/Config/llvm-config.h>

// The members, in the order of the arguments below. One build writes and reads them.
#define LAYOUT "[s s s? s? s? i b b b i i I f f I I i b i]"

char *worker_settings_print(const WorkerSettings *settings) {
    const GenOptions *gen = &settings->gen;
    // JSON holds only UTF-8, and a path may hold any bytes.
    g_autofree char *backend = g_strescape(settings->backend, NULL);
    g_autofree char *out = g_strescape(settings->out, NULL);
    json_auto_t *packed = json_pack(
        LAYOUT, backend, out, gen->flags.triple, gen->flags.cpu, gen->flags.features,
        gen->flags.level, gen->flags.pic, gen->fixed_level, gen->fixed_relocation, gen->release,
        gen->size, (json_int_t)gen->excluded, settings->timeout_seconds, settings->solver_share,
        (json_int_t)settings->stream, (json_int_t)settings->functions, settings->number,
        settings->blind, settings->channel);
    return json_dumps(packed, JSON_COMPACT);
}

static const char *unescape(const char *text) {
    g_autofree char *bytes = g_strcompress(text);
    return g_intern_string(bytes);
}

static WorkerSettings defaults(void) {
    const char *name = g_getenv("BACKSTOP_BACKEND");
    name = name ? name : "llvm";
    g_autoptr(Backend) backend = backend_open(name, NULL);
    return (WorkerSettings){.backend = name,
                            .gen.release = backend ? backend_release(backend) : LLVM_VERSION_MAJOR,
                            .timeout_seconds = DEFAULT_FUZZ_TIMEOUT_SECONDS,
                            .solver_share = DEFAULT_SOLVER_PERCENT / 100.0,
                            .channel = -1};
}

WorkerSettings worker_settings_inherit(void) {
    const char *text = g_getenv(WORKER_VARIABLE);
    json_auto_t *packed = text ? json_loads(text, 0, NULL) : NULL;
    WorkerSettings settings = {0};
    CodegenFlags flags = {0};
    int pic = 0, fixed_level = 0, fixed_relocation = 0, blind = 0;
    json_int_t excluded = 0, stream = 0, functions = 0;
    if (json_unpack(packed, LAYOUT, &settings.backend, &settings.out, &flags.triple, &flags.cpu,
                    &flags.features, &flags.level, &pic, &fixed_level, &fixed_relocation,
                    &settings.gen.release, &settings.gen.size, &excluded, &settings.timeout_seconds,
                    &settings.solver_share, &stream, &functions, &settings.number, &blind,
                    &settings.channel) != 0)
        return defaults();
    settings.backend = unescape(settings.backend);
    settings.out = unescape(settings.out);
    settings.gen.flags = (CodegenFlags){.triple = g_intern_string(flags.triple),
                                        .cpu = g_intern_string(flags.cpu),
                                        .features = g_intern_string(flags.features),
                                        .level = flags.level,
                                        .pic = pic};
    settings.gen.fixed_level = fixed_level;
    settings.gen.fixed_relocation = fixed_relocation;
    settings.gen.excluded = excluded;
    settings.stream = stream;
    settings.functions = functions;
    settings.blind = blind;
    return settings;
}
