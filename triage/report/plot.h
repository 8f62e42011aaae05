#pragma once

#include <glib.h>

typedef struct Point {
    double seconds, count;
} Point;

// A count that holds from each point to the next.
typedef struct Series {
    const char *name;
    const GArray *points; // in order of time
} Series;

// Appends a <figure> with an SVG plot from 0 to `seconds`. The page's style colours each series.
void plot_add(GString *page, const char *title, const Series *series, size_t count, double seconds);
