"""What `equity` returns."""

from dataclasses import dataclass, fields
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pokereval._pots.records import aligned_rows


@dataclass(frozen=True, eq=False, repr=False)
class Equity:
    """Per player: `win` takes the whole pot and `tie` a part of it. `deals` were counted if `exact`, else sampled."""

    equity: NDArray[np.float64]
    win: NDArray[np.float64]
    tie: NDArray[np.float64]
    stderr: NDArray[np.float64]
    exact: bool
    deals: int

    def to_dict(self) -> dict[str, Any]:
        values = {field.name: getattr(self, field.name) for field in fields(self)}
        return {name: value.tolist() if isinstance(value, np.ndarray) else value for name, value in values.items()}

    def __eq__(self, other: object) -> bool:
        return self.to_dict() == other.to_dict() if isinstance(other, Equity) else NotImplemented

    @property
    def _method(self) -> str:
        return f"{'exact' if self.exact else 'sampled'}, over {self.deals:,} deals"

    def __repr__(self) -> str:
        return f"<Equity {', '.join(f'{share:.2%}' for share in self.equity)}: {self._method}>"

    def __str__(self) -> str:
        columns = {"equity": self.equity, "win": self.win, "tie": self.tie} | (
            {} if self.exact else {"stderr": self.stderr}
        )
        rows = [[str(p), *(f"{column[p]:.3%}" for column in columns.values())] for p in range(len(self.equity))]
        return "\n".join([*aligned_rows([["player", *columns], *rows]), self._method])
