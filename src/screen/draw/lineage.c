#include "screen/draw/lineage.h"

#include "base/utf8.h"
#include "screen/draw/plot.h"
#include "screen/draw/svg.h"
#include "screen/draw/tree.h"

enum {
    LONGEST_NAME = 18,
    LEAST_GAP = 3,
    WIDEST_GAP = 14,
    SVG_COLUMNS = 110,
    SVG_CELL = 9,
    SVG_LINE = 22
};

static void set_layers(Lineage *lineage)
{
    for (LineageNode *node = lineage->nodes; node < lineage->nodes + lineage->count; node++)
        node->layer = node->solved || node->parent_count ? 0 : -1;
    for (int pass = 0; pass < lineage->count; pass++)
        for (LineageNode *node = lineage->nodes; node < lineage->nodes + lineage->count; node++)
            for (int i = 0; i < node->parent_count; i++)
                node->layer = clamp_int(lineage->nodes[node->parents[i]].layer + 1, node->layer,
                                        lineage->count - 1);
}

void lineage_arrange(Lineage *lineage)
{
    set_layers(lineage);
    int rows[MOST_LINEAGE_NODES] = {0};
    lineage->layers = 0;
    for (LineageNode *node = lineage->nodes; node < lineage->nodes + lineage->count; node++) {
        node->row = node->layer < 0 ? 0 : rows[node->layer]++;
        lineage->layers = max_int(lineage->layers, node->layer + 1);
    }
}

/* In cells. Returns the height. */
static int lay_out(const Lineage *lineage, int width, int spacing, Rect places[MOST_LINEAGE_NODES])
{
    int name_width = 0;
    for (int i = 0; i < lineage->count; i++)
        name_width =
            max_int(name_width, min_int(utf8_width(lineage->nodes[i].name), LONGEST_NAME) + 2);
    const int pitch = clamp_int(width / max_int(1, lineage->layers), name_width + LEAST_GAP,
                                name_width + WIDEST_GAP);
    const int across = max_int(1, width / pitch);
    int top = 0;
    for (int band = 0; band * across < lineage->layers; band++) {
        int bottom = top;
        for (int i = 0; i < lineage->count; i++) {
            const LineageNode *node = &lineage->nodes[i];
            if (node->layer < 0 || node->layer / across != band)
                continue;
            places[i] = (Rect){LEAST_GAP - 1 + node->layer % across * pitch,
                               top + node->row * spacing, name_width, 1};
            bottom = max_int(bottom, places[i].y + 2);
        }
        top = bottom;
    }
    return top;
}

static Role role_of(const LineageNode *node)
{
    return !node->solved ? ROLE_MUTED : node->by_concept ? ROLE_GOOD : ROLE_WARNING;
}

/* A parent in an earlier band gets only a stub, since a line would cross the whole picture. */
static void draw_links(const Lineage *lineage, Pen *pen, const Rect *places)
{
    Plot plot = plot_new(pen->width, pen->height);
    for (int i = 0; i < lineage->count; i++) {
        const LineageNode *node = &lineage->nodes[i];
        for (int p = 0; p < node->parent_count; p++) {
            const Rect from = places[node->parents[p]];
            if (from.x < places[i].x && from.y != places[i].y)
                plot_line(&plot, (from.x + from.width) * DOTS_ACROSS, from.y * DOTS_DOWN + 2,
                          (places[i].x - 1) * DOTS_ACROSS - 1, places[i].y * DOTS_DOWN + 2,
                          (Stroke){plain(role_of(node)), '.', 0});
        }
    }
    pen_move(pen, 0, 0);
    plot_finish(&plot, pen);
    for (int i = 0; i < lineage->count; i++) {
        const LineageNode *node = &lineage->nodes[i];
        for (int p = 0; p < node->parent_count; p++) {
            const Rect from = places[node->parents[p]];
            const bool level = from.y == places[i].y;
            pen_move(pen, level ? from.x + from.width : places[i].x - 1 - (from.x >= places[i].x),
                     places[i].y);
            pen_repeat(pen, plain(role_of(node)), node->by_concept ? U'━' : U'─',
                       places[i].x - 1 - pen->x);
            pen_char(pen, bold(role_of(node)), U'▶');
        }
    }
}

void lineage_draw(const Lineage *lineage, Pen *pen, int selected, Rect places[MOST_LINEAGE_NODES])
{
    for (int i = 0; i < lineage->count; i++)
        places[i] = (Rect){0};
    if (lay_out(lineage, pen->width - 1, 2, places) > pen->height)
        lay_out(lineage, pen->width - 1, 1, places);
    const int hidden = max_int(0, places[selected].y - pen->height + 1);
    for (int i = 0; i < lineage->count; i++)
        places[i].y -= hidden;
    draw_links(lineage, pen, places);
    for (int i = 0; i < lineage->count; i++) {
        const LineageNode *node = &lineage->nodes[i];
        if (node->layer < 0)
            continue;
        const Style style = reversed_if(bold(i == selected  ? ROLE_ACCENT
                                             : node->solved ? ROLE_GOOD
                                                            : ROLE_MUTED),
                                        node->solved);
        pen_move(pen, places[i].x, places[i].y);
        pen_char(pen, style, i == selected ? U'▸' : ' ');
        pen_name(pen, style, node->name, places[i].width - 2);
        pen_char(pen, style, node->solved ? ' ' : '?');
    }
}

void lineage_to_dot(Text *out, const Lineage *lineage)
{
    text_add(out,
             "digraph knowledge {\n  rankdir=LR;\n  node [shape=box, fontname=\"sans-serif\"];\n");
    for (int i = 0; i < lineage->count; i++) {
        const LineageNode *node = &lineage->nodes[i];
        text_printf(out, "  t%d [style=%s, label=", i, node->solved ? "solid" : "dashed");
        dot_add_text(out, node->name);
        text_add(out, "];\n");
        for (int p = 0; p < node->parent_count; p++)
            text_printf(out, "  t%d -> t%d [label=%s];\n", node->parents[p], i,
                        node->by_concept ? "concept" : "CFs");
    }
    text_add(out, "}\n");
}

void lineage_to_svg(Text *out, const Lineage *lineage, const char *title)
{
    enum { TOP = 2, MIDDLE = SVG_LINE / 2 };
    Rect places[MOST_LINEAGE_NODES] = {{0}};
    svg_begin(out, SVG_COLUMNS * SVG_CELL,
              (TOP + 1 + lay_out(lineage, SVG_COLUMNS - 1, 2, places)) * SVG_LINE, 0xFFFFFF);
    svg_label(out, SVG_COLUMNS * SVG_CELL / 2.0, SVG_LINE, "middle", svg_colour(ROLE_TEXT), title);
    for (int i = 0; i < lineage->count; i++)
        places[i] = (Rect){places[i].x * SVG_CELL, (TOP + places[i].y) * SVG_LINE,
                           places[i].width * SVG_CELL, SVG_LINE};
    for (int i = 0; i < lineage->count; i++) {
        for (int p = 0; p < lineage->nodes[i].parent_count; p++) {
            const Rect from = places[lineage->nodes[i].parents[p]];
            text_printf(out,
                        "<path d=\"M%d %dC%d %d %d %d %d %dm-7 -4l7 4l-7 4\" fill=\"none\" "
                        "stroke=\"#%06x\" stroke-width=\"%d\"/>\n",
                        from.x + from.width, from.y + MIDDLE, from.x + from.width + SVG_LINE,
                        from.y + MIDDLE, places[i].x - SVG_LINE, places[i].y + MIDDLE, places[i].x,
                        places[i].y + MIDDLE, (unsigned)svg_colour(role_of(&lineage->nodes[i])),
                        1 + lineage->nodes[i].by_concept);
        }
    }
    for (int i = 0; i < lineage->count; i++) {
        const Rect box = places[i];
        if (lineage->nodes[i].layer < 0)
            continue;
        text_printf(out,
                    "<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" rx=\"5\" fill=\"#fff\" "
                    "stroke=\"#%06x\"/>\n",
                    box.x, box.y, box.width, box.height,
                    (unsigned)svg_colour(lineage->nodes[i].solved ? ROLE_GOOD : ROLE_MUTED));
        svg_label(out, box.x + box.width / 2.0, box.y + MIDDLE + 4, "middle", svg_colour(ROLE_TEXT),
                  lineage->nodes[i].name);
    }
    text_add(out, "</svg>\n");
}
