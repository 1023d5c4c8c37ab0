"""What a benchmark found."""

import platform
from contextlib import suppress
from dataclasses import asdict, dataclass, field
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
        Hands that it gets wrong or fails on, any numbering of the cards that would make it right, why it was skipped,
        or that a sample stood in for every hand.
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
    wrong : dict of str to int, or None
        How many hands it got wrong, by the name of their true `Category`, or "NO_LOW". None unless it answered all.
        The counts are estimates where two ranks got one answer, or one rank got more than four.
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
    wrong: dict[str, int] | None = field(default=None, hash=False, repr=False)

    def to_dict(self) -> JsonDict:
        """Convert to data that is fit for `json.dumps`.

        Returns
        -------
        dict
            Every attribute, but `wrong` only where it was counted.
        """
        return {name: value for name, value in asdict(self).items() if name != "wrong" or value is not None}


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
    _given: tuple[str, ...] = field(default=(), repr=False)  # the evaluators that the caller gave

    @property
    def _unchecked(self) -> list[str]:
        checked = {result.evaluator for result in self.results if result.status != "skipped"}
        return [name for name in self._given if name not in checked]

    @property
    def ok(self) -> bool:
        """Whether no evaluator was wrong, and each that was given to `run` was checked on some workload."""
        statuses = {result.status for result in self.results}
        return "right" in statuses and "wrong" not in statuses and not self._unchecked

    def to_dict(self) -> JsonDict:
        """Convert to data that is fit for `json.dumps`.

        Returns
        -------
        dict
            Every attribute, and `ok`.
        """
        public = {name: value for name, value in asdict(self).items() if not name.startswith("_")}
        return {**public, "results": [result.to_dict() for result in self.results], "ok": self.ok}

    def __str__(self) -> str:
        width = max(len(result.evaluator) for result in self.results)
        first = max(11, *(len(result.workload) for result in self.results))
        figures = f"{'hands':>11}  {'M hands/s':>9}  spread over runs"
        lines = [f"{'workload':{first}}  {'evaluator':{width}}  {'check':7}  {figures}"]
        for result in self.results:
            line = f"{result.workload:{first}}  {result.evaluator:{width}}  {result.status:7}  "
            if result.hands_per_second and result.slowest and result.fastest:
                line += f"{result.hands:11,}  {result.hands_per_second / 1e6:9.4g}  "
                line += f"{result.slowest / 1e6:.4g} to {result.fastest / 1e6:.4g} in {result.runs}"
            lines.append(line + ("; " if result.runs and result.detail else "") + result.detail)
        lines += [f"{name} did no workload, so nothing was checked" for name in self._unchecked]
        versions = ", ".join(f"{name} {version}" for name, version in self.versions.items())
        width_note = f" in {self.vector_bits}-bit vectors" if self.vector_bits else ""
        return "\n".join([*lines, f"One thread of {self.cpu}, {self.backend} back end{width_note}; {versions}"])


def cpu_name() -> str:
    with suppress(OSError):
        for line in Path("/proc/cpuinfo").read_text().splitlines():
            if line.startswith("model name"):
                return line.partition(":")[2].strip()
    return platform.processor() or platform.machine()
