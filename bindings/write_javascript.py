"""Joins the modules of js/ into files that stand alone: `python bindings/write_javascript.py BUILT OUT`.

BUILT has code.wasm and tables.json, which the modules import as "./generated.mjs". A script that holds these works at
once, with nothing to fetch or await, wherever it is imported or bundled. No two modules may share a top-level name.
"""

import json
import re
import shutil
import sys
from pathlib import Path

from pokereval._cards.names import NAMES
from pokereval._version import VERSION

SOURCE = Path(__file__).with_name("js")


def joined(modules: list[str], exports: list[str], generated: dict[str, object]) -> str:
    """Each module must come after those that it imports."""
    code = "\n".join((SOURCE / f"{module}.mjs").read_text("utf-8") for module in modules)
    code = re.sub(r"(?m)^import [^;]*;\n|^export ", "", code)
    lines = [f"/*! pokereval {VERSION}, under the MIT licence */"]
    lines += [f"const {name} = {json.dumps(value)};" for name, value in generated.items() if name in code]
    return "\n".join([*lines, code, f"export {{ {', '.join(exports)} }};\n"])


def main(built: Path, out: Path) -> None:
    # In hexadecimal, gzip still finds the code's repeats. In base 64 it would gzip a third larger.
    generated = {"CODE_IN_HEX": (built / "code.wasm").read_bytes().hex(), "CARD_NAMES": NAMES}
    generated |= json.loads((built / "tables.json").read_text("ascii"))
    for declarations in SOURCE.glob("*.d.mts"):
        shutil.copy(declarations, out)

    modules, exports = ["module", "cards", "ranking"], ["rank", "rankHands", "category"]
    (out / "holdem.mjs").write_text(joined(modules, exports, generated), "utf-8")
    modules += ["arguments", "deals"]
    exports += ["rankOmaha", "evaluate", "showdown", "equity", "equityAgainst"]
    (out / "pokereval.mjs").write_text(joined(modules, exports, generated), "utf-8")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
