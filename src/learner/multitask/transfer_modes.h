/* The ways in which tasks can trade CFs. The row for NAME needs a TransferRule called NAME_rule. */
#ifndef MXOF_LEARNER_MULTITASK_TRANSFER_MODES_H
#define MXOF_LEARNER_MULTITASK_TRANSFER_MODES_H

#define TRANSFER_MODE_LIST(MODE)                                                                   \
    MODE(TRANSFER_OFF, off)                                                                        \
    MODE(TRANSFER_RELATEDNESS, relatedness)                                                        \
    MODE(TRANSFER_PROBING, probing)                                                                \
    MODE(TRANSFER_ANALOGY, analogy)                                                                \
    MODE(TRANSFER_AUTO, auto)

#define TRANSFER_ENUMERATOR(mode, name) mode,
typedef enum { TRANSFER_MODE_LIST(TRANSFER_ENUMERATOR) TRANSFER_MODES } TransferMode;

/* For help texts: each name after a space. */
#define TRANSFER_SPACED(mode, name) " " #name
#define TRANSFER_NAMES TRANSFER_MODE_LIST(TRANSFER_SPACED)

#endif
