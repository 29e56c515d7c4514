/* mxof list: the shipped scenarios and themes. */
#include "cli/command.h"
#include "draw/theme.h"
#include "output/text_table.h"
#include "scenario/catalogue.h"
#include "scenario/shipped.h"

static bool list_scenarios(Text *out, MxofError *error)
{
    Catalogue catalogue;
    const bool ok = catalogue_load(&catalogue, error);
    for (int lessons = 0; ok && lessons < 2; lessons++) {
        TextTable table = {.columns = 3};
        for (int i = 0; i < catalogue.count; i++) {
            if ((catalogue.scenarios[i]->tour_count > 0) != lessons)
                continue;
            text_table_add(&table, "");
            text_table_add(&table, catalogue.scenarios[i]->path);
            text_table_add(&table, catalogue.scenarios[i]->title);
        }
        text_add(out, lessons ? "\nLessons, with a guided tour:\n" : "Scenarios:\n");
        text_table_finish(&table, out);
    }
    catalogue_free(&catalogue);
    return ok;
}

static bool list_themes(Text *out, MxofError *error)
{
    TextTable table = {.columns = 3};
    bool ok = true;
    for (const ShippedFile *file = shipped_themes; ok && file->name; file++) {
        Theme theme;
        ok = theme_parse(&theme, file->name, file->content, error);
        text_table_add(&table, "");
        text_table_add(&table, file->name);
        text_table_add(&table, theme.description);
    }
    text_add(out, "\nThemes:\n");
    text_table_finish(&table, out);
    return ok;
}

static bool list(const Options *options, MxofError *error)
{
    Text out = {0};
    bool ok = true;
    if (options->operands.count == 0) {
        ok = list_scenarios(&out, error) && list_themes(&out, error);
    } else {
        const char *name = options->operands.words[0];
        const ShippedFile *theme = shipped_find(shipped_themes, name);
        if (theme)
            text_add(&out, theme->content);
        else
            ok = shipped_read(shipped_scenarios, name, "scenario", &out, error);
    }
    return command_print(&out, error) && ok;
}

const Command list_command = {
    "list", "[NAME]", 0, 1, "the shipped scenarios and themes, or one's YAML", "", list};
