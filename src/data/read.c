#include "data/read.h"

#include <string.h>
#include <strings.h>

const char *const header_names[] = {"auto", "yes", "no", NULL};
const char *const separator_names[] = {"auto", "comma", "semicolon", "tab", "bar", "space", NULL};
const char *const decimal_names[] = {"auto", "point", "comma", NULL};

int sheet_claim_column(Sheet *sheet, const int *claimed, int position, const char *name,
                       MxofError *error)
{
    char numbered[32];
    snprintf(numbered, sizeof numbered, "column %d", position + 1);
    if (!name && position < sheet->column_count)
        return position;
    const int known = sheet_find_column(sheet, name && *name ? name : numbered);
    for (int i = 0; known >= 0 && i < position; i++) {
        if (claimed[i] != known)
            continue;
        error_input(error, "columns %d and %d are both named '%.60s'", i + 1, position + 1,
                    sheet->columns[known].name);
        return -1;
    }
    return known >= 0 ? known : sheet_add_column(sheet, name && *name ? name : numbered, error);
}

static bool is_arff(Lines *lines)
{
    for (char *line; lines->number < 10000 && (line = lines_next(lines)) != NULL;) {
        line = trim(line);
        if (*line && *line != '%')
            return strncasecmp(line, "@relation", strlen("@relation")) == 0 ||
                   strncasecmp(line, "@attribute", strlen("@attribute")) == 0;
    }
    return false;
}

bool sheet_read(Sheet *sheet, const SheetSource *source, MxofError *error)
{
    Lines lines;
    const int rows_before = sheet->rows;
    bool ok = lines_open(&lines, source->path, source->content, error);
    if (ok) {
        const bool arff = is_arff(&lines);
        lines_rewind(&lines, arff);
        ok = !lines.failed &&
             (arff ? arff_read(sheet, &lines) : delimited_read(sheet, &lines, source)) &&
             !lines.failed;
    }
    lines_close(&lines);
    return ok && (sheet->rows > rows_before ||
                  error_input(error, "%s: there are no rows of data", source->path));
}
