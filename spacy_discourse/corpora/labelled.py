"""The corpora that people labelled, by name. A reader takes the folder that `fetch` fills."""

from collections.abc import Callable, Iterator
from pathlib import Path

from . import cec, cedcc, cfn, discogem, gcdt, gdtb, mzprt, semeval, ted_cdb, temporal_trees, ud
from .base import Record

# A name is its records' `meta.corpus`, except that gdtb also yields its out-of-domain test, gdtb-ood.
LABELLED: dict[str, Callable[[Path], Iterator[Record]]] = {
    "cec": cec.read,
    "cedcc": cedcc.read,
    "cfn": cfn.read,
    "discogem": discogem.read,
    "gcdt": gcdt.read,
    "gdtb": gdtb.read,
    "grimm": temporal_trees.read_grimm,
    "mzprt": mzprt.read,
    "semeval": semeval.read,
    "ted-cdb": ted_cdb.read,
    "ud": ud.read,
    "wikinews": temporal_trees.read_wikinews,
}
