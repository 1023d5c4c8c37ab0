"""What a benchmark found."""

import platform
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path

from pokereval._base.exports import public_in
from pokereval._base.types import JsonDict


@public_in("pokereval.bench")
@dataclass(frozen=True)
class Result:
    """How one evaluator did on one workload.

    Attributes
    ----------
    evaluator : str
        Its name.
    workload : str
        The workload's name.
    status : {"right", "wrong", "skipped"}
        The verdict.
    detail : str
        Hands that it gets wrong or fails on, why it was skipped, or that a sample stood in for every hand.
    hands : int
        How many hands it was given.
    hands_per_second : float or None
        The speed of its median run.
    slowest : float or None
        The speed of its slowest run.
    fastest : float or None
        The speed of its fastest run.
    runs : int
        How many runs were timed.
    """

    evaluator: str
    workload: str
    status: str
    detail: str = ""
    hands: int = 0
    hands_per_second: float | None = None
    slowest: float | None = None
    fastest: float | None = None
    runs: int = 0

    def to_dict(self) -> JsonDict:
        """Convert to data that is fit for `json.dumps`.

        Returns
        -------
        dict
            Every attribute.
        """
        return asdict(self)


@public_in("pokereval.bench")
@dataclass(frozen=True)
class Report:
    """What `run` found. ``str`` lays it out for people.

    Attributes
    ----------
    results : tuple of Result
        One for each workload and evaluator.
    cpu : str
        The processor's name.
    backend : str
        The kernels that pokereval used.
    vector_bits : int
        The width of its ranking kernel; 0 for the scalar one.
    versions : dict of str to str
        The versions of Python and of each package.
    """

    results: tuple[Result, ...]
    cpu: str
    backend: str
    vector_bits: int
    versions: dict[str, str]

    @property
    def ok(self) -> bool:
        """Whether no evaluator was wrong."""
        return all(result.status != "wrong" for result in self.results)

    def to_dict(self) -> JsonDict:
        """Convert to data that is fit for `json.dumps`.

        Returns
        -------
        dict
            Every attribute, and `ok`.
        """
        return {**asdict(self), "results": [result.to_dict() for result in self.results], "ok": self.ok}

    def __str__(self) -> str:
        width = max(len(result.evaluator) for result in self.results)
        lines = [
            f"{'workload':11}  {'evaluator':{width}}  {'check':7}  {'hands':>11}  {'M hands/s':>9}  spread over runs"
        ]
        for result in self.results:
            line = f"{result.workload:11}  {result.evaluator:{width}}  {result.status:7}  "
            if result.hands_per_second and result.slowest and result.fastest:
                line += f"{result.hands:11,}  {result.hands_per_second / 1e6:9.4g}  "
                line += f"{result.slowest / 1e6:.4g} to {result.fastest / 1e6:.4g} in {result.runs}"
            lines.append(line + ("; " if result.runs and result.detail else "") + result.detail)
        versions = ", ".join(f"{name} {version}" for name, version in self.versions.items())
        width_note = f" in {self.vector_bits}-bit vectors" if self.vector_bits else ""
        return "\n".join([*lines, f"One thread of {self.cpu}, {self.backend} back end{width_note}; {versions}"])


def cpu_name() -> str:
    with suppress(OSError):
        for line in Path("/proc/cpuinfo").read_text().splitlines():
            if line.startswith("model name"):
                return line.partition(":")[2].strip()
    return platform.processor() or platform.machine()
