import numpy as np
import pytest

from spacy_discourse.training.slimming import drop_inputs


@pytest.mark.parametrize("groups", [8, 4])
def test_inputs_that_repeat_others_are_dropped_at_no_cost(groups):
    random = np.random.default_rng(0)
    distinct, matrix = random.normal(size=(500, 4)), random.normal(size=(3, 9))
    inputs = np.column_stack([distinct, distinct * 2 + 1, np.ones(500)])
    kept, refitted = drop_inputs(matrix, inputs.T @ inputs, groups, groups // 2)
    assert sorted(kept % 4) == [0, 1, 2, 3]
    found = inputs[:, kept] @ refitted[:, kept].T + refitted[:, -1]
    np.testing.assert_allclose(found, inputs @ matrix.T, atol=0.1)
