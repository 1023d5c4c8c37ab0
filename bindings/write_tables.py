"""Writes the tables as C: `python bindings/write_tables.py native|wasm FOLDER`.

The folder gets tables.h, and a C file for each group of tables. For WebAssembly they are packed, and tables.json has
the same text for JavaScript.
"""

import json
import sys
from pathlib import Path

from lookups import Lookups, Table, braces
from packing import pack

HEADING = '#include "library.h"'


def declaration(name: str, table: Table) -> str:
    return f"_Alignas(64) {table.dtype}_t {name}[{table.size}]"


def native_files(lookups: Lookups) -> dict[str, list[str]]:
    files: dict[str, list[str]] = {"tables.h": []}
    for group, tables in lookups.groups.items():
        files[f"{group}.c"] = [HEADING]
        for name, table in tables.items():
            files["tables.h"].append(f"extern const {declaration(name, table)};")
            files[f"{group}.c"].append(f"const {declaration(name, table)} = {braces(table.ravel().tolist())};")
    return files


def wasm_files(lookups: Lookups) -> dict[str, list[str]]:
    files: dict[str, list[str]] = {"tables.h": []}
    texts = {}
    for group, tables in lookups.groups.items():
        files["tables.h"] += [f"extern {declaration(name, table)};" for name, table in tables.items()]
        if group == "heads_up":  # c/equity.c counts these there
            continue
        text = texts[f"{group.upper()}_TEXT"] = "".join(map(pack, tables.values()))
        files["tables.h"] += [f"extern int pe_{group}_is_unpacked;", f"void pe_unpack_{group}(void);"]
        files[f"{group}.c"] = [
            HEADING,
            *(f"{declaration(name, table)};" for name, table in tables.items()),
            f"int pe_{group}_is_unpacked;",
            "#ifdef PE_LENT_TEXT /* JavaScript writes it here */",
            f"POKEREVAL_API char pe_{group}_text[{len(text)}];",
            "#else",
            f"static const char pe_{group}_text[] = {json.dumps(text)};",
            "#endif",
            f"void pe_unpack_{group}(void) {{",
            f"    const char *text = pe_{group}_text;",
            *(f"    text = pe_unpack(text, {name}, {table.size}, {table.itemsize});" for name, table in tables.items()),
            f"    pe_{group}_is_unpacked = 1;",
            "}",
        ]
    return files | {"tables.json": [json.dumps(texts)]}


def main(target: str, folder: str) -> None:
    lookups = Lookups()
    files = {"native": native_files, "wasm": wasm_files}[target](lookups)
    files["tables.h"] += lookups.lines
    # make looks only at tables.h, so that is written last.
    for name in sorted(files, key=lambda name: name == "tables.h"):
        Path(folder, name).write_text("\n".join(files[name]) + "\n", "ascii")


if __name__ == "__main__":
    main(*sys.argv[1:])
