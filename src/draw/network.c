#include "draw/network.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/must.h"
#include "base/utf8.h"
#include "draw/plot.h"
#include "draw/svg.h"
#include "draw/tree.h"

enum {
    LONGEST_NAME = 14,

    ROOMY_CIRCLE = 10,
    SHOWN_LINKS = 3,
    PAGE = 640,
    RADIUS = 230,
    NODE_RADIUS = 46,
    WEIGHT_WIDTH = 32,
    WEIGHT_HEIGHT = 14
};

#define TURN 6.283185307179586
#define STRONG_LINK 0.5F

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

/* Names are wide and flat, so a crowd is spaced evenly by height, not by angle. */
static Point crowded_position(const Network *network, int node)
{
    const int steps = (network->count + 1) / 2;
    const bool right = node <= steps;
    const double y = 2.0 * (right ? node : network->count - node) / steps - 1;
    return (Point){(right ? 1 : -1) * sqrt(1 - y * y), y};
}

Rect network_node(const Network *network, const Pen *pen, int node)
{
    const bool crowded = network->count > ROOMY_CIRCLE;
    const Point point = (crowded ? crowded_position : position)(network, node);
    const double lowest = crowded ? 1 : position(network, network->count / 2).y;
    const double down = network->count > 2 ? (point.y + 1) / (lowest + 1) : 0.5;
    const int width = min_int(utf8_width(network->names[node]), LONGEST_NAME) + 2;
    const double radius = fmin((pen->width - LONGEST_NAME - 2) / 2.0, 1.8 * pen->height);
    return (Rect){(int)lround(pen->width / 2.0 + point.x * radius) - width / 2,
                  1 + (int)lround(down * (pen->height - 3)), width, 1};
}

static Point dot_of(const Network *network, const Pen *pen, int node)
{
    const Rect rect = network_node(network, pen, node);
    return (Point){(rect.x + rect.width / 2.0) * DOTS_ACROSS, (rect.y + 0.5) * DOTS_DOWN};
}

static uint32_t arrow_of(Point from, Point to)
{
    return U"→↘↓↙←↖↑↗"[(lround(atan2(to.y - from.y, to.x - from.x) * 8 / TURN) + 8) % 8];
}

static void plot_link(Plot *plot, Point from, Point to, Stroke stroke)
{
    const Point start = along(from, to, 0.08, 4);
    const Point end = along(from, to, 0.92, 4);
    plot_line(plot, (int)start.x, (int)start.y, (int)end.x, (int)end.y, stroke);
}

static bool is_clear_of_text(const Pen *pen, int width)
{
    for (int x = pen->left + pen->x - 1; x <= pen->left + pen->x + width; x++) {
        const uint32_t code = rect_contains(pen->clip, x, pen->top + pen->y)
                                  ? canvas_cell(pen->canvas, x, pen->top + pen->y)->code
                                  : 0;
        if (code != ' ' && code != '.' && code != '*' && code >> 8 != BRAILLE_BLANK >> 8)
            return false;
    }
    return true;
}

/* At the first spot along the link where it covers no name and no other label. */
static void label_link(Pen *pen, Point from, Point to, float weight, Role role)
{
    static const double shares[] = {0.66, 0.5, 0.34, 0.58, 0.42, 0.76, 0.24};
    enum { LABEL_WIDTH = 5 };
    for (int i = 0; i < COUNT_OF(shares); i++) {
        const Point point = along(from, to, shares[i], 4);
        pen_move(pen, (int)(point.x / DOTS_ACROSS) - LABEL_WIDTH / 2, (int)(point.y / DOTS_DOWN));
        if (!is_clear_of_text(pen, LABEL_WIDTH))
            continue;
        pen_printf(pen, bold(role), "%.2f", (double)weight);
        pen_char(pen, bold(role), arrow_of(from, to));
        return;
    }
}

/* How many of the node's links, out or in, are stronger than the one to or from `other`. */
static int stronger_links(const Network *network, int node, int other, bool out)
{
    const float weight =
        out ? network_link(network, node, other) : network_link(network, other, node);
    int count = 0;
    for (int i = 0; i < network->count; i++) {
        const float rival = out ? network_link(network, node, i) : network_link(network, i, node);
        count += rival > weight || (rival == weight && i < other);
    }
    return count;
}

/* A crowd shows the selected node's strongest links, and nothing else. */
static bool is_shown(const Network *network, int source, int target, int selected)
{
    if (network_link(network, source, target) == 0)
        return false;
    if (!network_is_crowded(network))
        return true;
    return source == selected
               ? stronger_links(network, source, target, true) < SHOWN_LINKS
               : target == selected && stronger_links(network, target, source, false) < SHOWN_LINKS;
}

static void draw_links(const Network *network, Pen *pen, int selected, bool labels)
{
    Plot plot = plot_new(pen->width, pen->height);
    for (int link = 0; link < network->count * network->count; link++) {
        const int source = link / network->count;
        const int target = link % network->count;
        if (!is_shown(network, source, target, selected))
            continue;
        const float weight = network_link(network, source, target);
        const Style style = plain(task_role(source));
        const Point from = dot_of(network, pen, source);
        const Point to = dot_of(network, pen, target);
        if (labels)
            label_link(pen, from, to, weight, task_role(source));
        else
            plot_link(&plot, from, to,
                      weight < STRONG_LINK ? (Stroke){style, '.', 2} : (Stroke){style, '*', 0});
    }
    pen_move(pen, 0, 0);
    plot_finish(&plot, pen);
}

void network_draw(const Network *network, Pen *pen, int selected)
{
    draw_links(network, pen, selected, false);
    for (int node = 0; node < network->count; node++) {
        const Rect rect = network_node(network, pen, node);
        const Style style = reversed_if(bold(task_role(node)), true);
        pen_move(pen, rect.x, rect.y);
        pen_char(pen, style, node == selected ? U'▸' : ' ');
        pen_name(pen, style, network->names[node], rect.width - 2);
        pen_char(pen, style, ' ');
    }
    draw_links(network, pen, selected, true);
}

void network_to_dot(Text *out, const Network *network)
{
    text_add(
        out,
        "digraph tasks {\n  node [fontname=\"sans-serif\"];\n  edge [fontname=\"sans-serif\"];\n");
    for (int node = 0; node < network->count; node++) {
        text_printf(out, "  t%d [label=", node);
        dot_add_text(out, network->names[node]);
        text_add(out, "];\n");
    }
    for (int link = 0; link < network->count * network->count; link++) {
        const double weight = network_link(network, link / network->count, link % network->count);
        if (weight > 0)
            text_printf(out, "  t%d -> t%d [label=\"%.2f\", penwidth=%.1f];\n",
                        link / network->count, link % network->count, weight, 0.5 + 3 * weight);
    }
    text_add(out, "}\n");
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
