#include "network.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/must.h"
#include "screen/draw/svg.h"

enum { PAGE = 640, RADIUS = 230, NODE_RADIUS = 46, WEIGHT_WIDTH = 32, WEIGHT_HEIGHT = 14 };

#define TURN 6.283185307179586

typedef struct {
    double x, y;
} Point;

/* On a circle of radius 1. A pair lies side by side. */
static Point position(const Network *network, int node)
{
    const double angle = TURN * node / network->count - (network->count == 2 ? TURN / 2 : TURN / 4);
    return network->count == 1 ? (Point){0, 0} : (Point){cos(angle), sin(angle)};
}

/* A share of the way along a link, and to one side, so that opposite links stay apart. */
static Point along(Point from, Point to, double share, double aside)
{
    const double length = fmax(1e-9, hypot(to.x - from.x, to.y - from.y));
    return (Point){from.x + share * (to.x - from.x) + aside * (to.y - from.y) / length,
                   from.y + share * (to.y - from.y) - aside * (to.x - from.x) / length};
}

static Point page_point(const Network *network, int node)
{
    const Point point = position(network, node);
    return (Point){PAGE / 2.0 + RADIUS * point.x, PAGE / 2.0 + 16 + RADIUS * point.y};
}

static void add_arrow(Text *out, Point from, Point to, float weight, Colour colour)
{
    const double length = hypot(to.x - from.x, to.y - from.y);
    const double tip = 1 - (NODE_RADIUS + 2) / length;
    const Point points[] = {along(from, to, NODE_RADIUS / length, 8),
                            along(from, to, tip - 12 / length, 8), along(from, to, tip, 8),
                            along(from, to, tip - 13 / length, 2),
                            along(from, to, tip - 13 / length, 14)};
    text_printf(out, "<path d=\"M%.1f %.1fL%.1f %.1f\" stroke=\"#%06x\" stroke-width=\"%.1f\"/>\n",
                points[0].x, points[0].y, points[1].x, points[1].y, (unsigned)colour,
                0.5 + 6 * (double)weight);
    text_printf(out, "<path d=\"M%.1f %.1fL%.1f %.1f %.1f %.1fz\" fill=\"#%06x\"/>\n", points[2].x,
                points[2].y, points[3].x, points[3].y, points[4].x, points[4].y, (unsigned)colour);
}

/* The first spot on the link that is clear of the weights placed so far, or else the clearest. */
static Point spot_for_weight(Point from, Point to, const Point *placed, int count)
{
    static const double shares[] = {0.52, 0.62, 0.42, 0.7, 0.34};
    Point best = from;
    double widest_gap = -1;
    for (int i = 0; i < COUNT_OF(shares) && widest_gap < 1; i++) {
        const Point spot = along(from, to, shares[i], 8);
        double gap = 1;
        for (int other = 0; other < count; other++)
            gap = fmin(gap, fmax(fabs(spot.x - placed[other].x) / WEIGHT_WIDTH,
                                 fabs(spot.y - placed[other].y) / WEIGHT_HEIGHT));
        best = gap > widest_gap ? spot : best;
        widest_gap = fmax(widest_gap, gap);
    }
    return best;
}

static void add_weights(Text *out, const Network *network)
{
    Point *placed = must_alloc((size_t)network->count * (size_t)network->count, sizeof *placed);
    int count = 0;
    for (int link = 0; link < network->count * network->count; link++) {
        const int source = link / network->count;
        const int target = link % network->count;
        const double weight = network_link(network, source, target);
        if (weight == 0)
            continue;
        const Point at = spot_for_weight(page_point(network, source), page_point(network, target),
                                         placed, count);
        char label[16];
        snprintf(label, sizeof label, "%.2f", weight);
        text_printf(
            out,
            "<rect x=\"%.1f\" y=\"%.1f\" width=\"%d\" height=\"%d\" rx=\"4\" fill=\"#fff\"/>\n",
            at.x - WEIGHT_WIDTH / 2.0, at.y - WEIGHT_HEIGHT / 2.0, WEIGHT_WIDTH, WEIGHT_HEIGHT);
        svg_label(out, at.x, at.y + 4, "middle", svg_colour(task_role(source)), label);
        placed[count++] = at;
    }
    free(placed);
}

void network_to_svg(Text *out, const Network *network, const char *title)
{
    svg_begin(out, PAGE, PAGE, 0xFFFFFF);
    svg_label(out, PAGE / 2.0, 26, "middle", svg_colour(ROLE_TEXT), title);
    for (int source = 0; source < network->count; source++) {
        const Point centre = page_point(network, source);
        const Colour colour = svg_colour(task_role(source));
        for (int target = 0; target < network->count; target++)
            if (network_link(network, source, target) > 0)
                add_arrow(out, centre, page_point(network, target),
                          network_link(network, source, target), colour);
        text_printf(out,
                    "<circle cx=\"%.1f\" cy=\"%.1f\" r=\"%d\" fill=\"#fff\" stroke=\"#%06x\" "
                    "stroke-width=\"2\"/>\n",
                    centre.x, centre.y, NODE_RADIUS, (unsigned)colour);
        svg_label(out, centre.x, centre.y + 4, "middle", svg_colour(ROLE_TEXT),
                  network->names[source]);
    }
    add_weights(out, network);
    text_add(out, "</svg>\n");
}
