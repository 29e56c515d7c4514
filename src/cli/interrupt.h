/* Signals that ask the program to end. They stop the work, and act only once all is saved and said.
 */
#ifndef MXOF_CLI_INTERRUPT_H
#define MXOF_CLI_INTERRUPT_H

#include <stdatomic.h>

#include "base/base.h"

/* Returns the flag that they set. A signal that was ignored at the start, as by nohup, stays so. */
const atomic_bool *interrupt_catch(void);

/* For a signal that the screen caught; 0 for none. */
void interrupt_defer(int number);

/* Dies of the signal that came, so that a shell loop ends too. SIGTERM only does on the screen. */
void interrupt_finish(void);

#endif
