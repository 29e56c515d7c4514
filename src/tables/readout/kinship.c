#include "tables/readout/kinship.h"

#include <string.h>

#define LEAST_AGREEMENT 0.3 /* on average, between the halves of a group */

typedef struct {
    int sites[MAX_TASKS];
    int count;
} Cluster;

static double mean_agreement(const float agreement[MAX_TASKS][MAX_TASKS], const Cluster *a,
                             const Cluster *b)
{
    double sum = 0;
    for (int i = 0; i < a->count * b->count; i++)
        sum += (double)agreement[a->sites[i / b->count]][b->sites[i % b->count]];
    return sum / (a->count * b->count);
}

/* By average linkage: the two clusters that agree best are joined, until one is left. */
Kinship kinship_of(const float agreement[MAX_TASKS][MAX_TASKS], int sites)
{
    Cluster clusters[MAX_TASKS];
    bool starts_group[MAX_TASKS] = {false};
    for (int site = 0; site < sites; site++)
        clusters[site] = (Cluster){{site}, 1};
    for (int left = sites; left > 1; left--) {
        int pair[2] = {0, 1};
        double best = -2;
        for (int a = 0; a < left; a++) {
            for (int b = a + 1; b < left; b++) {
                const double mean = mean_agreement(agreement, &clusters[a], &clusters[b]);
                if (mean <= best)
                    continue;
                best = mean;
                pair[0] = a;
                pair[1] = b;
            }
        }
        Cluster *kept = &clusters[pair[0]];
        Cluster *gone = &clusters[pair[1]];
        starts_group[gone->sites[0]] = best < LEAST_AGREEMENT;
        memcpy(kept->sites + kept->count, gone->sites, (size_t)gone->count * sizeof *gone->sites);
        kept->count += gone->count;
        memmove(gone, gone + 1, (size_t)(left - 1 - pair[1]) * sizeof *gone);
    }
    Kinship kinship = {.group_count = 1};
    for (int place = 0; place < sites; place++) {
        const int site = kinship.order[place] = clusters[0].sites[place];
        kinship.group_count += starts_group[site];
        kinship.groups[site] = kinship.group_count - 1;
    }
    return kinship;
}
