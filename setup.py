"""Builds every .pyx under src/, and each family of C kernels once for each back end, on every core.

Generated C and objects stay in the build folder, and only what is older than its sources is compiled again.
"""

import gc
import os
import re
import shutil
import sys
import sysconfig
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

import Cython
import numpy
from Cython.Build import cythonize
from Cython.Compiler import Options
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.modified import newer_group

KERNELS = Path("src/pokereval/_native/kernels")
DISPATCH = KERNELS / "backends/dispatch.c"
FAMILIES = [path for path in sorted(KERNELS.rglob("*.c")) if path != DISPATCH]
# A back end that the target cannot run compiles to nothing. AVX-512 takes the families that it lacks from AVX2.
BUILDS = [(family, backend) for backend in ("AVX2", "NEON", "PORTABLE") for family in FAMILIES]
BUILDS += [(family, "AVX512") for family in FAMILIES if family.stem in ("ranking", "playing", "cards", "showdown")]
BUILDS += [(DISPATCH, "PORTABLE")]
CYTHON_SOURCES = sorted(Path("src").rglob("*.pyx"))
MODULES = [Extension(".".join(source.with_suffix("").parts[1:]), [source.as_posix()]) for source in CYTHON_SOURCES]

NUMPY_MAJOR = numpy.__version__.split(".")[0]
IS_STRICT = bool(os.environ.get("POKEREVAL_STRICT"))  # warnings are errors
EFFORT = ["-O1", "-g1"] if os.environ.get("POKEREVAL_DEBUG") else ["-O3", "-g0"]
# No -march: the back end is chosen at run time. No fused multiply-add: every machine must round alike.
# Python's own -fwrapv is undone, since it keeps loops over an int from being vectorised.
FLAGS = [*EFFORT, "-ffp-contract=off", "-fno-wrapv", "-Wall", "-Wsign-compare", *["-Werror"] * IS_STRICT]
if sys.platform == "win32":
    FLAGS = ["/O2", "/std:c11"]
# Without these MSVC mixes SSE with AVX, which stalls some processors, and clang-cl declares no AVX intrinsic.
MSVC_ARCH = {"AVX2": ["/arch:AVX2"], "AVX512": ["/arch:AVX512"]}
CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
PROCESSES = min(CORES, 61)  # Python allows no more in a pool on Windows
MACROS = [("NPY_NO_DEPRECATED_API", "NPY_1_7_API_VERSION"), ("NDEBUG", "1")]
DIRECTIVES = {
    "language_level": 3,
    "boundscheck": False,
    "wraparound": False,
    "cdivision": True,
    "auto_pickle": False,
    "binding": False,  # it adds a function type to each module, so only public functions ask for it
    "freethreading_compatible": True,
}

# At the top level, these reach Cython's worker processes too. It would spend a third of its time collecting garbage.
gc.set_threshold(2_000_000)
Options.warning_errors = IS_STRICT


@cache
def includes(source: Path) -> list[Path]:
    """The project's own headers that a C or Cython file names.

    NumPy's are left out, so that installing another NumPy 2 compiles nothing: a build against one runs on them all.
    """
    text = source.read_text("utf-8")
    if source.suffix in (".pyx", ".pxd"):
        modules = re.findall(r"from (\S+) cimport", text) + re.findall(r"cimport (pokereval\.[\w.]+)", text)
        named = [Path("src", *module.split(".")).with_suffix(".pxd") for module in modules]
        named.append(source.with_suffix(".pxd"))
    else:
        names = re.findall(r'(?m)^#\w+ .*"(\S+\.h)"', text)
        named = [folder / name for name in names for folder in (source.parent, KERNELS)]
    return [path for path in named if path.exists()]


def is_stale(target: Path | str, source: Path) -> bool:
    """Whether the target is missing, or older than its source or what that includes at any depth."""
    sources = [source]
    for path in sources:
        sources += [named for named in includes(path) if named not in sources]
    return newer_group(sources, target)


def folder_for(folder: Path, *settings: object) -> Path:
    """Give a folder that holds nothing built with other settings."""
    record = folder / "settings.txt"
    if not record.exists() or record.read_text("utf-8") != repr(settings):
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
        record.write_text(repr(settings), "utf-8")
    return folder


def translate(base: Path, force: bool = False) -> list[Path]:
    """Turn each Cython source into C, and give the files."""
    folder = folder_for(base / "cython", DIRECTIVES, IS_STRICT, Cython.__version__, NUMPY_MAJOR)
    targets = {source: folder / source.with_suffix(".c") for source in CYTHON_SOURCES}
    stale = [str(source) for source, target in targets.items() if force or is_stale(target, source)]
    if stale:
        options = {"include_path": ["src"], "compiler_directives": DIRECTIVES, "nthreads": PROCESSES}
        cythonize(stale, build_dir=str(folder), force=True, **options)
    return list(targets.values())


class Build(build_ext):
    def compile(self, source: Path, folder: Path, macros: list[tuple[str, str]], flags: list[str]) -> str:
        (target,) = self.compiler.object_filenames([str(source)], output_dir=str(folder))
        if self.force or is_stale(target, source):
            headers = [str(KERNELS), numpy.get_include()]
            self.compiler.compile([str(source)], str(folder), macros, headers, extra_postargs=FLAGS + flags)
        return target

    def build_extensions(self) -> None:
        # Not build_temp, which pip makes anew for each editable install.
        base = Path(self.get_finalized_command("build").build_base)
        commands = [getattr(self.compiler, name, None) for name in ("compiler_so", "linker_so")]
        arch = MSVC_ARCH if self.compiler.compiler_type == "msvc" and self.plat_name == "win-amd64" else {}
        settings = commands, FLAGS, arch, MACROS, sys.version, NUMPY_MAJOR
        folder = folder_for(base / f"objects-{sysconfig.get_platform()}-{sys.implementation.cache_tag}", *settings)
        jobs = [
            (family, folder / backend, [(f"PE_BACKEND_{backend}", "1")], arch.get(backend, []))
            for family, backend in BUILDS
        ]
        jobs += [(source, folder, MACROS, []) for source in translate(base, self.force)]
        if not getattr(self.compiler, "initialized", True):
            self.compiler.initialize()  # MSVC would do it in several threads at once
        with ThreadPoolExecutor(CORES) as pool:
            objects = list(pool.map(self.compile, *zip(*jobs, strict=True)))
            for module, own in zip(self.extensions, objects[len(BUILDS) :], strict=True):
                kernels = objects[: len(BUILDS)] if module.name.endswith(".backend") else []
                module.sources, module.language = [], "c"
                module.extra_objects = module.depends = [own, *kernels]
            list(pool.map(self.build_extension, self.extensions))


if __name__ == "__main__":
    setup(ext_modules=MODULES, cmdclass={"build_ext": Build})
