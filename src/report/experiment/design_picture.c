#include "report/experiment/design_picture.h"

#include "base/utf8.h"
#include "screen/draw/plot.h"
#include "screen/draw/svg.h"
#include "screen/draw/tree.h"

enum { MAIN = -1, LONGEST_NAME = 20, LONGEST_NUMBER = 7, WIDEST = 96 };
enum {
    SVG_WIDTH = 760,
    SVG_ROW = 44,
    SVG_TOP = 60,
    SVG_LEFT = 190,
    SVG_RIGHT = 570,
    SVG_RADIUS = 7
};

/* The inputs on the left of the hidden layer, and on its right MAIN and those that were turned. */
typedef struct {
    int nodes[2][MAX_INPUTS + 1];
    int counts[2];
    int name_width;
} Sides;

static const char *name_of(Picture picture, int node)
{
    return node == MAIN ? design_main_name(picture.design)
                        : design_input_name(picture.design, node);
}

static bool is_linked(Picture picture, int neuron, int node)
{
    return node == MAIN || (picture.turned ? design_links(picture.design, neuron, node)
                                           : mask_has(&picture.design->neurons[neuron], node));
}

/* The last neuron that the node is linked to, or -1. */
static int last_link(Picture picture, int node)
{
    int neuron = picture.neurons - 1;
    while (neuron >= 0 && !is_linked(picture, neuron, node))
        neuron--;
    return neuron;
}

static Sides sides_of(Picture picture, bool with_unused)
{
    Sides sides = {.counts = {0}};
    for (int node = MAIN; node < picture.design->inputs; node++) {
        const bool right = node == MAIN || (picture.turned && node >= picture.design->features);
        if (!with_unused && last_link(picture, node) < 0)
            continue;
        sides.nodes[right][sides.counts[right]++] = node;
        sides.name_width =
            clamp_int(utf8_width(name_of(picture, node)), sides.name_width, LONGEST_NAME);
    }
    return sides;
}

/* Its number, or its rank where numbers are too long or shared. The caller frees it. */
static Text label_of(const Design *design, int neuron)
{
    Text label = {0};
    if (design->kind == NEURON_TANH && ldexp(1, design->inputs) < pow(10, LONGEST_NUMBER))
        mask_print_number(&label, &design->neurons[neuron], design->inputs);
    else
        text_printf(&label, "#%d", neuron + 1);
    return label;
}

static Style style_of_node(Picture picture, int node)
{
    if (last_link(picture, node) < 0)
        return plain(ROLE_BORDER);
    return node == MAIN                      ? bold(ROLE_GOOD)
           : node < picture.design->features ? plain(ROLE_TEXT)
                                             : bold(ROLE_WARNING);
}

static Role role_of_neuron(Picture picture, int neuron)
{
    return picture.selected < 0 || picture.selected == neuron ? task_role(neuron) : ROLE_BORDER;
}

static void draw_plan_row(Picture picture, const Sides *sides, int side, int index, int pitch,
                          Pen *pen)
{
    const int node = sides->nodes[side][index];
    pen_name(pen, style_of_node(picture, node), name_of(picture, node), sides->name_width);
    pen_text(pen, plain(ROLE_MUTED), side ? " ◂" : " ─");
    for (int neuron = 0; neuron < picture.neurons; neuron++) {
        /* A neuron's wire runs from its first input to its last output. */
        bool wired = false;
        for (int i = side ? index : 0; i < (side ? sides->counts[1] : index); i++)
            wired |= is_linked(picture, neuron, sides->nodes[side][i]);
        const bool crossed = neuron <= last_link(picture, node);
        pen_repeat(pen, plain(ROLE_MUTED), crossed ? U'─' : ' ', neuron ? pitch - 1 : pitch / 2);
        pen_char(pen, plain(role_of_neuron(picture, neuron)),
                 is_linked(picture, neuron, node) ? U'●'
                 : wired                          ? U'│'
                 : crossed                        ? U'─'
                                                  : ' ');
    }
    pen_newline(pen);
}

void picture_draw_plan(Picture picture, Pen *pen)
{
    const Sides sides = sides_of(picture, false);
    const int pitch =
        1 + clamp_int((int)(picture.design->inputs * log10(2)) + 1, 4, LONGEST_NUMBER);
    for (int i = 0; i < sides.counts[0]; i++)
        draw_plan_row(picture, &sides, 0, i, pitch, pen);
    for (int neuron = 0; neuron < picture.neurons; neuron++) {
        Text label = label_of(picture.design, neuron);
        pen->x = sides.name_width + 2 + neuron * pitch + pitch / 2 - (int)label.length / 2;
        pen_text(pen, reversed_if(bold(role_of_neuron(picture, neuron)), true),
                 text_string(&label));
        text_free(&label);
    }
    pen_newline(pen);
    for (int i = 0; i < sides.counts[1]; i++)
        draw_plan_row(picture, &sides, 1, i, pitch, pen);
}

/* The row of the middle of one of `count` equal parts. */
static int spread(int index, int count, int height)
{
    const int pitch = max_int(1, height / count);
    return (height - (count - 1) * pitch - 1) / 2 + index * pitch;
}

static void plot_links(Plot *plot, Picture picture, const Sides *sides, int neuron)
{
    const int middle = plot->width * DOTS_ACROSS / 2;
    const int y = spread(neuron, picture.neurons, plot->height) * DOTS_DOWN + 1;
    for (int side = 0; side < 2; side++)
        for (int i = 0; i < sides->counts[side]; i++)
            if (is_linked(picture, neuron, sides->nodes[side][i]))
                plot_line(plot, side * (2 * middle - 1),
                          spread(i, sides->counts[side], plot->height) * DOTS_DOWN + 1,
                          middle + (side ? 4 : -4), y,
                          (Stroke){plain(role_of_neuron(picture, neuron)), '.', 0});
}

void picture_draw(Picture picture, Pen *pen)
{
    Sides sides = sides_of(picture, true);
    if (max_int(sides.counts[0], sides.counts[1]) > pen->height)
        sides = sides_of(picture, false);
    const int width = min_int(WIDEST, pen->width - 2 * sides.name_width - 2);
    if (max_int(picture.neurons, max_int(sides.counts[0], sides.counts[1])) > pen->height ||
        width < 16) {
        picture_draw_plan(picture, pen);
        return;
    }
    const int left = (pen->width - width) / 2;
    Plot plot = plot_new(width, pen->height);
    for (int neuron = 0; neuron < picture.neurons; neuron++)
        plot_links(&plot, picture, &sides, neuron);
    if (picture.selected >= 0)
        plot_links(&plot, picture, &sides, picture.selected);
    pen_move(pen, left, 0);
    plot_finish(&plot, pen);
    for (int side = 0; side < 2; side++) {
        for (int i = 0; i < sides.counts[side]; i++) {
            const char *name = name_of(picture, sides.nodes[side][i]);
            pen_move(pen,
                     side ? left + width + 1
                          : left - 1 - min_int(utf8_width(name), sides.name_width),
                     spread(i, sides.counts[side], pen->height));
            pen_cut(pen, style_of_node(picture, sides.nodes[side][i]), name, sides.name_width);
        }
    }
    for (int neuron = 0; neuron < picture.neurons; neuron++) {
        Text label = label_of(picture.design, neuron);
        pen_move(pen, left + (width - (int)label.length) / 2 - 1,
                 spread(neuron, picture.neurons, pen->height));
        pen_printf(pen, reversed_if(bold(task_role(neuron)), true), " %s ", text_string(&label));
        text_free(&label);
    }
}

static double svg_y(int index, int count, int height)
{
    return SVG_TOP + (height - SVG_TOP) * (index + 0.5) / count;
}

static void add_svg_side(Text *out, Picture picture, const Sides *sides, int side, int height)
{
    const int x = side ? SVG_RIGHT : SVG_LEFT;
    for (int i = 0; i < sides->counts[side]; i++) {
        const double y = svg_y(i, sides->counts[side], height);
        for (int neuron = 0; neuron < picture.neurons; neuron++)
            if (is_linked(picture, neuron, sides->nodes[side][i]))
                text_printf(
                    out, "<path d=\"M%d %.1fL%d %.1f\" stroke=\"#%06x\" stroke-width=\"1.6\"/>\n",
                    x, y, SVG_WIDTH / 2, svg_y(neuron, picture.neurons, height),
                    (unsigned)svg_colour(task_role(neuron)));
        text_printf(out, "<circle cx=\"%d\" cy=\"%.1f\" r=\"%d\" fill=\"#fff\" stroke=\"#222\"/>\n",
                    x, y, SVG_RADIUS);
        svg_label(out, x + (side ? 2 : -2) * SVG_RADIUS, y + 4, side ? "start" : "end",
                  svg_colour(ROLE_TEXT), name_of(picture, sides->nodes[side][i]));
    }
}

void picture_to_svg(Text *out, const Design *design)
{
    const Picture picture = picture_of(design);
    const Sides sides = sides_of(picture, false);
    const int height =
        SVG_TOP +
        SVG_ROW * max_int(picture.neurons, max_int(4, max_int(sides.counts[0], sides.counts[1])));
    svg_begin(out, SVG_WIDTH, height, 0xFFFFFF);
    svg_label(out, SVG_LEFT, 36, "middle", svg_colour(ROLE_MUTED), "features");
    svg_label(out, SVG_WIDTH / 2.0, 36, "middle", svg_colour(ROLE_MUTED),
              "neurons kept by MTL-ASELM");
    svg_label(out, SVG_RIGHT, 36, "middle", svg_colour(ROLE_MUTED), "tasks");
    for (int side = 0; side < 2; side++)
        add_svg_side(out, picture, &sides, side, height);
    for (int neuron = 0; neuron < picture.neurons; neuron++) {
        Text label = label_of(design, neuron);
        const double y = svg_y(neuron, picture.neurons, height);
        text_printf(
            out,
            "<rect x=\"%d\" y=\"%.1f\" width=\"70\" height=\"28\" rx=\"14\" fill=\"#%06x\"/>\n",
            SVG_WIDTH / 2 - 35, y - 14, (unsigned)svg_colour(task_role(neuron)));
        svg_label(out, SVG_WIDTH / 2.0, y + 4, "middle", 0xFFFFFF, text_string(&label));
        text_free(&label);
    }
    text_add(out, "</svg>\n");
}

static void dot_add_links(Text *out, Picture picture, int node, bool is_output, int place)
{
    for (int neuron = 0; neuron < picture.neurons; neuron++) {
        if (!is_linked(picture, neuron, node))
            continue;
        if (is_output)
            text_printf(out, "  h%d -> t%d;\n", neuron, place);
        else
            text_printf(out, "  x%d -> h%d;\n", place, neuron);
    }
}

void picture_to_dot(Text *out, const Design *design)
{
    const Picture picture = picture_of(design);
    const Sides sides = sides_of(picture, false);
    text_add(out, "digraph network {\n  rankdir=LR;\n  node [fontname=\"sans-serif\"];\n");
    for (int neuron = 0; neuron < picture.neurons; neuron++) {
        Text label = label_of(design, neuron);
        text_printf(out, "  h%d [label=\"%s\"];\n", neuron, text_string(&label));
        text_free(&label);
    }
    for (int side = 0; side < 2; side++) {
        for (int i = 0; i < sides.counts[side]; i++) {
            text_printf(out, "  %c%d [shape=box, label=", "xt"[side], i);
            dot_add_text(out, name_of(picture, sides.nodes[side][i]));
            text_add(out, "];\n");
            dot_add_links(out, picture, sides.nodes[side][i], side, i);
        }
    }
    text_add(out, "}\n");
}
