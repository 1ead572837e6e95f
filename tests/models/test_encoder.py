import multiprocessing

import numpy as np
import pytest
from threadpoolctl import threadpool_info, threadpool_limits

from spacy_discourse import set_threads, to_dict
from spacy_discourse.models.encoder import OnnxEncoder, chosen_gpu, float_graph
from spacy_discourse.models.threads import core_count, one_blas_thread, thread_count

TEXT = "昨天下了一场大雨，所以比赛取消了。队员们回到宿舍，看了一晚上录像。"


@pytest.fixture(autouse=True)
def default_threads():
    yield
    set_threads(None)


def test_the_float_graph_agrees_with_the_int8_one(nlp):
    pytest.importorskip("onnx")
    backbone = nlp.get_pipe("missing_topic").backbone
    graph, ids = float_graph(backbone.files["encoder.onnx"], backbone.shape), backbone.tokenizer(TEXT).ids
    assert b"DynamicQuantizeMatMul" not in graph
    exact, rounded = OnnxEncoder(graph, backbone.shape)(ids), backbone.encoder(ids)
    assert np.corrcoef(exact.ravel(), rounded.ravel())[0, 1] > 0.97
    assert chosen_gpu() is None


def test_the_number_of_threads_changes_no_result(nlp):
    records = []
    for count in (1, 3):
        set_threads(count)
        nlp("换一句话。")
        records.append(to_dict(nlp(TEXT * 40)))
    assert records[0] == records[1]


def test_a_worker_takes_one_thread_whatever_its_parent_takes():
    assert thread_count() == core_count()
    set_threads(5)
    with multiprocessing.Pool(1) as pool:
        assert (thread_count(), pool.apply(thread_count)) == (5, 1)


@pytest.mark.parametrize("count", [0, -1, 1.5, "2"])
def test_a_bad_number_of_threads_is_refused(count):
    with pytest.raises(ValueError, match="whole number"):
        set_threads(count)


def test_blas_gets_its_threads_back_from_the_last_to_leave():
    def fewest():
        return min((i["num_threads"] for i in threadpool_info() if "numpy" in i["filepath"]), default=None)

    with threadpool_limits(2, "blas"):
        if fewest() != 2:
            pytest.skip("NumPy has no BLAS of its own whose threads can be set.")
        with one_blas_thread:
            with one_blas_thread:
                pass
            assert fewest() == 1
        assert fewest() == 2
