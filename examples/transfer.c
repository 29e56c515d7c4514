/*
 * A task that this program feeds learns beside a built-in one, and takes CFs from it.
 * cc transfer.c $(pkg-config --cflags --libs mxof)
 */
#include <stdio.h>

#include <mxof/mxof.h>

/* NOLINTNEXTLINE(readability-non-const-parameter): a source may also change its inputs. */
static int alarm_rings(void *context, uint64_t random, uint8_t *inputs)
{
    (void)context;
    (void)random;
    return (inputs[0] ^ inputs[1] ^ inputs[2]) & (inputs[6] | inputs[7]);
}

static void count_transfer(void *context, const MxofTransfer *transfer)
{
    ((int *)context)[transfer->target] += transfer->count;
}

int main(void)
{
    MxofError error;
    int received[2] = {0, 0};
    MxofScenario *scenario = mxof_scenario_new(&error);
    bool ok = scenario && mxof_scenario_add_task(scenario, "hierarchical-multiplexer 9", &error) &&
              mxof_scenario_add_callback(scenario, "alarm", 9, alarm_rings, NULL, &error) &&
              mxof_scenario_set(scenario, MXOF_ALL_TASKS, "transfer", "probing", &error);
    MxofSystem *system = ok ? mxof_system_new(scenario, 1, &error) : NULL;
    if (system)
        mxof_system_listen(system, count_transfer, received);
    ok = system && mxof_system_advance(system, 10000, &error);
    for (int task = 0; ok && task < mxof_system_task_count(system); task++)
        printf("%s is %s; it received %d CFs, and its best is %s\n",
               mxof_system_task_name(system, task),
               mxof_system_solved_at(system, task) ? "solved" : "unsolved", received[task],
               mxof_system_list_entry(system, task, 0, NULL));
    if (!ok)
        fprintf(stderr, "%s\n", error.message);
    mxof_system_free(system);
    mxof_scenario_free(scenario);
    return !ok;
}
