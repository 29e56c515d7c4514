/*
 * Linked into the program under TSan. Its runtime in GCC 12 and Clang 14 makes its record of a
 * thread's pending signals during the first blocking call, and loses a signal that arrives
 * meanwhile. Blocking once before any handler is installed closes that gap.
 */
#include <poll.h>
#include <stddef.h>

__attribute__((constructor)) static void block_once(void)
{
    poll(NULL, 0, 0);
}
