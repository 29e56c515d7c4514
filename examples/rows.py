"""Learns from rows in memory through ctypes, and predicts new ones."""
import ctypes as c
import random
import sys


class Error(c.Structure):
    _fields_ = [("status", c.c_int), ("message", c.c_char * 768)]


class Rows(c.Structure):
    _fields_ = [("values", c.POINTER(c.c_double)), ("count", c.c_int), ("columns", c.c_int),
                ("names", c.POINTER(c.c_char_p))]


mxof = c.CDLL("libmxof.0.dylib" if sys.platform == "darwin" else "libmxof.so.0")
error = Error()


def call(function, returns, *arguments):
    function.restype = returns
    result = function(*arguments, c.byref(error))
    if not result:
        sys.exit(error.message.decode())
    return returns(result)


def as_rows(table):
    values = [value for row in table for value in row]
    return c.byref(Rows((c.c_double * len(values))(*values), len(table), len(table[0])))


def draw(count):
    points = [(random.randrange(4), random.randrange(2), random.randrange(2)) for _ in range(count)]
    return [(size, a, b, size > 1 and a != b) for size, a, b in points]


random.seed(1)
scenario = call(mxof.mxof_scenario_from_rows, c.c_void_p, as_rows(draw(300)), b"last")
system = call(mxof.mxof_system_new, c.c_void_p, scenario, c.c_int64(1))
call(mxof.mxof_system_advance, c.c_bool, system, 10000)

new = draw(100)
chances = (c.c_double * (2 * len(new)))()  # of class 0 and class 1, for each row
call(mxof.mxof_system_predict, c.c_bool, system, as_rows([row[:-1] for row in new]), chances)
right = sum((chances[2 * i + 1] > 0.5) == row[-1] for i, row in enumerate(new))
print(f"{right} of {len(new)} new rows are right")
mxof.mxof_system_free(system)
mxof.mxof_scenario_free(scenario)
