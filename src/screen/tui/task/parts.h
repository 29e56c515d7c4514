/* The parts of a task's page, some of which the overview shows too. Each draws from the pen down.
 */
#ifndef MXOF_SCREEN_TUI_TASK_PARTS_H
#define MXOF_SCREEN_TUI_TASK_PARTS_H

#include "report/explain/input_map.h"
#include "screen/tui/app.h"

/* What the parts share for one frame: the subject's rules, put to one example. */
typedef struct {
    const App *app;
    int task;
    const Instance *example;
    const RuleBook *book;
    Predictor vote;
    float chance; /* of class 1 on the example, by the vote */
    ProblemSpec spec;
    Problem problem; /* of a Boolean task */
    bool defined;    /* it has one */
    int truth;       /* the example's class, or -1 if it is not known */
} Exhibit;

/* False until the task's rules have come. */
bool exhibit_open(Exhibit *exhibit, const App *app, int task, const Instance *example);
void exhibit_close(Exhibit *exhibit);

/* Each CF of its book on a batch that is all the example. The caller frees them. */
BatchBits *exhibit_values(const Exhibit *exhibit);

/* What clicks on the page pick, after its buttons. */
enum { ITEM_INPUT = 16, ITEM_PIXEL = ITEM_INPUT + MAX_BITS };

/* problem.c: what the task is, in a sentence, and worked through on the example. `selected` is an
 * input, or -1. */
const char *problem_sentence(const Exhibit *exhibit);
void draw_worked_example(const Exhibit *exhibit, Pen *pen, int selected);

/* maps.c: truth, answers and errors, in at most `height` lines. A click picks a pixel of
 * the map that lay_out_maps gives. */
void draw_maps(Exhibit *exhibit, Pen *pen, int height);
Rect lay_out_maps(const Exhibit *exhibit, InputMap *map, int width, int height);

/* The truth alone, with its axes, on all of the pen's page. It needs no rules. */
void draw_truth_map(Exhibit *exhibit, Pen *pen);

/* The answers alone, as large as fits in the pen's page. Returns its width. */
int draw_small_map(Exhibit *exhibit, Pen *pen);

/* rows.c: rows of data and decision regions over the columns of two attributes. A click picks a
 * training row. */
void draw_rows_map(Exhibit *exhibit, Pen *pen, int height, const int attributes[2],
                   int example_row);

/* images.c: for data with a shape. */
bool has_images(const App *app);
void draw_images(const Exhibit *exhibit, Pen *pen, int example_row);
void draw_cf_image(const App *app, Pen *pen, const FragmentStore *store, int fragment);

/* answer.c: the formula in at most so many lines, and its check; the same as a tree; and why it is
 * stuck, if it is. */
void draw_answer(const App *app, int task, Pen *pen, int lines);
void draw_answer_tree(const App *app, int task, Pen *pen);
void draw_diagnosis(const App *app, int task, Pen *pen);

/* exhibit.c: the rules' verdict on the example in a few words, and in full. */
void draw_verdict(const Exhibit *exhibit, Pen *pen);
void draw_vote(const Exhibit *exhibit, Pen *pen);

#endif
