#include "tables/readout/kinship.h"

#include <string.h>

#include "tables/readout/trends.h"

#define LEAST_AGREEMENT 0.3 /* on average, between the halves of a group */

/* Each is a stretch of the order, and the stretches lie side by side. */
typedef struct {
    int first, count;
    TaskSet sites;
} Cluster;

typedef struct {
    int left, right;
    bool apart; /* they agree little, and their rows show that it is not by chance */
    double agreement;
} Joining;

static double mean_agreement(const Readout *readout, const int *order, Cluster a, Cluster b)
{
    double sum = 0;
    for (int i = 0; i < a.count * b.count; i++)
        sum +=
            readout_agreement(readout, order[a.first + i / b.count], order[b.first + i % b.count]);
    return sum / (a.count * b.count);
}

/* Those that are apart come last, so a small site joins the group that it is most like. */
static Joining closest_pair(const Readout *readout, const Trends *trends, const int *order,
                            const Cluster *clusters, int count)
{
    Joining best = {0, 1, true, -2};
    for (int a = 0; a < count; a++) {
        for (int b = a + 1; b < count; b++) {
            const double mean = mean_agreement(readout, order, clusters[a], clusters[b]);
            if (mean <= best.agreement && !best.apart)
                continue;
            const bool apart =
                mean < LEAST_AGREEMENT &&
                trends_differ(trends, ANY_ATTRIBUTE, clusters[a].sites, clusters[b].sites, true);
            if (apart == best.apart ? mean > best.agreement : best.apart)
                best = (Joining){a, b, apart, mean};
        }
    }
    return best;
}

static void join(int *order, Cluster *clusters, int count, Joining pair)
{
    Cluster *kept = &clusters[pair.left];
    const Cluster gone = clusters[pair.right];
    const int end = kept->first + kept->count;
    int moved[MAX_TASKS];
    memcpy(moved, order + gone.first, (size_t)gone.count * sizeof *order);
    memmove(order + end + gone.count, order + end, (size_t)(gone.first - end) * sizeof *order);
    memcpy(order + end, moved, (size_t)gone.count * sizeof *order);
    kept->count += gone.count;
    kept->sites = task_set_union(kept->sites, gone.sites);
    for (int i = pair.left + 1; i < count - 1; i++) {
        clusters[i] = clusters[i + (i >= pair.right)];
        clusters[i].first = clusters[i - 1].first + clusters[i - 1].count;
    }
}

/* By average linkage: the two clusters that agree best are joined, until one is left. */
bool kinship_find(Kinship *kinship, const Readout *readout)
{
    Cluster clusters[MAX_TASKS];
    bool starts_group[MAX_TASKS] = {false};
    *kinship = (Kinship){.group_count = 1};
    for (int site = 0; site < readout->tasks; site++)
        clusters[site] = (Cluster){kinship->order[site] = site, 1, task_set_of(site)};
    Trends trends = {0};
    const bool ok = !readout->agreement || trends_measure(&trends, readout->split);
    for (int left = readout->tasks; ok && readout->agreement && left > 1; left--) {
        const Joining pair = closest_pair(readout, &trends, kinship->order, clusters, left);
        starts_group[kinship->order[clusters[pair.right].first]] = pair.apart;
        kinship->differ |= trends_differ(&trends, ANY_ATTRIBUTE, clusters[pair.left].sites,
                                         clusters[pair.right].sites, true);
        join(kinship->order, clusters, left, pair);
    }
    trends_free(&trends);
    for (int place = 0; place < readout->tasks; place++) {
        kinship->group_count += starts_group[kinship->order[place]];
        kinship->groups[kinship->order[place]] = kinship->group_count - 1;
    }
    return ok;
}
