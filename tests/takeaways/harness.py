"""Answers an exercise with a lesson's Python. Run it with the module's file and the function's name."""

import inspect
import json
import runpy
import sys

from pygame import Vector2, Vector3


def decode(value, kind):
    if not isinstance(value, list):
        return int(value) if kind is int else value
    if isinstance(value[0], list):
        return [decode(item, kind.__args__[0]) for item in value]
    return Vector3((value + [0])[:3]) if kind is Vector3 else Vector2(value)


function = runpy.run_path(sys.argv[1])[sys.argv[2]]
kinds = [it.annotation for it in inspect.signature(function).parameters.values()]
for line in sys.stdin:
    # A flat face is laid in the plane z = 0, whose normal comes last.
    values = [*json.loads(line).values(), [0, 0, 1]]
    answer = function(*map(decode, values, kinds))
    print(json.dumps({"answer": answer}, default=list), flush=True)
