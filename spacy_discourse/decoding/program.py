"""The integer program for event order (Zheng, Li and Zhu 2016), grown only as far as the scores need.

Only `before` is constrained, so a pair has two 0/1 variables, one for each direction. With neither set it
takes the likelier of `overlap` and `unknown`, and `gains[a, b]` is what a before b scores over that.
"""

from concurrent.futures import ThreadPoolExecutor
from functools import cache
from importlib import import_module
from typing import Any

import numpy as np

from .partial_order import PartialOrder

# Limits on work, not on time, so that the answer is the same on a busy machine.
MAX_ROUNDS = 20
MAX_NEW_TRIANGLES = 200
MAX_TRIANGLES = 2000
MAX_INTEGERS = 40
_TOLERANCE = 1e-5
# A triangle says: (a before b) + (b before c) - (a before c) <= 1.
_SIGNS = (1, 1, -1)


def best_order(
    gains: np.ndarray,
    required: PartialOrder,
    all_constraints: bool = False,
    max_triangles: int = MAX_TRIANGLES,
) -> np.ndarray:
    """The transitive `before` matrix of highest gain that extends `required`; past the limits, a good one.

    The linear relaxation is solved first: it is far quicker, and its optimum is nearly always integral.
    A variable is declared integer only once it has come out fractional.
    """
    is_open = required.open_pairs()
    events = np.arange(len(gains))
    favoured = (gains > 0) & np.where(events[:, None] < events, gains >= gains.T, gains > gains.T)
    before = required.before | (is_open & favoured)
    if not all_constraints and not (before @ before > before).any():
        return before
    values = before.astype(float)
    triangles = np.empty((0, 3), dtype=int)
    integer = np.zeros_like(is_open)
    for _ in range(MAX_ROUNDS):
        violated = (
            _every_triangle(len(gains)) if all_constraints and not len(triangles) else _violated(values)
        )
        if not len(violated):
            fractional = abs(values - values.round()) > _TOLERANCE
            if not fractional.any():
                return values > 0.5
            integer |= is_open if all_constraints else fractional
        triangles = np.concatenate([triangles, violated])
        if not all_constraints and (len(triangles) > max_triangles or integer.sum() > MAX_INTEGERS):
            break
        values = _solve(gains, values, is_open, triangles, integer)
    return _greedy_order(gains, values, required)


def _every_triangle(size: int) -> np.ndarray:
    a, b, c = np.ogrid[:size, :size, :size]
    return np.argwhere((a != b) & (b != c) & (a != c))


def _violated(values: np.ndarray) -> np.ndarray:
    """Triples with a before b before c but not a before c; of too many, an even sample."""
    excess = values[:, :, None] + values[None, :, :] - values[:, None, :]
    triangles = np.argwhere(excess > 1 + _TOLERANCE)
    return triangles[:: len(triangles) // MAX_NEW_TRIANGLES + 1]


@cache
def _pulp() -> Any:
    """PuLP keeps the errors of its optional imports, and so its importer's frames: a whole text's vectors."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(import_module, "pulp").result()


def _solve(
    gains: np.ndarray, values: np.ndarray, is_open: np.ndarray, triangles: np.ndarray, integer: np.ndarray
) -> np.ndarray:
    """New values for the open pairs in `triangles`; every other pair keeps its best label."""
    pulp = _pulp()
    sides = triangles[:, [0, 1, 0]], triangles[:, [1, 2, 2]]
    touched, implied = np.zeros_like(is_open), np.zeros_like(is_open)
    touched[sides] = implied[triangles[:, 0], triangles[:, 2]] = True
    # A direction that gains nothing, and that no triangle can force, stays at 0.
    is_free = (touched | touched.T) & is_open & (implied | (gains > 0))
    pairs = np.argwhere(is_free).tolist()
    if not pairs:
        return values

    # PuLP's operators copy at every step, which would be most of the time. The quick way differs by version.
    weighted_sum = getattr(pulp, "lpSum_vars_coefs", pulp.LpAffineExpression)
    problem = pulp.LpProblem("event_order", pulp.LpMaximize)
    before = {
        (a, b): problem.add_variable(f"before_{a}_{b}", 0, 1, "Integer" if integer[a, b] else "Continuous")
        for a, b in pairs
    }
    problem += weighted_sum(list(zip(before.values(), gains[is_free].tolist(), strict=True)))
    for a, b in np.argwhere(np.triu(is_free & is_free.T)).tolist():
        problem.addConstraint(weighted_sum([(before[a, b], 1), (before[b, a], 1)]) <= 1)
    room = 1 - np.where(is_free, 0, values)[sides] @ _SIGNS
    for (a, b, c), limit in zip(triangles.tolist(), room.tolist(), strict=True):
        terms = zip(((a, b), (b, c), (a, c)), _SIGNS, strict=True)
        if free := [(before[pair], sign) for pair, sign in terms if pair in before]:
            problem.addConstraint(weighted_sum(free) <= limit)

    problem.solve(pulp.HiGHS(msg=False, threads=1, gapRel=0, presolve="off"))
    solved = values.copy()
    solved[is_free] = [variable.value() for variable in before.values()]
    return solved


def _greedy_order(gains: np.ndarray, values: np.ndarray, required: PartialOrder) -> np.ndarray:
    """Take pairs one by one, those the last solution was surest of first, while they add to the gain."""
    order = required.copy()
    pairs = np.argwhere((gains > 0) & required.open_pairs())
    index = tuple(pairs.T)
    for a, b in pairs[np.lexsort((-gains[index], -values[index].round(3)))].tolist():
        order.add(a, b, gains)
    return order.before
