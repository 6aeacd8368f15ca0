#!/usr/bin/env python3
"""distances.py LIBRARY: estimates a ring's volume from its distance at many points, through ctypes.

LIBRARY is the path of libzeroset.so, or just that name once it is installed.
"""

import ctypes
import random
import sys
from array import array
from contextlib import ExitStack
from ctypes import POINTER, c_bool, c_char, c_char_p, c_int, c_size_t, c_void_p
from typing import Any

RING = "float scene(vec3 p) { return length(vec2(length(p.xz) - 0.7, p.y)) - 0.3; }"


class Error(ctypes.Structure):
    _fields_ = [("code", c_int), ("message", c_char * 4096)]


class SceneParams(ctypes.Structure):
    _fields_ = [("path", c_char_p), ("source", c_char_p), ("equation", c_char_p),
                ("defines", POINTER(c_char_p)), ("define_count", c_size_t),
                ("include_dirs", POINTER(c_char_p)), ("include_dir_count", c_size_t),
                ("field", c_char_p), ("channels", c_char_p * 4), ("common", c_char_p),
                ("media", c_char_p), ("placeholder_media", c_bool)]


class DeviceParams(ctypes.Structure):
    _fields_ = [("kind", c_int), ("threads", c_int), ("vector_bits", c_int)]


def call(function: Any, result_type: Any, *arguments: Any) -> Any:
    """Calls a function whose last parameter is a zs_error, and raises if it fails."""
    error = Error()
    function.restype = result_type
    result = function(*arguments, ctypes.byref(error))
    if not result:
        raise RuntimeError(error.message.decode(errors="replace"))
    return result


def distances(zs: ctypes.CDLL, source: str, points: "array[float]") -> "array[float]":
    """The scene's value at each point of three floats."""
    with ExitStack() as stack:
        scene = c_void_p(call(zs.zs_scene_load, c_void_p, ctypes.byref(SceneParams(source=source.encode()))))
        stack.callback(zs.zs_scene_destroy, scene)
        device = c_void_p(call(zs.zs_device_open, c_void_p, ctypes.byref(DeviceParams())))
        stack.callback(zs.zs_device_close, device)
        query = c_void_p(call(zs.zs_query_create, c_void_p, scene, device, None))
        stack.callback(zs.zs_query_destroy, query)

        # The arrays are used in place. For one of NumPy's, the address is `ctypes.data`.
        values = array("f", [0]) * (len(points) // 3)
        call(zs.zs_query_points, c_bool, query, None, c_void_p(points.buffer_info()[0]), c_size_t(len(values)),
             c_void_p(values.buffer_info()[0]), None)
    return values


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    dice = random.Random(1)
    points = array("f", (dice.uniform(-1, 1) for _ in range(3 * 200_000)))
    values = distances(ctypes.CDLL(sys.argv[1]), RING, points)
    print(f"volume {8 * sum(value < 0 for value in values) / len(values):.2f}")


if __name__ == "__main__":
    main()
