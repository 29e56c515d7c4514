#include "scenario/model/save_file.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/clock.h"
#include "base/file.h"

/* However large the model, saving takes at most one part in this many of the time. */
enum { SAVING_SHARE = 20 };

SaveFile save_file_claim(const char *path, double period)
{
    SaveFile file = {"", path ? file_stamp(path) : 0, period, clock_now() + period};
    snprintf(file.path, sizeof file.path, "%s", path ? path : "");
    return file;
}

void save_file_step_aside(SaveFile *file)
{
    const SaveFile taken = *file;
    const char *dot = strrchr(file_base_name(taken.path), '.');
    const int stem = dot ? (int)(dot - taken.path) : (int)strlen(taken.path);
    for (int copy = 2; file_exists(file->path); copy++)
        snprintf(file->path, sizeof file->path, "%.*s-%d%s", stem, taken.path, copy,
                 taken.path + stem);
    file->stamp = 0;
}

bool save_file_make_way(SaveFile *file)
{
    const uint64_t stamp = file_stamp(file->path);
    const bool taken = stamp && stamp != file->stamp;
    if (taken)
        save_file_step_aside(file);
    return taken;
}

void save_file_note_save(SaveFile *file, double began)
{
    const double now = clock_now();
    file->stamp = file_stamp(file->path);
    file->due = now + fmax(file->period, SAVING_SHARE * (now - began));
}
