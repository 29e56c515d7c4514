/* The general claims of the lessons' captions, over many seeds. */
#include <stdio.h>

#include "recording.h"

static void compare_lesson(const char *name)
{
    MxofError error;
    Arm arms[] = {{"alone", load(name)}, {"as taught", load(name)}};
    scenario_fix_transfer(arms[0].scenario, TRANSFER_OFF);
    const Plan plan = {arms[1].scenario,
                       FIRST_SEED,
                       RUNS,
                       false,
                       workers_available(),
                       .resplit = arms[1].scenario->dataset != NULL};
    json_t *document = comparison_run(&plan, "transfer", arms, COUNT_OF(arms), &error);
    insist(document != NULL, &error);
    comparison_analyse(document);
    const json_t *rows = json_object_get(document, "comparison");
    for (int i = 0; i < json_count(rows); i += 2) {
        const json_t *alone = json_item(rows, i);
        const json_t *taught = json_item(rows, i + 1);
        printf("%-22s %-10s alone %2.0f solved, median %6.0f; as taught %2.0f, %6.0f: %s\n", name,
               json_text_at(alone, "task"), json_number_at(alone, "solved"),
               json_number_at(alone, "median"), json_number_at(taught, "solved"),
               json_number_at(taught, "median"), json_text_at(taught, "verdict"));
    }
    json_decref(document);
    scenario_free(arms[0].scenario);
    scenario_free(arms[1].scenario);
}

void reproduce_course(void)
{
    static const char *const lessons[] = {"welcome",
                                          "lesson-2-transfer",
                                          "lesson-3-unrelated",
                                          "lesson-4-late-joiner",
                                          "lesson-5-parity-ladder",
                                          "lesson-8-analogy",
                                          "lesson-9-concepts",
                                          "lesson-10-new-digit",
                                          "lesson-11-failure",
                                          "lesson-12-evidence",
                                          "lesson-14-parts",
                                          "lesson-15-arithmetic"};
    puts("A median of 0 stands for never.");
    for (int i = 0; i < COUNT_OF(lessons); i++)
        compare_lesson(lessons[i]);
}
