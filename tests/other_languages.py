"""Builds the C library and the WebAssembly module, for their tests and benchmarks."""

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


def build(target, tmp_path_factory):
    """A folder with the target in its build/. The workers of a run share it, so that the target is built once."""
    fcntl = pytest.importorskip("fcntl", reason="bindings/Makefile needs a POSIX system")
    need("make", *{"c-library": ["cc"], "wasm": ["clang", "wasm-ld", "node"]}[target])
    if target == "wasm" and "wasm32" not in output("clang", "--print-targets"):
        pytest.skip("needs a clang that compiles to WebAssembly")
    folder = tmp_path_factory.getbasetemp()
    folder = (folder.parent if "PYTEST_XDIST_WORKER" in os.environ else folder) / target
    folder.mkdir(exist_ok=True)
    with (folder / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        variables = [f"BUILD={folder}/build", f"PYTHON={sys.executable}"]
        output("make", "-f", "bindings/Makefile", target, *variables, cwd=ROOT, env=os.environ | {"MAKEFLAGS": ""})
    return folder


def shared_library(tmp_path_factory):
    """POKEREVAL_C_LIBRARY names one that a cross-compiler has built."""
    if given := os.environ.get("POKEREVAL_C_LIBRARY"):
        return given
    name = "libpokereval.dylib" if sys.platform == "darwin" else "libpokereval.so"
    return build("c-library", tmp_path_factory) / "build/c" / name


def load(path):
    cards, ranks = (np.ctypeslib.ndpointer(kind, flags="C") for kind in (np.uint8, np.int16))
    number, size = ctypes.c_int, ctypes.c_size_t
    library = ctypes.CDLL(str(path))
    library.pokereval_rank_hand.argtypes = [cards, number]
    library.pokereval_rank_omaha.argtypes = [cards, number, cards, number]
    library.pokereval_rank_hands.argtypes = [cards, size, number, ranks]
    library.pokereval_rank_omaha_hands.argtypes = [cards, number, cards, number, size, ranks]
    library.pokereval_rank_hands.restype = library.pokereval_rank_omaha_hands.restype = size
    library.pokereval_parse_cards.argtypes = [ctypes.c_char_p, cards, number]
    return library


def node(folder, code, *arguments):
    """What an ES module prints, run in the folder that `build` gave, with the WebAssembly module imported as `pe`."""
    imports = 'import * as pe from "./build/wasm/pokereval.mjs"; import fs from "node:fs";\n'
    return output("node", "--input-type=module", "-e", imports + code, "--", *arguments, cwd=folder)
