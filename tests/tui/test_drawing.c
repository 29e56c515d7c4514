#include <locale.h>

#include "report/output/text_table.h"
#include "screen/draw/svg.h"
#include "screen/draw/tree.h"
#include "screen/tui/layout.h"
#include "screen/tui/palette.h"
#include "screen/tui/theme_file.h"
#include "support/fixture.h"

static void check_layout(LayoutWishes wishes)
{
    const Layout layout = layout_of(wishes);
    const Rect parts[] = {layout.header,    layout.timeline,  layout.caption,
                          layout.footer,    layout.panels[0], layout.panels[1],
                          layout.panels[2], layout.panels[3], layout.panels[4]};
    int area = 0;
    for (int i = 0; i < COUNT_OF(parts); i++) {
        const Rect inside = rect_overlap(parts[i], (Rect){0, 0, wishes.width, wishes.height});
        assert_true(inside.width == parts[i].width && inside.height == parts[i].height);
        area += inside.width * inside.height;
        for (int j = 0; j < i; j++)
            assert_int_equal(rect_overlap(parts[i], parts[j]).width *
                                 rect_overlap(parts[i], parts[j]).height,
                             0);
    }
    assert_int_equal(area, layout.fits ? wishes.width * wishes.height : 0);
    assert_true(!layout.fits || layout.panels[wishes.focus].height >= 3);

    for (int panel = 0; panel < PANELS && wishes.width >= 80 && wishes.height >= 24; panel++) {
        const bool always = wishes.tasks > 1 && panel < PANEL_ANSWERS && panel != PANEL_LISTS;
        if (always || layout.panels[panel].width)
            assert_true(layout.panels[panel].width >= 30 && layout.panels[panel].height >= 4);
    }
}

TEST(the_layout_tiles_every_size)
{
    for (int width = 1; width <= 260; width++)
        for (int height = 1; height <= 75; height++)
            check_layout((LayoutWishes){width, height, 1 + (width * 7 + height) % 64, width % 5,
                                        (PanelId)(height % PANELS), false, height % 2, width % 3,
                                        width % 2});
}

static void assert_shows(Canvas *canvas, const char *expected)
{
    Text text = {0};
    canvas_print(&text, canvas);
    assert_string_equal(text_string(&text), expected);
    text_free(&text);
    canvas_free(canvas);
}

TEST(trees_are_drawn_both_ways)
{
    FragmentStore store;
    Canvas canvas = {0};
    assert_true(store_init(&store, 5));
    const Literal literal = fixture_formula(&store, "(D0 ^ D1 ^ D2) & !D4");
    canvas_reset(&canvas, 30, 5);
    Pen pen = pen_on(&canvas, canvas_rect(&canvas));
    tree_draw_diagram(&pen, (Notation){.store = &store}, literal);
    pen_move(&pen, 17, 0);
    tree_draw_branches(&pen, (Notation){.store = &store}, literal, false, 5);
    assert_shows(&canvas, "        AND      ├─ XOR\n"
                          "     ╭───┴───╮   │  ├─ D0\n"
                          "    XOR     !D4  │  ├─ D1\n"
                          " ╭───┼───╮       │  └─ D2\n"
                          "D0  D1  D2       └─ !D4\n");
    store_free(&store);
}

TEST(names_are_measured_and_cut_by_display_width)
{
    static const char *const names[] = {"日本語の名前", "cafe\xCC\x81", "hmajority12", "\033[2J"};
    Canvas canvas = {0};
    if (!setlocale(LC_CTYPE, "C.UTF-8"))
        skip();
    canvas_reset(&canvas, 10, 4);
    Pen pen = pen_on(&canvas, canvas_rect(&canvas));
    for (int i = 0; i < COUNT_OF(names); i++, pen_newline(&pen)) {
        pen_name(&pen, plain(ROLE_TEXT), names[i], 8);
        pen_text(&pen, plain(ROLE_TEXT), "|");
    }
    assert_shows(&canvas, "日本語… |\ncafe\xCC\x81    |\nhmaj12  |\n\\x1b[2J |\n");
    assert_true(pen_names_look_alike("parity4-2", "parity5-2", 4));
    assert_true(pen_names_look_alike("parity2", "par2", 4));
    assert_false(pen_names_look_alike("parity4", "parity5", 4));
    assert_false(pen_names_look_alike("parity4-2", "parity5-2", 8));
}

TEST(users_text_stays_text_in_every_export)
{
    Text out = {0};
    csv_add_text(&out, "=cmd(\"a\",1)");
    csv_add_text(&out, " -1+1");
    assert_string_equal(text_string(&out), "\"'=cmd(\"\"a\"\",1)\"' -1+1");
    text_clear(&out);
    svg_add_text(&out, "<b>&\"\033");
    assert_string_equal(text_string(&out), "&#60;b&#62;&#38;&#34;\\x1b");
    text_clear(&out);
    dot_add_text(&out, "a\"\\N&lt;");
    assert_string_equal(text_string(&out), "\"a\\\"\\\\N&amp;lt;\"");
    text_free(&out);
}

TEST(colours_are_quantised_to_what_the_terminal_has)
{
    assert_int_equal(palette_number(0xD78700, 256), 172);
    assert_int_equal(palette_number(0xD78700, 8), 3);
    assert_int_equal(palette_number(0x808080, 8), -1);
    assert_int_equal(palette_number(0xD78700, DIRECT_COLOURS), 0xD78700);
    assert_true(palette_number(0x000003, DIRECT_COLOURS) >= 256);
}

TEST(the_default_theme_reads_on_black_and_on_white)
{
    Theme theme;
    MxofError error;
    assert_true(theme_load(&theme, "default", &error));
    assert_int_equal(theme.colours[ROLE_TEXT], COLOUR_DEFAULT);
    for (Role role = ROLE_MUTED; role < ROLE_HEAT; role++)
        assert_in_range(colour_brightness(theme.colours[role]), 95, 155);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_layout_tiles_every_size),
        cmocka_unit_test(trees_are_drawn_both_ways),
        cmocka_unit_test(names_are_measured_and_cut_by_display_width),
        cmocka_unit_test(users_text_stays_text_in_every_export),
        cmocka_unit_test(colours_are_quantised_to_what_the_terminal_has),
        cmocka_unit_test(the_default_theme_reads_on_black_and_on_white),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
