// A stop is a jump, patched in for one run, to a trampoline in an unused page near it.
#include "support/clock.h"
#include "support/error.h"
#include "support/sandbox.h"
#include "verify/hexagon/decode/words.h"
#include "verify/hexagon/link/relocation.h"
#include "verify/hexagon/qemu/monitor.h"

#include <signal.h>
#include <string.h>
#include <sys/wait.h>

enum {
    PAGE_COUNT = 0x10000,
    TRAMPOLINES_PER_PAGE = QEMU_PAGE_BYTES / TRAMPOLINE_BYTES,
    JUMP_REACH_PAGES = 120,
    REPLY_SECONDS = 30,
    RUNS_IN_FLIGHT = 64, // few enough for the socket's buffer
};

const char *const QEMU_COMMAND[] = {"qemu-hexagon", "-U", "PATH,LD_LIBRARY_PATH,CHARSET",
                                    SANDBOX_FILE, NULL};

typedef enum PageUse { PAGE_UNMAPPED, PAGE_GUEST, PAGE_TRAMPOLINES, PAGE_KEPT } PageUse;

struct Qemu {
    Sandbox sandbox;
    uint8_t trampoline[TRAMPOLINE_BYTES];
    uint32_t adds_gp;
    GByteArray *outgoing;
    struct Page {
        PageUse use;
        uint16_t written, taken; // trampolines
    } pages[PAGE_COUNT];
};

static bool gone(GError **error) {
    return fail(error, "qemu-hexagon has stopped");
}

static void request(Qemu *qemu, MonitorRequestKind kind, uint32_t address, uint32_t size,
                    const void *payload) {
    g_byte_array_append(qemu->outgoing, (const uint8_t *)&(MonitorRequest){kind, address, size},
                        sizeof(MonitorRequest));
    if (payload)
        g_byte_array_append(qemu->outgoing, payload, size);
}

// Sends the requests so far, then waits for a reply.
static bool receive(Qemu *qemu, void *reply, size_t size, double deadline) {
    if (!qemu->sandbox.child.pid ||
        !channel_write(qemu->sandbox.child.channel, (const char *)qemu->outgoing->data,
                       qemu->outgoing->len))
        return false;
    g_byte_array_set_size(qemu->outgoing, 0);
    return sandbox_read(&qemu->sandbox, reply, size, deadline);
}

Qemu *qemu_start(GError **error) {
    g_autoptr(Qemu) qemu = g_new0(Qemu, 1);
    qemu->outgoing = g_byte_array_new();
    for (uint32_t at = MONITOR_CODE; at < MONITOR_DATA + MONITOR_DATA_BYTES; at += QEMU_PAGE_BYTES)
        qemu->pages[at / QEMU_PAGE_BYTES].use = PAGE_KEPT;
    qemu->pages[PAGE_COUNT - 1].use = PAGE_KEPT;
    g_autoptr(GBytes) monitor = monitor_build(qemu->trampoline);
    bool started = sandbox_start(&qemu->sandbox, QEMU_COMMAND, monitor, error);
    if (started && !receive(qemu, &qemu->adds_gp, 4, clock_seconds() + REPLY_SECONDS))
        started = fail(error, "qemu-hexagon does not start");
    return started ? g_steal_pointer(&qemu) : NULL;
}

bool qemu_require(GError **error) {
    g_autoptr(Qemu) qemu = qemu_start(error);
    return qemu;
}

bool qemu_is_alive(const Qemu *qemu) {
    return qemu->sandbox.child.pid;
}

void qemu_free(Qemu *qemu) {
    sandbox_stop(&qemu->sandbox, NULL);
    g_byte_array_unref(qemu->outgoing);
    g_free(qemu);
}

static void clear_slot(void *slot) {
    g_clear_pointer((Qemu **)slot, qemu_free);
}

Qemu **qemu_slot_new(Arena *arena) {
    return arena_own(arena, ARENA_NEW(arena, Qemu *, 1), clear_slot);
}

static bool map_pages(Qemu *qemu, uint32_t first, uint32_t count, PageUse use, GError **error) {
    uint32_t address = first * QEMU_PAGE_BYTES, reply;
    request(qemu, REQUEST_MAP, address, count * QEMU_PAGE_BYTES, NULL);
    if (!receive(qemu, &reply, sizeof reply, clock_seconds() + REPLY_SECONDS))
        return gone(error);
    if (reply != address)
        return fail(error, "qemu-hexagon cannot map the address 0x%08x", address);
    for (uint32_t page = first; page < first + count; page++)
        qemu->pages[page] = (struct Page){.use = use};
    return true;
}

bool qemu_map(Qemu *qemu, uint32_t address, size_t size, GError **error) {
    if (!qemu->sandbox.child.pid)
        return gone(error);
    size_t end = size ? MIN((address + size - 1) / QEMU_PAGE_BYTES + 1, PAGE_COUNT) : 0;
    for (uint32_t page = address / QEMU_PAGE_BYTES; page < end; page++)
        if (qemu->pages[page].use == PAGE_KEPT)
            return fail(error, "qemu-hexagon cannot map the address 0x%08x",
                        MAX(address, page * QEMU_PAGE_BYTES));
    for (uint32_t page = address / QEMU_PAGE_BYTES; page < end; page++) {
        uint32_t count = 0;
        while (page + count < end && qemu->pages[page + count].use != PAGE_GUEST)
            count++;
        if (count && !map_pages(qemu, page, count, PAGE_GUEST, error))
            return false;
    }
    return true;
}

bool qemu_write(Qemu *qemu, uint32_t address, const void *bytes, size_t size, GError **error) {
    if (!qemu_map(qemu, address, size, error))
        return false;
    request(qemu, REQUEST_WRITE, address, size, bytes);
    return true;
}

bool qemu_read(Qemu *qemu, uint32_t address, void *bytes, size_t size, GError **error) {
    if (!qemu_map(qemu, address, size, error))
        return false;
    request(qemu, REQUEST_READ, address, size, NULL);
    return receive(qemu, bytes, size, clock_seconds() + REPLY_SECONDS) || gone(error);
}

// Pages that were mapped before may hold anything, so only those are zeroed by hand.
enum { VECTORS_BYTES = QEMU_VECTOR_WORDS * sizeof(uint32_t) };

void qemu_write_vectors(Qemu *qemu, const uint32_t words[QEMU_VECTOR_WORDS]) {
    request(qemu, REQUEST_WRITE, MONITOR_VECTORS, VECTORS_BYTES, words);
    request(qemu, REQUEST_LOAD_VECTORS, MONITOR_VECTORS, 0, NULL);
}

bool qemu_read_vectors(Qemu *qemu, uint32_t words[QEMU_VECTOR_WORDS]) {
    request(qemu, REQUEST_STORE_VECTORS, MONITOR_VECTORS, 0, NULL);
    request(qemu, REQUEST_READ, MONITOR_VECTORS, VECTORS_BYTES, NULL);
    return receive(qemu, words, VECTORS_BYTES, clock_seconds() + REPLY_SECONDS);
}

static bool write_zeros(Qemu *qemu, uint32_t address, uint32_t size, GError **error) {
    static const uint8_t zeros[QEMU_PAGE_BYTES];
    for (uint32_t at = address, part; at - address < size; at += part) {
        part = MIN(size - (at - address), QEMU_PAGE_BYTES - at % QEMU_PAGE_BYTES);
        if (qemu->pages[at / QEMU_PAGE_BYTES].use == PAGE_GUEST &&
            !qemu_write(qemu, at, zeros, part, error))
            return false;
    }
    return qemu_map(qemu, address, size, error);
}

// GP is a multiple of 64, so only the constant extender changes.
static void offset_absolute_addresses(uint32_t *words, size_t count, uint32_t gp) {
    enum { ABSOLUTE_ACCESS = 0x48 >> 3 };
    for (size_t i = 0; i + 1 < count; i++) {
        if (!word_is(words[i], CLASS_EXTENDER) || word_is_last(words[i]) ||
            words[i + 1] >> 27 != ABSOLUTE_ACCESS || word_parse_bits(words[i + 1]) == PARSE_DUPLEX)
            continue;
        uint32_t address = (words[i] >> 16 & 0xfff) << 20 | (words[i] & 0x3fff) << 6;
        relocation_store(FIELD_EXTENDER, (uint8_t *)&words[i], sizeof *words, address - gp);
    }
}

static bool write_section(Qemu *qemu, const Section *section, uint32_t gp, GError **error) {
    if (!section->bytes)
        return write_zeros(qemu, section->address, section->size, error);
    g_autofree uint32_t *words = g_memdup2(section->bytes, section->size);
    if (section->executable && qemu->adds_gp)
        offset_absolute_addresses(words, section->size / sizeof *words, gp);
    return qemu_write(qemu, section->address, words, section->size, error);
}

bool qemu_load(Qemu *qemu, const Image *image, GError **error) {
    for (unsigned i = 0; i < image->sections->len; i++)
        if (!write_section(qemu, image->sections->pdata[i], image->small_data, error))
            return false;
    return true;
}

// The address of a trampoline that a jump at `stop` can reach, or 0. The farthest page is the
// least likely to be wanted for anything else.
static uint32_t take_trampoline(Qemu *qemu, uint32_t stop, GError **error) {
    int own = (int)(stop / QEMU_PAGE_BYTES), last = PAGE_COUNT - 1;
    for (int i = MAX(own - JUMP_REACH_PAGES, 1); i <= MIN(own + JUMP_REACH_PAGES, last); i++) {
        struct Page *page = &qemu->pages[i];
        if (page->use == PAGE_GUEST || page->use == PAGE_KEPT ||
            page->taken == TRAMPOLINES_PER_PAGE)
            continue;
        if (page->use == PAGE_UNMAPPED && !map_pages(qemu, i, 1, PAGE_TRAMPOLINES, error))
            return 0;
        uint32_t address = (uint32_t)i * QEMU_PAGE_BYTES + page->taken++ * TRAMPOLINE_BYTES;
        if (page->written < page->taken)
            request(qemu, REQUEST_WRITE, address, TRAMPOLINE_BYTES, qemu->trampoline);
        page->written = MAX(page->written, page->taken);
        return address;
    }
    fail(error, "there is no free page near 0x%08x to stop qemu-hexagon from", stop);
    return 0;
}

// Fills `patches`, and `stop_at`: from the end of each trampoline to its stop.
static bool plan_stops(Qemu *qemu, GHashTable *stops, GArray *patches, GHashTable *stop_at,
                       GError **error) {
    enum { JUMP = 0x5800c000 };
    if (g_hash_table_size(stops) > MAX_STOPS)
        return fail(error, "more than %d places to stop qemu-hexagon at", MAX_STOPS);
    g_autoptr(GList) addresses = g_hash_table_get_keys(stops);
    for (GList *item = addresses; item; item = item->next)
        if (!qemu_map(qemu, GPOINTER_TO_UINT(item->data), 4, error))
            return false;
    bool planned = true;
    for (GList *item = addresses; planned && item; item = item->next) {
        Patch patch = {GPOINTER_TO_UINT(item->data), JUMP};
        uint32_t trampoline = take_trampoline(qemu, patch.address, error);
        planned = trampoline && (relocation_store(FIELD_BRANCH_22, (uint8_t *)&patch.word,
                                                  sizeof patch.word, trampoline - patch.address) ||
                                 fail(error, "no packet can start at 0x%08x", patch.address));
        g_array_append_val(patches, patch);
        g_hash_table_insert(stop_at, GUINT_TO_POINTER(trampoline + TRAMPOLINE_BYTES), item->data);
    }
    g_autoptr(GList) ends = g_hash_table_get_keys(stop_at);
    for (GList *item = ends; item; item = item->next)
        qemu->pages[GPOINTER_TO_UINT(item->data) / QEMU_PAGE_BYTES].taken = 0;
    return planned;
}

static void request_run(Qemu *qemu, const QemuState *state) {
    Context context = {.pc = state->pc};
    memcpy(context.registers, state->registers, sizeof context.registers);
    context.registers[HEX_P0] = 0;
    for (unsigned i = 0; i < 4; i++)
        context.registers[HEX_P0] |= (state->registers[HEX_P0 + i] & 0xff) << 8 * i;
    request(qemu, REQUEST_RUN, 0, sizeof context, &context);
}

// The signal that ended it. A packet that QEMU 7.2 cannot run makes QEMU itself exit or crash, with
// a message other than the one for a guest's signal.
static int stop_guest(Qemu *qemu) {
    g_autofree char *text = NULL;
    int status = sandbox_stop(&qemu->sandbox, &text);
    bool complained = *text && !strstr(text, "uncaught target signal");
    bool signalled = WIFSIGNALED(status) && WTERMSIG(status) != SIGKILL;
    return signalled && !complained ? WTERMSIG(status) : SIGILL;
}

static void finish_run(Qemu *qemu, QemuState *state, GHashTable *stop_at, double seconds) {
    Context context;
    double deadline = clock_seconds() + seconds;
    void *stop;
    if (!receive(qemu, &context, sizeof context, deadline) ||
        !g_hash_table_lookup_extended(stop_at, GUINT_TO_POINTER(context.pc), NULL, &stop)) {
        state->end = qemu->sandbox.has_refused     ? QEMU_SYSTEM_CALL
                     : clock_seconds() >= deadline ? QEMU_TIMEOUT
                                                   : QEMU_SIGNAL;
        int signal = stop_guest(qemu);
        state->signal = state->end == QEMU_SIGNAL ? signal : 0;
        return;
    }
    *state = (QemuState){.pc = GPOINTER_TO_UINT(stop), .end = QEMU_STOPPED};
    memcpy(state->registers, context.registers, sizeof context.registers);
    for (unsigned i = 0; i < 4; i++)
        state->registers[HEX_P0 + i] = context.registers[HEX_P0] >> 8 * i & 0xff;
}

bool qemu_run_many(Qemu *qemu, QemuState *states, size_t count, const uint32_t *stops,
                   unsigned stop_count, double seconds, GError **error) {
    if (!qemu->sandbox.child.pid)
        return gone(error);
    g_autoptr(GHashTable) wanted = g_hash_table_new(NULL, NULL);
    for (unsigned i = 0; i < stop_count; i++)
        g_hash_table_add(wanted, GUINT_TO_POINTER(stops[i]));
    for (size_t i = 0; i < count; i++)
        g_hash_table_remove(wanted, GUINT_TO_POINTER(states[i].pc));
    g_autoptr(GArray) patches = g_array_new(false, false, sizeof(Patch));
    g_autoptr(GHashTable) stop_at = g_hash_table_new(NULL, NULL);
    if (!plan_stops(qemu, wanted, patches, stop_at, error))
        return false;

    uint32_t size = patches->len * sizeof(Patch);
    request(qemu, REQUEST_WRITE, MONITOR_PATCHES, size, patches->data);
    request(qemu, REQUEST_SWAP, MONITOR_PATCHES, size, NULL);
    for (size_t i = 0; i < count; i++) {
        if (!qemu->sandbox.child.pid) {
            states[i].end = states[i - 1].end;
            states[i].signal = states[i - 1].signal;
            continue;
        }
        for (size_t j = i; i % RUNS_IN_FLIGHT == 0 && j < MIN(i + RUNS_IN_FLIGHT, count); j++)
            request_run(qemu, &states[j]);
        finish_run(qemu, &states[i], stop_at, seconds);
    }
    request(qemu, REQUEST_SWAP, MONITOR_PATCHES, size, NULL);
    return true;
}

bool qemu_run(Qemu *qemu, QemuState *state, const uint32_t *stops, unsigned stop_count,
              double seconds, GError **error) {
    return qemu_run_many(qemu, state, 1, stops, stop_count, seconds, error);
}
