"""What `equity` returns."""

from dataclasses import dataclass, fields

import numpy as np
from numpy.typing import NDArray

from pokereval._base.exports import public
from pokereval._base.types import JsonDict
from pokereval._pots.results import aligned_rows


@public
@dataclass(frozen=True, eq=False, repr=False)
class Equity:
    """What `equity` returns. Each array has an entry for each player, and ``str`` lays them out.

    Attributes
    ----------
    equity : ndarray of float64
        The expected share of the pot.
    win : ndarray of float64
        The chance of taking the whole pot.
    tie : ndarray of float64
        The chance of taking a part of it.
    stderr : ndarray of float64
        The standard error of `equity`; 0 where it is exact.
    exact : bool
        Whether the deals were counted, not sampled.
    deals : int
        How many deals were counted or sampled.
    """

    equity: NDArray[np.float64]
    win: NDArray[np.float64]
    tie: NDArray[np.float64]
    stderr: NDArray[np.float64]
    exact: bool
    deals: int

    def to_dict(self) -> JsonDict:
        """Convert to data that is fit for `json.dumps`.

        Returns
        -------
        dict
            Every attribute, with lists for arrays.
        """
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
