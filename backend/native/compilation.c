#include "backend/native/compilation.h"

static _Noreturn void give_up(Compilation *c, CompileStatus status, char *text) {
    c->failure.status = status;
    if (status == COMPILE_CRASHED) {
        c->failure.reason = g_strdup_printf("%s, in %s", text, c->place);
        c->failure.signature = text;
    } else {
        c->failure.reason =
            g_strdup_printf("the native backend does not compile %s, in %s", text, c->place);
        g_free(text);
    }
    longjmp(c->escape, 1);
}

void compilation_decline(Compilation *c, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    give_up(c, COMPILE_DECLINED, text);
}

void compilation_crash(Compilation *c, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    give_up(c, COMPILE_CRASHED, text);
}

void *list_grow(Arena *arena, const void *items, unsigned *room, size_t item_size) {
    unsigned old = *room;
    *room = MAX(2 * old, 2);
    void *grown = arena_alloc(arena, *room * item_size);
    return old ? memcpy(grown, items, old * item_size) : grown;
}
