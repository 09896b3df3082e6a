"""The weights of the signs, as `make fit` wrote them."""

FITTED: dict[str, float] = {}
