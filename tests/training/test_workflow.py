"""The whole spaCy project, on a tiny encoder and a few passages that the project wrote."""

import json
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import numpy as np
import pytest
from spacy.cli.train import train

from spacy_discourse import to_dict
from spacy_discourse.models import large
from spacy_discourse.models.encoder import OnnxEncoder
from spacy_discourse.models.float_encoder import FloatEncoder
from spacy_discourse.models.graph import build_graph, read_graph
from spacy_discourse.pipeline.loading import build_pipeline
from spacy_discourse.results.jsonl import write_records
from spacy_discourse.results.record import LAYERS

torch = pytest.importorskip("torch")
transformers = pytest.importorskip("transformers")
ROOT = Path(__file__).parents[2]


def write_tiny_encoder(folder, texts):
    from tokenizers import BertWordPieceTokenizer

    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *sorted(set("".join(texts)))]
    torch.manual_seed(0)
    sizes = {"hidden_size": 32, "num_hidden_layers": 2, "num_attention_heads": 2, "intermediate_size": 64}
    transformers.BertModel(transformers.BertConfig(vocab_size=len(pieces), **sizes)).save_pretrained(folder)
    BertWordPieceTokenizer({piece: i for i, piece in enumerate(pieces)}).save(str(folder / "tokenizer.json"))


def run_project(folder, name):
    variables = {"manifest": "manifest.tsv", "datasets": "own", "labels": "labels", "weights": "weights"}
    variables |= {"encoder": folder / "tiny", "large_encoder": folder / "tiny", "report": "accuracy.md"}
    variables |= {"layers": 1, "large_steps": 40, "steps": 4, "plugin": "plugin"}
    variables |= {"compiled": "false", "units": 32, "heads": 1, "slim_steps": 4}
    options = [f"--vars.{key}={value}" for key, value in variables.items()]
    command = [sys.executable, "-m", "spacy", "project", "run", name, str(folder), *options]
    run = subprocess.run(command, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout[-3000:] + run.stderr[-3000:]


@pytest.fixture(scope="module")
def project(tmp_path_factory, written):
    folder = tmp_path_factory.mktemp("project")
    shutil.copy(ROOT / "project.yml", folder)
    shutil.copytree(ROOT / "configs", folder / "configs")
    splits = ["train"] * 8 + ["dev"] * 2 + ["test"] * 2
    records = [
        r | {"meta": r["meta"] | {"split": s, "set": s}} for r, s in zip(written, splits, strict=False)
    ]
    write_records(folder / "labels/all.jsonl", records)
    write_tiny_encoder(folder / "tiny", [record["text"] for record in records])
    (folder / "manifest.tsv").write_text((ROOT / "assets/corpora.tsv").read_text().splitlines()[0] + "\n")
    shutil.copy(ROOT / "assets/sources.tsv", folder)
    (folder / "plugin").mkdir()
    (folder / "plugin/pyproject.toml").write_text('[project]\nname = "stand-in"\nversion = "1"\n')
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv(large.CACHE_VARIABLE, str(folder / "cache"))
        run_project(folder, "all")
        yield folder


@pytest.mark.parametrize("size", ["sm", "lg"])
def test_the_exported_weights_run(project, size):
    record = to_dict(build_pipeline("zh", str(project / "weights" / size))("雨停了，我们出发了。"))
    assert all(layer in record for layer in LAYERS)


def test_the_default_encoder_is_slimmed(project):
    encoder = FloatEncoder.load(project / "weights/sm")
    assert encoder.shape.attention_heads == 1
    assert encoder.arrays["encoder.layer.0.attention.self.key.weight"].shape == (16, 32)
    assert encoder.arrays["encoder.layer.0.output.dense.weight"].shape == (32, 32)


def test_weights_refuse_a_language_that_they_never_saw(project):
    with pytest.raises(ValueError, match="read only zh, not 'en'"):
        build_pipeline("en", str(project / "weights/lg"))


def test_the_report_and_the_wheels_are_written(project):
    assert "| " in (project / "accuracy.md").read_text(encoding="utf-8")
    assert len(list(project.glob("packages/*.whl"))) == 2
    with zipfile.ZipFile(next(project.glob("packages/zh_discourse_sm-*.whl"))) as wheel:
        meta = json.loads(wheel.read("zh_discourse_sm/meta.json"))
    assert meta["sources"] and "Non-commercial" in meta["license"] and meta["performance"]


def test_the_int8_graph_agrees_with_torch_and_dequantises(project):
    from spacy_discourse.training.torch_encoder import TorchEncoder

    encoder, ids = FloatEncoder.load(project / "training/large/model-last/trainer"), np.arange(700) % 200 + 5
    graph = build_graph(encoder)
    expected = TorchEncoder(encoder)([ids]).detach().numpy()
    np.testing.assert_allclose(OnnxEncoder(graph, encoder.shape)(ids), expected, atol=0.1)
    restored = read_graph(graph)
    assert restored.keys() == encoder.arrays.keys()
    assert all(
        abs(restored[name] - array).max() <= abs(array).max() / 100 for name, array in encoder.arrays.items()
    )


def test_the_inputs_means_cut_the_rounding_error_of_an_encoder_with_outliers(project):
    from spacy_discourse.training.activations import mean_over_inputs

    encoder, ids = FloatEncoder.load(project / "training/base-large"), np.arange(5, 100)
    encoder.arrays["embeddings.LayerNorm.bias"][0] = 50
    encoder.arrays["encoder.layer.0.attention.self.value.weight"][:] *= 30
    means = mean_over_inputs(encoder, ["雨停了，我们出发了。"], lambda rows: rows.sum(axis=0))
    graphs = build_graph(encoder, int8=False), build_graph(encoder), build_graph(encoder, means=means)
    exact, plain, evened = (OnnxEncoder(graph, encoder.shape)(ids) for graph in graphs)
    assert abs(evened - exact).mean() < abs(plain - exact).mean() / 2
    assert read_graph(graphs[2]).keys() == encoder.arrays.keys()


def test_the_shipped_adapters_rebuild_the_trained_encoder(project):
    trained = FloatEncoder.load(project / "training/large/model-last/trainer").arrays
    base = FloatEncoder.load(project / "training/base-large").arrays
    rebuilt = large.adapted_encoder(project / "weights/lg").arrays
    name = "encoder.layer.0.output.dense.weight"
    assert abs(rebuilt[name] - trained[name]).max() < abs(base[name] - trained[name]).max() / 100


def test_another_base_encoder_is_refused(project, tmp_path, monkeypatch):
    shutil.copytree(project / "tiny", tmp_path / "changed")
    (tmp_path / "changed/config.json").write_text("{}")
    monkeypatch.setenv(large.BASE_VARIABLE, str(tmp_path / "changed"))
    monkeypatch.setenv(large.CACHE_VARIABLE, str(tmp_path / "cache"))
    with pytest.raises(ValueError, match="config.json is not the file"):
        large.built_backbone(project / "weights/lg")


def test_two_processes_share_one_build_and_later_calls_need_no_base(project, tmp_path, monkeypatch):
    monkeypatch.setenv(large.CACHE_VARIABLE, str(tmp_path))
    weights = str(project / "weights/lg")
    script = f"from spacy_discourse.models.weights import load_backbone as f; print(f({weights!r}).key)"
    runs = [subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE) for _ in range(2)]
    first, second = (run.communicate()[0] for run in runs)
    assert first == second != b""
    monkeypatch.setenv(large.BASE_VARIABLE, str(tmp_path / "gone"))
    assert (large.built_backbone(project / "weights/lg") / "encoder.onnx").exists()


def test_training_starts_from_int8_weights_and_resumes(project, monkeypatch, capsys):
    monkeypatch.chdir(project)
    overrides = {
        "paths.start_from": "weights/sm",
        "training.max_steps": 4,
        "components.trainer.checkpoint_every": 3,
    }
    heads = []
    for output in ("first", "second"):
        train("configs/default.cfg", output, overrides=overrides)
        assert ("Resuming from step 3" in capsys.readouterr().out) == (output == "second")
        heads.append(np.load(f"{output}/model-last/trainer/missing_topic.npz")["gap/left.W"])
    np.testing.assert_allclose(*heads, atol=0.01)


def test_the_teacher_answers_every_piece_with_probabilities(project):
    from spacy_discourse.training.teach import taught_batches

    batch = next(taught_batches(project / "training/taught", 300))
    assert all(each.vectors.shape == (len(each.text.ids), 32) for each in batch)
    lesson = batch[0].text.lessons["missing_topic"]["gap"]
    answers = lesson.answers["source"]
    assert len(answers.items) > len(lesson.items.pairs)
    np.testing.assert_allclose(np.bincount(answers.items, answers.weights), 1, atol=0.05)


def test_lessons_of_two_teachers_are_never_mixed(project):
    from spacy_discourse.training.__main__ import teach

    with pytest.raises(ValueError, match="another teacher"):
        teach(
            str(project / "weights/sm"),
            project / "training/base",
            project / "data/raw.jsonl",
            project / "training/taught",
        )


def test_the_large_model_resumes_from_its_exported_adapters(project, monkeypatch):
    monkeypatch.chdir(project)
    train(
        "configs/large.cfg", "resumed", overrides={"paths.start_from": "weights/lg", "training.max_steps": 1}
    )
    before, after = np.load("weights/lg/adapters.npz"), np.load("resumed/model-last/trainer/adapters.npz")
    name = "encoder.layer.0.output.dense.weight:up"
    assert 0 < abs(after[name] - before[name]).max() < abs(before[name]).max() / 2


@pytest.mark.parametrize("frozen", [False, True])
def test_the_torch_encoder_agrees_with_transformers(project, frozen):
    from spacy_discourse.training.torch_encoder import TorchEncoder

    encoder, ids = TorchEncoder(FloatEncoder.load(project / "training/base-large")), np.arange(5, 60)
    marked = torch.tensor([[2, *ids, 3]])
    expected = transformers.BertModel.from_pretrained(project / "tiny")(marked)[0][0, 1:-1]
    found = (encoder.freeze() if frozen else encoder)([ids[::-1], ids])[len(ids) :]
    torch.testing.assert_close(found, expected, atol=0.02, rtol=0)


def test_the_int8_product_passes_gradients_like_a_float_one():
    from spacy_discourse.training.torch_layer import _Int8Product, to_int8

    torch.manual_seed(0)
    inputs, matrix, later = torch.randn(20, 64, requires_grad=True), torch.randn(48, 64), torch.randn(20, 48)
    numbers, scales = to_int8(matrix)
    _Int8Product.apply(inputs, numbers, scales[:, 0]).backward(later)
    assert (inputs.grad - later @ matrix).norm() < 0.02 * (later @ matrix).norm()
