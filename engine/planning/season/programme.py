"""A linear programme whose wishes have a price, so that it always has an answer."""

import math
from collections.abc import Mapping
from itertools import accumulate

Terms = Mapping[int, float]
"""Coefficients, by variable."""


class Programme:
    """Rows are kept as plain lists: the solver's own expressions take longer than the solving."""

    def __init__(self) -> None:
        self._columns: list[tuple[float, float, float]] = []
        self._rows: list[tuple[float, float, Terms]] = []

    def variable(self, least: float = 0, most: float = math.inf, *, worth: float = 0) -> int:
        self._columns.append((-worth, least, most))
        return len(self._columns) - 1

    def equal(self, terms: Terms, value: float) -> None:
        self._rows.append((value, value, terms))

    def at_most(self, terms: Terms, value: float, *, price: float | None = None) -> None:
        """With a `price`, it may be passed at that cost for each unit."""
        slack = {} if price is None else {self.variable(worth=-price): -1}
        self._rows.append((-math.inf, value, {**terms, **slack}))

    def at_least(self, terms: Terms, value: float, *, price: float | None = None) -> None:
        self.at_most({column: -factor for column, factor in terms.items()}, -value, price=price)

    def solve(self) -> list[float]:
        """Each variable's value where the worth of all is greatest."""
        import highspy  # only the commands that plan should pay for loading it

        model = highspy.HighsLp()
        model.num_col_, model.num_row_ = len(self._columns), len(self._rows)
        model.col_cost_, model.col_lower_, model.col_upper_ = map(
            list, zip(*self._columns, strict=True)
        )
        model.row_lower_, model.row_upper_, rows = map(list, zip(*self._rows, strict=True))
        model.a_matrix_.format_ = highspy.MatrixFormat.kRowwise
        model.a_matrix_.start_ = [0, *accumulate(map(len, rows))]
        model.a_matrix_.index_ = [column for row in rows for column in row]
        model.a_matrix_.value_ = [factor for row in rows for factor in row.values()]
        solver = highspy.Highs()  # type: ignore[no-untyped-call]
        # With threads of its own it would hang a worker that forks.
        for option, value in (("output_flag", False), ("threads", 1), ("presolve", "off")):
            solver.setOptionValue(option, value)
        solver.passModel(model)
        solver.run()
        assert solver.getModelStatus() == highspy.HighsModelStatus.kOptimal
        return list(solver.getSolution().col_value)
