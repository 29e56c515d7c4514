/* mxof list: the shipped scenarios and themes. */
#include <string.h>

#include "cli/command.h"
#include "report/output/text_table.h"
#include "scenario/catalogue.h"
#include "scenario/shipped.h"
#include "screen/draw/theme.h"
#include "screen/tui/theme_file.h"

static bool list_scenarios(Text *out, MxofError *error)
{
    Catalogue catalogue;
    const bool ok = catalogue_load(&catalogue, error);
    for (int i = 0; ok && i < catalogue.count;) {
        const char *topic = catalogue_topic(catalogue.scenarios[i]);
        text_printf(out, "%s%s:\n", i ? "\n" : "", topic);
        TextTable table = {.columns = 3};
        for (; i < catalogue.count && strcmp(catalogue_topic(catalogue.scenarios[i]), topic) == 0;
             i++) {
            text_table_add(&table, "");
            text_table_add(&table, catalogue.scenarios[i]->path);
            text_table_add(&table, catalogue.scenarios[i]->title);
        }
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
