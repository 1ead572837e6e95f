import csv
import io
import json
import subprocess
import sys
from pathlib import Path

import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st
from typer.testing import CliRunner

from spacy_discourse import to_dict
from spacy_discourse.cli import app
from spacy_discourse.jobs.items import JobError
from spacy_discourse.models.encoder import OnnxEncoder
from spacy_discourse.training.corrections import Correction, read_corrections
from spacy_discourse.training.leftovers import RelationCleaner, clean_gaps
from spacy_discourse.training.retrain import hold_out

REASONS = ["下雨了", "停电了", "天黑了", "路断了", "人太少", "风太大"]
CAUSES = [f"因为{reason}，所以比赛取消了。" for reason in REASONS]
CONCESSIONS = [f"虽然{reason}，但是比赛没有停。" for reason in REASONS]
TEXT = "小林买了一把伞，是蓝色的，所以很显眼。"
HEADER = "doc_id,arg1,arg1_start,arg1_end,arg2,arg2_start,arg2_end,label,subtype,role1,role2\n"


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("a.txt").write_text(TEXT, encoding="utf-8")


def run(command, status=0):
    result = CliRunner().invoke(app, command.split(), catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result.output


def write_lines(name, records):
    Path(name).write_text("".join(json.dumps(record) + "\n" for record in records))


def relabelled(nlp, texts, label):
    """Output with only the label changed: its scores, subtype and roles are stale."""
    records = [to_dict(nlp(text)) for text in texts]
    for record in records:
        record["compound_relations"][0]["label"] = label
    return records


def rows_of(layer, content, encoding="utf-8"):
    Path("rows.csv").write_bytes(content.encode(encoding))
    [(_, record)] = read_corrections("rows.csv", [layer], "a.txt")
    assert record["text"] == TEXT and record["partial"] == [layer]
    return record[layer]


def test_a_corrected_label_wins_and_the_other_components_stay(nlp, monkeypatch):
    write_lines("data.jsonl", relabelled(nlp, CAUSES, "coordinate") * 2)
    encoded, encode = [], OnnxEncoder.__call__
    monkeypatch.setattr(OnnxEncoder, "__call__", lambda self, ids: encoded.append(1) or encode(self, ids))
    report = run("retrain data.jsonl out --rate 0.002")
    assert len(encoded) == len(CAUSES)
    assert ["compound_relations", "label", "2", "0.0", "100.0"] in map(str.split, report.splitlines())
    retrained = spacy.load("out")
    assert retrained(CAUSES[0])._.compound_relations[0].label == "coordinate"
    assert nlp(CAUSES[0])._.compound_relations[0].label == "causal"
    assert not any(name == "coordinate\tcause" for name in labels_of(retrained)["subtype"])
    for name in ("implicit_relation", "frame_discourse", "event_timeline", "missing_topic"):
        assert retrained.get_pipe(name).task.to_bytes() == nlp.get_pipe(name).task.to_bytes()


def labels_of(nlp):
    return nlp.get_pipe("compound_relation").task.heads["relation"].labels


def test_a_label_set_of_ones_own_replaces_the_shipped_one(nlp):
    write_lines("data.jsonl", relabelled(nlp, CAUSES, "顺") + relabelled(nlp, CONCESSIONS, "逆"))
    assert "new labels: 逆, 顺" in run("retrain data.jsonl out")
    doc = spacy.load("out")("因为他病了，所以没来。虽然他病了，但是还是来了。")
    assert [(r.label, r.subtype, set(r.scores)) for r in doc._.compound_relations] == [
        ("顺", None, {"顺", "逆"}),
        ("逆", None, {"顺", "逆"}),
    ]


def test_a_new_label_beside_shipped_ones_is_added(nlp):
    write_lines("data.jsonl", relabelled(nlp, CAUSES, "causal") + relabelled(nlp, CONCESSIONS, "逆"))
    run("retrain data.jsonl out --hold-out 0")
    retrained = spacy.load("out")
    assert labels_of(retrained)["label"] == [*labels_of(nlp)["label"], "逆"]
    assert [retrained(t)._.compound_relations[0].label for t in (CAUSES[0], CONCESSIONS[0])] == [
        "causal",
        "逆",
    ]


def test_training_that_only_harms_dev_changes_nothing(nlp):
    write_lines("data.jsonl", relabelled(nlp, CAUSES, "coordinate"))
    write_lines("dev.jsonl", relabelled(nlp, CAUSES, "causal"))
    assert "left as it was" in run("retrain data.jsonl out --dev dev.jsonl --rate 0.02 --epochs 2")
    assert (
        spacy.load("out").get_pipe("compound_relation").to_bytes()
        == nlp.get_pipe("compound_relation").to_bytes()
    )


@pytest.mark.parametrize(
    ("layer", "column", "value", "outcome"),
    [
        ("compound_relations", "label", "", lambda doc: doc._.compound_relations == []),
        ("missing_topics", "source", "", lambda doc: doc._.missing_topics == []),
        ("events", "type", "sport", lambda doc: {event.type for event in doc._.timeline} == {"sport"}),
        ("frames", "name", "运动", lambda doc: {frame.name for frame in doc._.frames} == {"运动"}),
    ],
)
def test_edited_rows_are_learned(layer, column, value, outcome):
    texts = [f"{name}跑进了球场，然后踢了一脚球。" for name in ("小林", "老周", "哥哥", "队长")]
    Path("texts.csv").write_text("\n".join(["text", *texts]), encoding="utf-8")
    rows = list(csv.DictReader(io.StringIO(run(f"analyze texts.csv --layer {layer}").lstrip("\ufeff"))))
    with open("rows.csv", "w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, rows[0])
        writer.writeheader()
        writer.writerows(row | {column: value} for row in rows)
    run(f"retrain rows.csv out --layer {layer} --texts texts.csv --rate 0.002")
    assert outcome(spacy.load("out")(texts[0]))


@pytest.mark.parametrize(("encoding", "separator"), [("gb18030", ","), ("utf-16", "\t"), ("utf-8-sig", ";")])
def test_rows_as_spreadsheets_save_them(encoding, separator):
    rows = "a.txt,是蓝色的,,,所以很显眼,,,causal ,cause,cause,effect\n,,,,\n"
    rows += "a.txt,小林买了一把伞,0,7,是蓝色的,8.0,12,,,,\n"
    content = (HEADER + rows).replace(",", separator).replace("\n", "\r\n")
    assert [tuple(entry.values()) for entry in rows_of("compound_relations", content, encoding)] == [
        ([0, 7], [8, 12], None, None, None),
        ([8, 12], [13, 18], "causal", "cause", ["cause", "effect"]),
    ]


def test_a_topic_that_was_typed_over_is_found():
    content = "doc_id,clause,topic,topic_start,topic_end,source\na.txt,是蓝色的,一把伞,0,2,object\n"
    assert rows_of("missing_topics", content) == [{"clause": [8, 12], "topic": [4, 7], "source": "object"}]


@pytest.mark.parametrize(
    ("row", "reason"),
    [
        ("b.txt,小林,0,2,是,8,9,causal,,,", "no document 'b.txt'"),
        ("a.txt,小王,0,2,是,8,9,causal,,,", "the document has '小林'"),
        ("a.txt,小林,x,2,是,8,9,causal,,,", "arg1_start is 'x'"),
        ("a.txt,是,8,9,小林,0,2,causal,,,", "must end before"),
        ("a.txt,小林,,,雨,,,causal,,,", "occurs 0 times"),
        ("a.txt,小林,,,是,,,causal,,cause,", "both role1 and role2"),
        ("a.txt,伞,,,是,,,coordinate,,,", "line 2 labels the same words"),
    ],
)
def test_a_faulty_row_is_refused_with_its_place(row, reason):
    with pytest.raises(JobError, match=f"rows.csv, line 3: .*{reason}"):
        rows_of("frame_relations", f"{HEADER}a.txt,伞,,,是,,,causal,,,\n{row}\n")


def test_refusals(nlp):
    good = to_dict(nlp(TEXT))
    write_lines("bad.jsonl", [good, good | {"frames": [{"target": [5, 99]}]}, []])
    report = run("retrain bad.jsonl out", 2)
    assert "bad.jsonl, line 2: frames[0]: [5, 99] is not" in report and "bad.jsonl, line 3" in report
    write_lines("mixed.jsonl", [good, good | {"lang": "en"}])
    assert "mixed.jsonl, line 2: the record's language" in run("retrain mixed.jsonl out --hold-out 0", 2)
    write_lines("good.jsonl", [good])
    assert "one document" in run("retrain good.jsonl out", 2)
    assert "nothing to learn" in run("retrain good.jsonl out --hold-out 0", 2)
    assert "--layer causes" in run("retrain good.jsonl out --hold-out 0 --layer causes", 2)
    Path("rows.csv").write_text(HEADER)
    assert "--texts" in run("retrain rows.csv out", 2)
    assert "need one column each" in run("retrain rows.csv out --layer frames --texts a.txt", 2)
    assert not Path("out").exists()


def test_nothing_is_overwritten_unasked(nlp):
    write_lines("data.jsonl", relabelled(nlp, CAUSES, "coordinate"))
    assert "not a saved pipeline" in run("retrain data.jsonl . --overwrite", 2)
    run("retrain data.jsonl out --epochs 1")
    assert "--overwrite" in run("retrain data.jsonl out", 2)
    run("retrain data.jsonl out --epochs 1 --model out --overwrite")
    Path("zh_mine-0.1.0-py3-none-any.whl").touch()
    assert "--overwrite" in run("package out . --name mine", 2)
    assert "small letters" in run("package out . --name My-Model", 2)


def test_the_project_command_needs_no_torch(nlp):
    project = (Path(__file__).parents[2] / "project.yml").read_text()
    Path("project.yml").write_text(project.replace('my_options: ""', 'my_options: "--epochs 2"'))
    write_lines("mine.jsonl", relabelled(nlp, CAUSES, "coordinate"))
    # The command runs in this folder, so this module hides the real one.
    Path("torch.py").write_text("raise ImportError('torch is not installed')")
    options = [".", "--vars.my_data", "mine.jsonl"]
    done = subprocess.run(
        [sys.executable, "-m", "spacy", "project", "run", "retrain", *options], capture_output=True
    )
    assert b"kept epoch 2 of 2" in done.stdout, done.stdout + done.stderr
    assert spacy.load("training/retrained").meta["name"] == "discourse_retrained"


def test_what_contradicts_a_correction_is_dropped():
    clean = RelationCleaner(
        {"subtype": ["causal\tcause", "coordinate\tparallel"], "roles": ["cause\tcause/effect", "parallel\t"]}
    )

    def cleaned(label, subtype, roles):
        entry = clean({"label": label, "subtype": subtype, "roles": roles, "scores": {"causal": 1.0}})
        assert "scores" not in entry
        return entry["subtype"], entry["roles"], entry["lacks_roles"]

    assert cleaned("causal", "cause", ["effect", "cause"]) == ("cause", ["effect", "cause"], False)
    assert cleaned("coordinate", "cause", ["cause", "effect"]) == (None, None, False)
    assert cleaned("coordinate", "parallel", ["cause", "effect"]) == ("parallel", None, True)
    assert cleaned("mine", "finer", ["a", "b"]) == ("finer", ["a", "b"], False)
    gaps = [{"topic": None, "source": "object"}, {"topic": [0, 2], "source": "unstated"}]
    assert [gap["source"] for gap in clean_gaps(gaps)] == ["unstated", "other"]


def test_scores_are_soft_targets_only_while_they_favour_the_label(nlp):
    component = nlp.get_pipe("compound_relation")
    for label, taught in ("causal", {"causal", "coordinate"}), ("coordinate", {"coordinate"}):
        [record] = relabelled(nlp, CAUSES[:1], label)
        record["compound_relations"][0]["scores"] = {"causal": 0.9, "coordinate": 0.1}
        lessons = component.task.lessons(component.read(nlp.make_doc(CAUSES[0])), record)
        assert set(lessons["relation"].answers["label"].labels) == taught


@given(st.lists(st.integers(0, 9), min_size=2).filter(lambda ids: len(set(ids)) > 1), st.integers(0, 5))
def test_documents_are_held_out_whole_and_by_the_seed(ids, seed):
    data = [Correction("", {"id": key, "text": str(part)}) for part, key in enumerate(ids)]
    train, dev = hold_out(data, 0.2, seed)
    assert train and dev and len(train) + len(dev) == len(data)
    assert not {c.record["id"] for c in train} & {c.record["id"] for c in dev}
    assert hold_out(data, 0.2, seed) == (train, dev)
