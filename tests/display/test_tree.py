from hypothesis import given
from hypothesis import strategies as st

from spacy_discourse.display.tree import MAX_DEPTH, Leaf, Link, Tree
from spacy_discourse.results.views import Clauses

TEXT = "风停，雨住，云散，天晴。鸟叫，花开，人来，车往。"
EDGES = st.sampled_from([offset for offset in range(len(TEXT)) if offset % 3 != 1])
ANY_FOUR = st.lists(st.integers(0, len(TEXT)) | EDGES, min_size=4, max_size=4, unique=True).map(sorted)
CLAUSE_RUNS = st.lists(st.integers(0, 8), min_size=3, max_size=3, unique=True).map(sorted)
ADJACENT = CLAUSE_RUNS.map(lambda c: [3 * c[0], 3 * c[1] - 1, 3 * c[1], 3 * c[2] - 1])


@given(st.lists(ANY_FOUR | ADJACENT, max_size=12, unique_by=tuple))
def test_every_relation_is_drawn_once_and_brackets_hold_their_arguments(pairs):
    relations = [{"arg1": pair[:2], "arg2": pair[2:], "label": "cause"} for pair in pairs]
    record = {"text": TEXT, "lang": "zh", "frame_relations": relations}
    clauses = Clauses(record)
    lines = Tree(record, clauses).lines
    assert sorted([*line.arg1, *line.arg2] for line in lines if isinstance(line, Link)) == sorted(pairs)
    assert [line.clause for line in lines if isinstance(line, Leaf)] == list(range(8))
    stack = []
    for line in lines:
        if isinstance(line, Leaf):
            stack += [[line.clause] for _ in range(line.opens)]
            assert len(stack) == line.depth <= MAX_DEPTH
            for _ in range(line.closes):
                first, link = stack.pop()
                assert link.arg1[0] <= clauses.spans[first][0] < link.arg1[1]
                assert link.arg2[0] < clauses.spans[line.clause][1] <= link.arg2[1]
        elif line.kind == "bracket":
            stack[-1].append(line)
    assert not stack
