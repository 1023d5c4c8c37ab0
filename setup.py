"""Builds every .pyx under src/. The C that Cython writes stays in build/."""

import os
import sys
from pathlib import Path

import numpy
from Cython.Build import cythonize
from setuptools import Extension, setup

KERNELS = Path("src/pokereval/_native/kernels")
# No -march: the back end is chosen at run time. No fused multiply-add: every machine must round alike.
EFFORT = ["-O1", "-g1", "-fno-wrapv"] if os.environ.get("POKEREVAL_DEBUG") else ["-O3", "-g0"]
FLAGS = ["/O2", "/std:c11"] if sys.platform == "win32" else [*EFFORT, "-ffp-contract=off"]
DIRECTIVES = {"language_level": 3, "boundscheck": False, "wraparound": False, "cdivision": True, "auto_pickle": False}


def extension(source: Path) -> Extension:
    kernels = sorted(KERNELS.glob("*.c")) if source.stem == "backend" else []
    return Extension(
        ".".join(source.with_suffix("").parts[1:]),
        [path.as_posix() for path in (source, *kernels)],
        include_dirs=[KERNELS.as_posix(), numpy.get_include()],
        depends=[path.as_posix() for path in (KERNELS.glob("*.h") if kernels else KERNELS.glob("pe_*.h"))],
        define_macros=[("NPY_NO_DEPRECATED_API", "NPY_1_7_API_VERSION")],
        extra_compile_args=FLAGS,
    )


setup(
    ext_modules=cythonize(
        [extension(source) for source in sorted(Path("src").rglob("*.pyx"))],
        build_dir="build/cython",
        include_path=["src"],
        compiler_directives=DIRECTIVES,
    ),
    options={"build_ext": {"parallel": os.cpu_count()}},
)
