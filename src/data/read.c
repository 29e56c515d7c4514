#include "data/read.h"

#include "base/decode.h"
#include "data/arff.h"
#include "data/delimited.h"

static bool read_lines(Sheet *sheet, Lines *lines, const SheetSource *source)
{
    if (source->content)
        text_add(&lines->text, source->content);
    else if (!lines_load(lines) || !decode_text(&lines->text, lines->path, source->format.encoding,
                                                &sheet->notices, lines->error))
        return false;
    if (lines->text.failed || sheet->arena.failed)
        return error_memory(lines->error);
    const bool arff = arff_begins(lines);
    lines_rewind(lines, arff);
    return !lines->failed &&
           (arff ? arff_read(sheet, lines)
                 : delimited_read(sheet, lines, source->format, source->expected)) &&
           !lines->failed;
}

bool sheet_read(Sheet *sheet, const SheetSource *source, MxofError *error)
{
    Lines lines = {
        .path = arena_text(&sheet->arena, source->path), .replaying = true, .error = error};
    const int rows_before = sheet->rows;
    const bool ok =
        (!sheet->arena.failed || error_memory(error)) && read_lines(sheet, &lines, source);
    text_free(&lines.text);
    return ok && (sheet->rows > rows_before ||
                  error_input(error, "%s: there are no rows of data", source->path));
}
