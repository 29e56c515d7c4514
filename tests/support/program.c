#include "support/program.h"

#include <sys/wait.h>
#include <unistd.h>

_Noreturn void program_become(const char *command)
{
    execl("/bin/sh", "sh", "-c", command, (char *)NULL);
    _exit(127);
}

Ran program_run(const char *format, ...)
{
    static Text out;
    static Text err;
    Text command = {0};
    va_list arguments;
    va_start(arguments, format);
    text_add(&command, "exec >stdout.txt 2>stderr.txt </dev/null; \"$MXOF\" ");
    text_vprintf(&command, format, arguments);
    va_end(arguments);
    const pid_t child = fork();
    if (child == 0)
        program_become(text_string(&command));
    int status = 0;
    assert_int_equal(waitpid(child, &status, 0), child);
    text_free(&command);
    text_clear(&out);
    text_clear(&err);
    text_add(&out, fixture_read("stdout.txt"));
    text_add(&err, fixture_read("stderr.txt"));
    assert_lacks(text_string(&err), "Sanitizer");
    return (Ran){WIFEXITED(status) ? WEXITSTATUS(status) : -1, text_string(&out),
                 text_string(&err)};
}

json_t *program_json(const char *arguments)
{
    const Ran ran = program_run("%s --format json", arguments);
    json_t *document = json_loads(ran.out, 0, NULL);
    require(ran.status == 0 && document, "mxof %s: %s", arguments, ran.err);
    return document;
}

void assert_refused(const char *arguments, const char *words)
{
    const Ran ran = program_run("%s", arguments);
    assert_contains(ran.err, words);
    assert_int_equal(ran.status, 2);
    assert_string_equal(ran.out, "");
    assert_ptr_equal(strchr(ran.err, '\n'), ran.err + strlen(ran.err) - 1);
}
