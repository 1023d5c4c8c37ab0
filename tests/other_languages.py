"""Builds the C library, the WebAssembly module and the package for npm, for their tests and benchmarks."""

import ctypes
import os
import shutil
import subprocess
import sys

import numpy as np
import pytest

from support import ROOT


def need(*programs):
    for program in programs:
        if not shutil.which(program):
            pytest.skip(f"needs {program}")


def output(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, encoding="utf-8", **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


def make(folder, *arguments, **environment):
    """Run bindings/Makefile, with its output in the folder's build/."""
    command = ["make", "-j2", "-f", "bindings/Makefile", f"BUILD={folder}/build", f"PYTHON={sys.executable}"]
    return output(*command, *arguments, cwd=ROOT, env=os.environ | {"MAKEFLAGS": ""} | environment)


def build(target, tmp_path_factory):
    """A folder with the target in its build/. The workers of a run share it, so that the target is built once."""
    fcntl = pytest.importorskip("fcntl", reason="bindings/Makefile needs a POSIX system")
    is_native = target == "c-library"
    need("make", *["cc"] if is_native else ["clang", "wasm-ld", "node"])
    if not is_native and "wasm32" not in output("clang", "--print-targets"):
        pytest.skip("needs a clang that compiles to WebAssembly")
    folder = tmp_path_factory.getbasetemp()
    folder = (folder.parent if "PYTEST_XDIST_WORKER" in os.environ else folder) / ("c" if is_native else "wasm")
    folder.mkdir(exist_ok=True)
    with (folder / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        make(folder, target)
    return folder


def shared_library(tmp_path_factory):
    """POKEREVAL_C_LIBRARY names one that a cross-compiler has built."""
    if given := os.environ.get("POKEREVAL_C_LIBRARY"):
        return given
    name = "libpokereval.dylib" if sys.platform == "darwin" else "libpokereval.so"
    return build("c-library", tmp_path_factory) / "build/c" / name


class Error(ctypes.Structure):
    _fields_ = (("card", ctypes.c_int), ("message", ctypes.c_char * 124))


def load(path):
    cards, ranks = (np.ctypeslib.ndpointer(kind, flags="C") for kind in (np.uint8, np.int16))
    number, size = ctypes.c_int, ctypes.c_size_t
    library = ctypes.CDLL(str(path))
    library.pokereval_rank_hand.argtypes = [cards, number]
    library.pokereval_rank_omaha.argtypes = [cards, number, cards, number]
    library.pokereval_rank_hands.argtypes = [cards, size, number, ranks]
    library.pokereval_rank_omaha_hands.argtypes = [cards, number, cards, number, size, ranks]
    library.pokereval_rank_hands.restype = library.pokereval_rank_omaha_hands.restype = size
    library.pokereval_scratch_size.restype = size
    library.pokereval_parse_cards.argtypes = [ctypes.c_char_p, cards, number]
    return library


def node(folder, code, *arguments):
    """What an ES module prints, run in the folder that `build` gave, with the WebAssembly module imported as `pe`."""
    imports = 'import * as pe from "./build/wasm/pokereval.mjs"; import fs from "node:fs";\n'
    return output("node", "--input-type=module", "-e", imports + code, "--", *arguments, cwd=folder)
