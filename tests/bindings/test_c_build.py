"""Linking and installing the C library."""

import os
import re
import shlex
import shutil

import pytest

import pokereval as pe
from other_languages import build, make, need, output
from pokereval._native.backend import AVAILABLE
from support import ROOT

HEADER = (ROOT / "bindings/pokereval.h").read_text("utf-8")


@pytest.fixture
def built(tmp_path_factory):
    if "-fsanitize" in os.environ.get("CFLAGS", ""):
        pytest.skip("these link as users do, which a library built for the sanitizers does not allow")
    return build("c-library", tmp_path_factory) / "build/c"


def test_it_has_the_functions_of_the_cython_interface():
    declared = (ROOT / "src/pokereval/compiled.pxd").read_text("utf-8")
    functions = re.findall(r"(?m)^cdef (\w+) (\w+)\((.*)\)", declared)
    assert len(functions) == 4
    for result, name, parameters in functions:
        assert f"{result} pokereval_{name}({parameters or 'void'});" in HEADER


@pytest.mark.parametrize("forced", ["", "no such back end", *AVAILABLE])
def test_it_chooses_its_back_end_as_the_package_does(built, tmp_path, forced):
    main = "extern const pe_kernels *pe_kernels_in_use; int main(void) { puts(pe_kernels_in_use->name); }"
    (tmp_path / "chosen.c").write_text(f"#include <stdio.h>\n#include <kernels.h>\n{main}")
    kernels = ROOT / "src/pokereval/_native/kernels"
    output("cc", f"-I{kernels}", "chosen.c", built / "libpokereval.a", "-o", "chosen", cwd=tmp_path)
    chosen = output(tmp_path / "chosen", env={"POKEREVAL_BACKEND": forced}).strip()
    assert chosen == (forced if forced in AVAILABLE else AVAILABLE[0])


def printed_by_the_example():
    hands, board = ["AsKs", "QdQc"], "Qs9s4d"
    lines = [
        f"seat {seat}: {100 * share:.1f}%, {pe.evaluate(hand, board).name()}"
        for seat, (hand, share) in enumerate(zip(hands, pe.equity(hands, board).equity, strict=True))
    ]
    return "\n".join([*lines, "seat 1: Qs appears twice (see the board)\n"])


@pytest.mark.parametrize("compiler", ["cc", "c++"])
def test_the_example_in_c(built, tmp_path, compiler):
    need(compiler)
    source = shutil.copy(ROOT / "examples/from_c.c", tmp_path / ("main.c" if compiler == "cc" else "main.cpp"))
    warnings = ["-Wall", "-Wextra", "-Wpedantic", "-Werror"]
    output(compiler, *warnings, source, f"-I{built}", built / "libpokereval.a", "-o", tmp_path / "main")
    assert output(tmp_path / "main") == printed_by_the_example()


def test_a_program_finds_the_installed_library_by_pkg_config(built, tmp_path):
    need("pkg-config")
    prefix, stage = tmp_path / "R&D #1's", tmp_path / "stage"
    make(built.parent.parent, "install", f"PREFIX={prefix}", f"DESTDIR={stage}")
    assert not prefix.exists()
    (stage / prefix.relative_to("/")).rename(prefix)
    environment = os.environ | {"PKG_CONFIG_PATH": f"{prefix}/lib/pkgconfig"}
    assert output("pkg-config", "--modversion", "pokereval", env=environment).strip() == pe.__version__
    flags = shlex.split(output("pkg-config", "--cflags", "--libs", "pokereval", env=environment))
    output("cc", ROOT / "examples/from_c.c", *flags, f"-Wl,-rpath,{prefix}/lib", "-o", tmp_path / "main")
    assert output(tmp_path / "main") == printed_by_the_example()
    assert (tmp_path / "main").stat().st_size < 100_000 < (prefix / "lib/libpokereval.a").stat().st_size


@pytest.mark.parametrize("prefix", ["~/.local", "relative"])
def test_a_prefix_that_is_not_absolute_is_refused(built, tmp_path, prefix):
    with pytest.raises(AssertionError, match=f"cannot install to {prefix}/include"):
        make(built.parent.parent, "install", f"PREFIX={prefix}", f"DESTDIR={tmp_path}/")
    assert not list(tmp_path.iterdir())


def test_a_static_program_that_only_ranks_leaves_out_the_tables_of_equity_and_names(built, tmp_path):
    (tmp_path / "main.c").write_text("#include <pokereval.h>\nint main(void) { return pokereval_category(1); }")
    output("cc", f"-I{built}", "main.c", built / "libpokereval.a", "-o", "main", cwd=tmp_path)
    assert (tmp_path / "main").stat().st_size < 4_000_000 < (built / "libpokereval.a").stat().st_size / 2


@pytest.mark.parametrize(("target", "is_gcc"), [("x86_64-w64-windows-gnu", False), ("x86_64-w64-mingw32", True)])
def test_a_compiler_for_windows_makes_a_dll(built, tmp_path, target, is_gcc):
    compiler = tmp_path / "compiler"
    compiler.write_text(f"#!/bin/sh\necho {target}\n")
    compiler.chmod(0o755)
    commands = make(tmp_path, "--dry-run", "c-library", f"CC={compiler}")
    assert "pokereval.dll" in commands
    assert ("-Wa," in commands) == is_gcc  # Clang's assembler has no such option


def test_the_example_in_rust(built, tmp_path):
    need("rustc")
    output("rustc", "--edition", "2021", ROOT / "examples/from_rust.rs", "-L", built, "-o", tmp_path / "main")
    assert output(tmp_path / "main") == f"Ok({pe.rank(['AsKs', 'KdQc'], 'Kh9s4d2c9d').tolist()}) Err(2)\n"
