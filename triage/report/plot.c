#include "triage/report/plot.h"

#include "support/arena.h"
#include "triage/report/markup.h"

#include <math.h>

enum { WIDTH = 560, HEIGHT = 240, LEFT = 48, RIGHT = 540, TOP = 12, BOTTOM = 212, TICKS = 5 };

static const struct Unit {
    const char *name;
    double seconds;
} UNITS[] = {{"h", 3600}, {"min", 60}, {"s", 1}};

typedef struct Scale {
    double seconds, count; // at the far end of each axis
} Scale;

// The least of 1, 2, 5, 10, 20... that covers `range` in TICKS steps.
static double tick_step(double range) {
    double least = fmax(range / TICKS, 1), power = pow(10, floor(log10(least)));
    return power * (least <= power ? 1 : least <= 2 * power ? 2 : least <= 5 * power ? 5 : 10);
}

static double x_of(Scale scale, double seconds) {
    return LEFT + (RIGHT - LEFT) * CLAMP(seconds / scale.seconds, 0, 1);
}

static double y_of(Scale scale, double count) {
    return BOTTOM - (BOTTOM - TOP) * CLAMP(count / scale.count, 0, 1);
}

static void add_axes(GString *page, Scale scale, double count_step) {
    for (int i = 0; i <= TICKS && i * count_step <= scale.count; i++) {
        double y = y_of(scale, i * count_step);
        markup_add(page,
                   "<path class=\"grid\" d=\"M%d %.1fH%d\"/>"
                   "<text x=\"%d\" y=\"%.1f\" text-anchor=\"end\">%.0f</text>\n",
                   LEFT, y, RIGHT, LEFT - 8, y + 4, i * count_step);
    }
    const struct Unit *unit = UNITS;
    while (unit->seconds > 1 && scale.seconds < 3 * unit->seconds)
        unit++;
    double step = tick_step(scale.seconds / unit->seconds);
    for (int i = 0; i <= TICKS && i * step * unit->seconds <= scale.seconds; i++)
        markup_add(page, "<text x=\"%.1f\" y=\"%d\" text-anchor=\"middle\">%.0f %s</text>\n",
                   x_of(scale, i * step * unit->seconds), BOTTOM + 20, i * step, unit->name);
}

static double last_count(const Series *series) {
    const GArray *points = series->points;
    return points->len ? g_array_index(points, Point, points->len - 1).count : 0;
}

void plot_add(GString *page, const char *title, const Series *series, size_t count,
              double seconds) {
    double most = 1;
    markup_add(page, "<figure><figcaption><b>%s</b>", title);
    for (size_t i = 0; i < count; i++) {
        FOR_EACH (Point, point, series[i].points)
            most = fmax(most, point->count);
        markup_add(page, " <span class=\"key series%zu\">%.0f %s</span>", i, last_count(&series[i]),
                   series[i].name);
    }
    markup_add(page, "</figcaption>\n<svg viewBox=\"0 0 %d %d\" role=\"img\" aria-label=\"%s\">\n",
               WIDTH, HEIGHT, title);
    double step = tick_step(most);
    Scale scale = {fmax(seconds, 1), ceil(most / step) * step};
    add_axes(page, scale, step);
    for (size_t i = 0; i < count; i++) {
        markup_add(page, "<path class=\"line series%zu\" d=\"M%d %d", i, LEFT, BOTTOM);
        FOR_EACH (Point, point, series[i].points)
            markup_add(page, "H%.1fV%.1f", x_of(scale, point->seconds), y_of(scale, point->count));
        markup_add(page, "H%d\"/>\n", RIGHT);
    }
    markup_add(page, "</svg></figure>\n");
}
