"""Builds every .pyx under src/, and each family of C kernels once for each back end. Generated C stays in build/."""

import os
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy
from Cython.Build import cythonize
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

KERNELS = Path("src/pokereval/_native/kernels")
DISPATCH = KERNELS / "backends/dispatch.c"
FAMILIES = [path for path in sorted(KERNELS.rglob("*.c")) if path != DISPATCH]
# A back end that the target cannot run compiles to nothing. Only ranking has kernels for AVX-512.
# The portable kernels take longest to compile, so they start first.
BUILDS = [(family, backend) for backend in ("PORTABLE", "AVX2", "NEON") for family in FAMILIES]
BUILDS.insert(0, (KERNELS / "ranking/ranking.c", "AVX512"))
# No -march: the back end is chosen at run time. No fused multiply-add: every machine must round alike.
# Python's own -fwrapv is undone, since it keeps loops over an int from being vectorised.
EFFORT = ["-O1", "-g1"] if os.environ.get("POKEREVAL_DEBUG") else ["-O3", "-g0"]
FLAGS = ["/O2", "/std:c11"] if sys.platform == "win32" else [*EFFORT, "-ffp-contract=off", "-fno-wrapv"]
DIRECTIVES = {
    "language_level": 3,
    "boundscheck": False,
    "wraparound": False,
    "cdivision": True,
    "auto_pickle": False,
    "freethreading_compatible": True,
}


def extension(source: Path) -> Extension:
    has_kernels = source.stem == "backend"
    return Extension(
        ".".join(source.with_suffix("").parts[1:]),
        [source.as_posix(), DISPATCH.as_posix()] if has_kernels else [source.as_posix()],
        include_dirs=[KERNELS.as_posix(), numpy.get_include()],
        depends=[
            path.as_posix()
            for path in sorted(KERNELS.rglob("*.[ch]" if has_kernels else "*.h"))
            if has_kernels or not path.stem.endswith("_kernel")
        ],
        define_macros=[("NPY_NO_DEPRECATED_API", "NPY_1_7_API_VERSION")],
        extra_compile_args=FLAGS,
    )


class BuildWithKernels(build_ext):
    def compile_family(self, family: Path, backend: str) -> str:
        return self.compiler.compile(
            [family.as_posix()],
            output_dir=os.path.join(self.build_temp, backend.lower()),
            macros=[(f"PE_BACKEND_{backend}", "1")],
            include_dirs=[KERNELS.as_posix()],
            extra_postargs=FLAGS,
        )[0]

    def build_extensions(self) -> None:
        with ThreadPoolExecutor(self.parallel) as pool:
            objects = list(pool.map(self.compile_family, *zip(*BUILDS, strict=True)))
        next(module for module in self.extensions if module.name.endswith(".backend")).extra_objects = objects
        super().build_extensions()


if __name__ == "__main__":
    setup(
        ext_modules=cythonize(
            [extension(source) for source in sorted(Path("src").rglob("*.pyx"))],
            build_dir="build/cython",
            include_path=["src"],
            compiler_directives=DIRECTIVES,
        ),
        cmdclass={"build_ext": BuildWithKernels},
        options={"build_ext": {"parallel": os.cpu_count()}},
    )
