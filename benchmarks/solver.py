"""Time the event-order program: constraints added as they are violated, against all of them at once.

This is `solve_block` with its default bound. A timeline's blocks stop sooner, at `MAX_BLOCK_TRIANGLES`.
"""

import argparse
import time

import numpy as np

from spacy_discourse.decoding.order import solve_block


def noisy_scores(n_events: int, margin: float, seed: int) -> tuple[np.ndarray, float]:
    """A simulated pair classifier's log probabilities for events at random times, and its accuracy."""
    rng = np.random.default_rng(seed)
    moments = rng.integers(0, n_events, n_events)
    truth = np.select([moments[:, None] < moments, moments[:, None] > moments], [0, 1], default=2)
    logits = rng.normal(size=(n_events, n_events, 4)) + margin * np.eye(4)[truth]
    accuracy = (logits.argmax(-1) == truth)[np.triu_indices(n_events, 1)].mean()
    return logits - np.log(np.exp(logits).sum(-1, keepdims=True)), accuracy


def timed(log_probs: np.ndarray, all_constraints: bool) -> tuple[float, float]:
    """Seconds taken, and the log probability of the labels found."""
    start = time.perf_counter()
    labels = solve_block(log_probs, [], [None] * len(log_probs), all_constraints=all_constraints).labels
    seconds = time.perf_counter() - start
    i, j = np.triu_indices(len(log_probs), 1)
    return seconds, log_probs[i, j, labels[i, j]].sum()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--events", type=int, default=40)
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--margins", type=float, nargs="+", default=[2.0, 3.0], help="the true label's lead")
    args = parser.parse_args()
    timed(noisy_scores(4, 0, 0)[0], all_constraints=True)  # Leaves the imports out of the timings.
    missed = 0
    for margin in args.margins:
        cases = [noisy_scores(args.events, margin, seed) for seed in range(args.runs)]
        lazy, full = (np.array([timed(scores, at_once) for scores, _ in cases]) for at_once in (False, True))
        same = int(np.isclose(lazy[:, 1], full[:, 1], rtol=0, atol=1e-4).sum())
        missed += args.runs - same
        print(
            f"{args.events} events, {np.mean([accuracy for _, accuracy in cases]):.0%} of pairs right: "
            f"as violated {lazy[:, 0].mean() * 1000:.0f} ms, at once {full[:, 0].mean() * 1000:.0f} ms, "
            f"{full[:, 0].sum() / lazy[:, 0].sum():.1f} times faster; same optimum in {same} of {args.runs}"
        )
    if missed:
        raise SystemExit(f"The optimum differed in {missed} runs.")


if __name__ == "__main__":
    main()
