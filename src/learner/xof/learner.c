/* A learner's life around its trials: batches, epochs and archives. */
#include "learner/xof/learner.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

static bool make_room(Learner *learner, int attributes)
{
    const int room = learner->rules.capacity + 2 * LANES;
    for (int i = 0; i < 2; i++) {
        learner->children[i].limit = 2 * attributes;
        if (!RESIZE(learner->sets[i].slots, 0, room) ||
            !RESIZE(learner->children[i].literals, 0, 2 * attributes))
            return false;
    }
    return RESIZE(learner->merits, 0, room) && RESIZE(learner->rates, 0, room) &&
           RESIZE(learner->positions, 0, room);
}

/* MXOF_KERNELS=portable is for whoever edits the equations in kernels_portable.c. */
static const Kernels *choose_kernels(void)
{
    const char *wish = getenv("MXOF_KERNELS");
    return avx2_kernels() && !(wish && strcmp(wish, portable_kernels.name) == 0)
               ? avx2_kernels()
               : &portable_kernels;
}

bool learner_init(Learner *learner, LearnerKind kind, const Parameters *parameters, int attributes,
                  Random random)
{
    static const Breeder *const breeders[] = {[LEARNER_XOF] = &xof_breeder,
                                              [LEARNER_XCS] = &xcs_breeder,
                                              [LEARNER_XCSCFC] = &xcscfc_breeder};
    *learner = (Learner){
        .kind = kind,
        .parameters = *parameters,
        .breeder = breeders[kind],
        .kernels = choose_kernels(),
        .breeding = {.parameters = &learner->parameters,
                     .features = &learner->features,
                     .observed = &learner->observed,
                     .random = &learner->random},
        .random = random,
    };
    return features_init(&learner->features, attributes) &&
           rules_init(&learner->rules, parameters->population) &&
           wheel_init(&learner->wheel, learner->rules.capacity) &&
           observed_init(&learner->observed, &learner->features, parameters) &&
           make_room(learner, attributes);
}

void learner_free(Learner *learner)
{
    features_free(&learner->features);
    rules_free(&learner->rules);
    wheel_free(&learner->wheel);
    observed_free(&learner->observed);
    for (int i = 0; i < 2; i++) {
        free(learner->sets[i].slots);
        free(learner->children[i].literals);
    }
    free(learner->merits);
    free(learner->rates);
    free(learner->positions);
}

void learner_begin_epoch(Learner *learner)
{
    if (!features_collect(&learner->features))
        return;
    rules_compact(&learner->rules, learner->wheel.votes);
    rules_renumber(&learner->rules, learner->features.new_ids);
    observed_renumber(&learner->observed, learner->features.new_ids);
}

static void load_batch(Learner *learner, Batch batch, BatchBits counted)
{
    learner->batch = batch;
    learner->ahead =
        batch_and(batch_first(learner->batch_length), batch_not(batch_first(learner->position)));
    features_load(&learner->features, batch.inputs);
    learner->kernels->index(&learner->rules, learner->features.values, counted);
}

void learner_begin_batch(Learner *learner, Batch batch, int length)
{
    learner->position = 0;
    learner->batch_length = length;
    rules_compact(&learner->rules, learner->wheel.votes);
    if (learner->parameters.vote_refresh > BATCH_SIZE)
        wheel_follow(&learner->wheel);
    load_batch(learner, batch, batch_first(length));
}

void learner_resume_batch(Learner *learner, Batch batch)
{
    load_batch(learner, batch, batch_first(0));
}

void learner_end_epoch(Learner *learner)
{
    observed_renew(&learner->observed, &learner->features, &learner->parameters);
    learner->generality_rate =
        learner->rate_count ? (float)(learner->rate_sum / learner->rate_count) : 0;
    learner->rate_sum = 0;
    learner->rate_count = 0;
}

void learner_archive(Learner *learner, Archive *archive)
{
    archive_u64(archive, &learner->random.state);
    archive_int(archive, &learner->trials, 0, MAX_TRIALS);
    archive_int(archive, &learner->batch_length, 0, BATCH_SIZE);
    archive_int(archive, &learner->position, 0, min_int(learner->batch_length, learner->trials));
    archive_double(archive, &learner->rate_sum);
    archive_int(archive, &learner->rate_count, 0, INT_MAX / 2);
    archive_float(archive, &learner->generality_rate, 0, 2);
    features_archive(&learner->features, archive);
    if (archive->failed)
        return;
    observed_archive(&learner->observed, &learner->features, archive);
    rules_archive(&learner->rules, &learner->features, archive, learner->children[0].limit);
    wheel_archive(&learner->wheel, &learner->rules, archive);

    const int population = learner->parameters.population;
    archive_require(archive, learner->rules.numerosity <= population &&
                                 learner->rules.count <=
                                     population + MOST_BIRTHS_PER_TRIAL * learner->position);
    archive_require(archive,
                    learner->rate_sum >= 0 && learner->rate_sum <= 2.0 * learner->rate_count);
}
