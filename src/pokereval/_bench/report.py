"""What a benchmark found."""

import platform
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any


@dataclass(frozen=True)
class Result:
    """One evaluator on one workload. The speeds are hands a second: the median run, the slowest and the fastest."""

    evaluator: str
    workload: str
    status: str  # "right", "wrong" or "skipped"
    detail: str = ""  # two hands that it gets wrong, or why it was skipped
    hands: int = 0
    hands_per_second: float | None = None
    slowest: float | None = None
    fastest: float | None = None
    runs: int = 0

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)


@dataclass(frozen=True)
class Report:
    results: tuple[Result, ...]
    cpu: str
    backend: str
    vector_bits: int  # of pokereval's ranking kernel; 0 for the scalar one
    versions: dict[str, str]

    @property
    def ok(self) -> bool:
        """No evaluator was wrong."""
        return all(result.status != "wrong" for result in self.results)

    def to_dict(self) -> dict[str, Any]:
        return {**asdict(self), "results": [result.to_dict() for result in self.results], "ok": self.ok}

    def __str__(self) -> str:
        width = max(len(result.evaluator) for result in self.results)
        lines = [
            f"{'workload':10}  {'evaluator':{width}}  {'check':7}  {'hands':>9}  {'M hands/s':>9}  spread over runs"
        ]
        for result in self.results:
            line = f"{result.workload:10}  {result.evaluator:{width}}  {result.status:7}  "
            if result.hands_per_second and result.slowest and result.fastest:
                line += f"{result.hands:9,}  {result.hands_per_second / 1e6:9.4g}  "
                line += f"{result.slowest / 1e6:.4g} to {result.fastest / 1e6:.4g} in {result.runs}"
            lines.append(line + result.detail)
        versions = ", ".join(f"{name} {version}" for name, version in self.versions.items())
        width_note = f" in {self.vector_bits}-bit vectors" if self.vector_bits else ""
        return "\n".join([*lines, f"One thread of {self.cpu}, {self.backend} back end{width_note}; {versions}"])


def cpu_name() -> str:
    with suppress(OSError):
        for line in Path("/proc/cpuinfo").read_text().splitlines():
            if line.startswith("model name"):
                return line.partition(":")[2].strip()
    return platform.processor() or platform.machine()
