/* How the answers to rows of data turn out: a confusion matrix, or counts for each label. */
#include "screen/tui/views.h"
#include "screen/tui/widgets.h"

typedef struct {
    bool training;
} State;

static void draw_share(Pen *pen, double share)
{
    if (isnan(share))
        pen_printf(pen, plain(ROLE_MUTED), "%7s", "-");
    else
        pen_printf(pen, plain(ROLE_TEXT), "%6.0f%%", 100 * share);
}

static void draw_count(Pen *pen, int count, bool right, int width)
{
    if (count == 0)
        pen_printf(pen, plain(ROLE_BORDER), "%*s·", width - 1, "");
    else
        pen_printf(pen, right ? bold(ROLE_GOOD) : reversed_if(bold(ROLE_BAD), true), "%*d", width,
                   count);
}

static void draw_matrix(const Snapshot *snapshot, const Assessment *assessment, Pen *pen)
{
    const int tasks = snapshot->task_count;
    const int label = max_int(task_name_width(snapshot, 12) + 4, 12);
    const int width =
        clamp_int((pen->width - label - 14) / tasks, assessment->rows >= 10 * tasks ? 4 : 2, 12);
    const bool lettered = !task_names_fit(snapshot, width - 1);
    pen_name(pen, plain(ROLE_MUTED), "true↓ said→", label);
    for (int task = 0; task < tasks; task++) {
        if (lettered)
            pen_printf(pen, bold(task_role(task)), "%*c", width, task_letter(task));
        else
            draw_task_right(pen, snapshot, task, width);
    }
    pen_text(pen, plain(ROLE_MUTED), " recall precis");
    for (int truth = 0; truth < tasks; truth++) {
        pen_newline(pen);
        pen_printf(pen, plain(ROLE_MUTED), " %c ", lettered ? task_letter(truth) : ' ');
        draw_task_in(pen, snapshot, truth, label - 3, false);
        for (int answer = 0; answer < tasks; answer++)
            draw_count(pen, assessment_confused(assessment, truth, answer), truth == answer, width);
        draw_share(pen, assessment_recall(assessment, truth));
        draw_share(pen, assessment_precision(assessment, truth));
    }
}

static void draw_labels(const Snapshot *snapshot, const Assessment *assessment, Pen *pen)
{
    const int label = task_name_width(snapshot, 20) + 1;
    pen_printf(pen, plain(ROLE_MUTED), "%*s  true yes    missed false yes   true no recall precis",
               label, "");
    for (int task = 0; task < snapshot->task_count; task++) {
        pen_newline(pen);
        draw_task_in(pen, snapshot, task, label, false);
        for (int i = 3; i >= 0; i--)
            draw_count(pen, assessment->outcomes[task][i / 2][i % 2], i / 2 == i % 2, 10);
        draw_share(pen, assessment_recall(assessment, task));
        draw_share(pen, assessment_precision(assessment, task));
    }
}

static void draw(const App *app, const Pane *pane, Pen *pen)
{
    const Snapshot *snapshot = app->snapshot;
    const Split *split = snapshot->scenario->split;
    if (!split) {
        draw_placeholder(pen, "A confusion matrix needs a data set. Try: mxof zoo");
        return;
    }
    const bool training = ((const State *)pane->state)->training || split->test.count == 0;
    const Assessment *assessment = app_assessment(app, !training);
    const int rows = (training ? &split->train : &split->test)->count;
    pen_printf(pen, bold(ROLE_TEXT), "%s %s rows", numeral_grouped(assessment->rows).text,
               training ? "training" : "held-out");
    if (assessment->rows < rows)
        pen_printf(pen, plain(ROLE_MUTED), " of %s", numeral_grouped(rows).text);
    if (split->multiclass)
        pen_printf(pen, plain(ROLE_TEXT), ": %.1f%% right", 100 * assessment_accuracy(assessment));
    else
        pen_printf(pen, plain(ROLE_TEXT), ": Hamming loss %.3f",
                   assessment_hamming_loss(assessment));
    const ReadoutFinding *fitted = app->readout;
    pane_note(pen, pane, "by %s at trial %s", (fitted ? readout_method : vote_method).phrase,
              numeral_grouped(fitted ? fitted->trial : snapshot->trial).text);
    pen_move(pen, 0, 2);
    (split->multiclass ? draw_matrix : draw_labels)(snapshot, assessment, pen);
}

static bool act(App *app, Pane *pane, Action action)
{
    (void)app;
    ((State *)pane->state)->training ^= action == ACTION_VARY;
    return action == ACTION_VARY;
}

const View confusion_page = {
    .title = "Confusion",
    .hints = "f training or held out|arrows scroll",
    .about = "Each task gives a probability that a row is of its class, by the shared read-out or "
             "by the paper's Eq. 5, and "
             "the highest wins. A line of the matrix is the rows of one true class, spread over "
             "the answers that they got, so mistakes lie off the diagonal. Recall is the share of "
             "a class that was found; precision is the share of such answers that were right. With "
             "separate labels, each task answers for itself.\n\nHeld-out rows are never learned "
             "from, so they show how the rules do on new data. A few dozen rows are a rough guide: "
             "use mxof cv for a real estimate.",
    .state_size = sizeof(State),
    .scrolls = true,
    .draw = draw,
    .act = act,
};
