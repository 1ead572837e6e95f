"""One job, from its arguments to its last byte."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing
from dataclasses import replace
from functools import partial
from itertools import chain, islice
from pathlib import Path

from .analysis import analyse_batch
from .checkpoint import describe_job
from .documents import input_format, read_documents
from .files import find_files, is_regular, shown
from .formats import check_layer, closing_text, opening_text
from .items import Item, JobError, Problem
from .model import load_model
from .options import Options
from .output import check_free, existing_output, open_output
from .progress import Progress
from .workers import run_in_order

_ITEMS_TRIED = 1000


def run_job(
    arguments: Sequence[str],
    options: Options,
    path: Path | None = None,
    *,
    resume: bool = False,
    overwrite: bool = False,
    processes: int | None = None,
) -> int:
    """Write the results to `path` or standard output. Returns how many records and files were left out."""
    if path:
        check_free(path, resume, overwrite)
    files = find_files(arguments, existing_output(path), resume)
    _check_inputs(files, options, resume)
    nlp = load_model(options.lang, options.size, options.model)
    check_layer(nlp, options)
    # With the results on the same terminal, a bar would garble them.
    has_bar = sys.stderr.isatty() and (path is not None or not sys.stdout.isatty())
    job = describe_job(files, options, nlp) if path else {}
    with ExitStack() as stack:
        progress = stack.enter_context(closing(Progress(files, has_bar)))
        reading = replace(options, lang=nlp.lang)
        items: Iterator[Item] = (
            item for file in files for item in read_documents(file, reading, nlp.max_length, progress.on_read)
        )
        if path and path.is_file() and not resume:
            items = _worth_replacing(items, path)
        output = stack.enter_context(open_output(path, job, resume))
        if output.state.finished:
            return output.state.problems
        remaining = progress.follow(islice(enumerate(items), output.state.items, None))
        output.start(
            opening_text(options, " ".join(map(shown, files[:1])) + " …" * (len(files) > 1)).encode()
        )
        with closing(run_in_order(partial(analyse_batch, options), remaining, processes)) as batches:
            for outcomes in batches:
                progress.report(outcomes)
                output.add(outcomes)
        output.finish(closing_text(options).encode())
        return output.state.problems


def _worth_replacing(items: Iterator[Item], path: Path) -> Iterator[Item]:
    """The same items, once one has proved readable: a mistyped column must not cost the earlier results."""
    problems: list[Item] = []
    for item in islice(items, _ITEMS_TRIED):
        if not isinstance(item, Problem):
            return chain(problems, [item], items)
        problems.append(item)
    if problems:
        raise JobError(f"{problems[0]}\nNo record could be read so far, so {path} is left as it was.")
    return items


def _check_inputs(files: Sequence[str], options: Options, resume: bool) -> None:
    names_columns = options.text_column or options.id_column or options.date_column
    if names_columns and all(input_format(file, options) == "text" for file in files):
        raise JobError(
            "Columns are named, but no input ends in .csv, .tsv or .jsonl. Add --input-format csv or jsonl."
        )
    if resume and (pipe := next((file for file in files if not is_regular(file)), None)):
        raise JobError(f"--resume needs files that it can read again, and {shown(pipe)} is not one.")
