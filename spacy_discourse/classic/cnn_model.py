"""The shallow convolutional network, in Thinc."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from thinc.api import Dropout, Model, Ragged, Relu, Softmax, chain, concatenate, reduce_max, with_array


def build_cnn(width: int, windows: Sequence[int], filters: int, classes: int, dropout: float = 0.0) -> Model:
    """From a Ragged of word vectors to each sentence's class probabilities."""
    branches: list[Any] = [
        chain(_windows(size), with_array(Relu(filters, width * size)), reduce_max()) for size in windows
    ]
    model: Model = chain(concatenate(*branches), Dropout(dropout), Softmax(classes, filters * len(windows)))
    for layer in _weighted(model):
        layer.initialize()
    return model


def get_arrays(model: Model) -> list[dict[str, Any]]:
    return [{name: layer.get_param(name).copy() for name in layer.param_names} for layer in _weighted(model)]


def set_arrays(model: Model, arrays: Sequence[dict[str, Any]]) -> None:
    for layer, params in zip(_weighted(model), arrays, strict=True):
        for name, array in params.items():
            layer.set_param(name, array.copy())


def _weighted(model: Model) -> list[Model]:
    return [layer for layer in model.walk() if layer.param_names]


def _windows(size: int) -> Model:
    """Each word beside the next ones of its sentence. Word vectors are fixed, so no gradient goes back."""

    def forward(model: Model, sentences: Any, is_train: bool) -> tuple[Ragged, Callable[[Any], Any]]:
        count, width = sentences.dataXd.shape
        words_left = np.repeat(np.cumsum(sentences.lengths), sentences.lengths) - np.arange(count)
        windows: Any = np.zeros((count, size, width), dtype=np.float32)
        for step in range(size):
            inside = np.flatnonzero(words_left > step)
            windows[inside, step] = sentences.dataXd[inside + step]
        return Ragged(windows.reshape(count, -1), sentences.lengths), lambda _: None

    return Model("windows", forward)
