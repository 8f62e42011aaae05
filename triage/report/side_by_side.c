#include "triage/report/side_by_side.h"

#include "support/json_struct.h"
#include "support/text.h"

// Past MAX_ALIGNED lines from the first difference, lines are paired in their order.
enum { CONTEXT_ROWS = 2, MAX_ALIGNED = 1000, MAX_COLUMNS = 54 };

typedef struct Lines {
    char **at;
    unsigned count;
} Lines;

// Assembly is indented with tabs, which would tear the columns. Its comments would widen them.
static Lines split(Arena *arena, const char *listing) {
    g_autofree char *tidy = text_replace("[ \t]+(?:(?://|;) [@%].*)?$|^[ \t]*\n", "", listing);
    g_autofree char *indented = text_replace("^\t", "", tidy);
    g_autofree char *spaced = text_replace("\t", "  ", indented);
    char **lines =
        arena_own(arena, g_strsplit(g_strchomp(spaced), "\n", -1), (GDestroyNotify)g_strfreev);
    return (Lines){lines, g_strv_length(lines)};
}

// R600's lines start with an offset, which an instruction more or less shifts.
static bool is_same(const char *left, const char *right) {
    static const char OFFSET[] = " 0123456789";
    return left && right && g_str_equal(left + strspn(left, OFFSET), right + strspn(right, OFFSET));
}

static const char *take(Lines *lines) {
    if (!lines->count)
        return NULL;
    lines->count--;
    return *lines->at++;
}

// Pairs the next `lefts` and `rights` lines in their order.
static void pair(GArray *rows, Lines *left, unsigned lefts, Lines *right, unsigned rights) {
    for (unsigned i = 0; i < MAX(lefts, rights); i++) {
        ListingRow row = {i < lefts ? take(left) : NULL, i < rights ? take(right) : NULL, false};
        row.differs = !is_same(row.left, row.right);
        g_array_append_val(rows, row);
    }
}

// By a longest common subsequence.
static GArray *align(Arena *arena, Lines left, Lines right) {
    GArray *rows = arena_array(arena, sizeof(ListingRow));
    while (left.count && right.count && is_same(*left.at, *right.at))
        pair(rows, &left, 1, &right, 1);
    char **a = left.at, **b = right.at;
    size_t n = MIN(left.count, MAX_ALIGNED), m = MIN(right.count, MAX_ALIGNED), width = m + 1;
    uint16_t *shared = g_new0(uint16_t, (n + 1) * width);
    for (size_t i = n; i-- > 0;)
        for (size_t j = m; j-- > 0;)
            shared[i * width + j] =
                is_same(a[i], b[j]) ? shared[(i + 1) * width + j + 1] + 1
                                    : MAX(shared[(i + 1) * width + j], shared[i * width + j + 1]);
    for (size_t i = 0, j = 0; i < n && j < m;) {
        if (is_same(a[i], b[j])) {
            pair(rows, &left, a + i++ - left.at, &right, b + j++ - right.at);
            pair(rows, &left, 1, &right, 1);
        } else if (shared[(i + 1) * width + j] >= shared[i * width + j + 1]) {
            i++;
        } else {
            j++;
        }
    }
    g_free(shared);
    pair(rows, &left, left.count, &right, right.count);
    return rows;
}

static bool is_near_difference(const GArray *rows, unsigned index) {
    for (unsigned i = index - MIN(index, CONTEXT_ROWS); i < rows->len && i <= index + CONTEXT_ROWS;
         i++)
        if (g_array_index(rows, ListingRow, i).differs)
            return true;
    return false;
}

GArray *listings_align(Arena *arena, const char *left, const char *right, unsigned max_rows) {
    GArray *all = align(arena, split(arena, left), split(arena, right));
    if (all->len <= max_rows)
        return all;
    GArray *rows = arena_array(arena, sizeof(ListingRow));
    bool is_in_gap = false;
    for (unsigned i = 0; i < all->len; i++) {
        bool is_kept = rows->len < max_rows && is_near_difference(all, i);
        ListingRow row = is_kept ? g_array_index(all, ListingRow, i) : (ListingRow){0};
        if (is_kept || !is_in_gap)
            g_array_append_val(rows, row);
        is_in_gap = !is_kept;
    }
    return rows;
}

// Moves up to `columns` characters of `*line` to `out`, and pads them to that.
static void add_cell(GString *out, const char **line, long columns) {
    long length = MIN(g_utf8_strlen(*line, -1), columns);
    const char *end = g_utf8_offset_to_pointer(*line, length);
    g_string_append_printf(out, "%.*s%*s", (int)(end - *line), *line, (int)(columns - length), "");
    *line = end;
}

// A long line goes on in the next row, since the difference may be at its end.
static void add_row(GString *out, const char *left, char mark, const char *right, long columns) {
    do {
        add_cell(out, &left, columns);
        g_string_append_printf(out, "  %c  ", mark);
        add_cell(out, &right, 2 * MAX_COLUMNS - columns);
        g_string_truncate(out, strlen(g_strchomp(out->str)));
        g_string_append_c(out, '\n');
    } while (*left || *right);
}

const char *listings_print(Arena *arena, const GArray *rows, const char *left, const char *right) {
    long columns = g_utf8_strlen(left, -1);
    FOR_EACH (ListingRow, row, rows)
        columns = MAX(columns, MIN(g_utf8_strlen(or_empty(row->left), -1), MAX_COLUMNS));
    GString *out = g_string_new(NULL);
    add_row(out, left, '|', right, columns);
    FOR_EACH (ListingRow, row, rows)
        if (row->left || row->right)
            add_row(out, or_empty(row->left), row->differs ? '*' : '|', or_empty(row->right),
                    columns);
        else
            add_row(out, "...", '|', "...", columns);
    return arena_own(arena, g_string_free(out, false), g_free);
}
