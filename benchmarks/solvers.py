"""Exact solvers for `sentence`, on the sentences of SemEval-2007. Needs ortools and pytoulbar2."""

import time
from itertools import combinations, pairwise

import numpy as np

import whichsense as ws
from benchmarks import data
from benchmarks.processes import one_core
from benchmarks.report import seconds, table
from whichsense.formats.datasets import read_dataset
from whichsense.methods import assignment, sentence

LIMIT = 5.0


def _problems():
    problems, solve = [], sentence.best_assignment
    sentence.best_assignment = lambda scores, starts, budget: (
        problems.append((scores, starts)) or solve(scores, starts, budget)
    )
    for document in read_dataset(data.all_words("semeval2007")[0]).documents:
        ws.disambiguator("sentence").tag_passage(document.passage)
    sentence.best_assignment = solve
    return problems


def _blocks(scores, starts):
    for i, j in combinations(range(len(starts) - 1), 2):
        yield i, j, scores[starts[i] : starts[i + 1], starts[j] : starts[j + 1]].astype(int)


def with_pruning(scores, starts):
    return assignment.best_assignment(scores, starts, LIMIT).chosen


def with_highs(scores, starts):
    found = assignment.solve_with_highs(
        scores, np.repeat(range(len(starts) - 1), np.diff(starts)), LIMIT
    )
    return found.chosen if found else starts[:-1]


def with_cp_sat(scores, starts):
    from ortools.sat.python import cp_model

    model, gains = cp_model.CpModel(), []
    taken = [model.new_bool_var("") for _ in scores]
    for low, high in pairwise(starts):
        model.add_exactly_one(taken[low:high])
    for i, j, block in _blocks(scores, starts):
        both = {(a, b): model.new_bool_var("") for a, b in np.argwhere(block).tolist()}
        gains += [int(block[pair]) * variable for pair, variable in both.items()]
        for side, word in enumerate((i, j)):
            for sense in {pair[side] for pair in both}:
                model.add(
                    sum(v for pair, v in both.items() if pair[side] == sense)
                    <= taken[starts[word] + sense]
                )
    model.maximize(sum(gains))
    solver = cp_model.CpSolver()
    solver.parameters.num_workers, solver.parameters.max_time_in_seconds = 1, LIMIT
    solver.parameters.linearization_level = 2
    solved = solver.solve(model) in (cp_model.OPTIMAL, cp_model.FEASIBLE)
    return np.flatnonzero([solver.value(variable) for variable in taken]) if solved else starts[:-1]


def with_toulbar2(scores, starts):
    from pytoulbar2 import CFN

    network = CFN()
    for word, size in enumerate(np.diff(starts).tolist()):
        network.AddVariable(f"w{word}", range(size))
    for i, j, block in _blocks(scores, starts):
        network.AddFunction([i, j], (block.max() - block).ravel().tolist())
    return starts[:-1] + network.Solve()[0]


def main():
    problems = _problems()
    best = [assignment.total(scores, with_pruning(scores, starts)) for scores, starts in problems]

    def row(name, solve):
        started = time.perf_counter()
        totals = [assignment.total(scores, solve(scores, starts)) for scores, starts in problems]
        return (
            name,
            time.perf_counter() - started,
            *(int(n) for n in (np.equal(totals, best).sum(), np.greater(totals, best).sum())),
        )

    solvers = {
        "Pruning, then HiGHS (ours)": with_pruning,
        "HiGHS alone": with_highs,
        "OR-Tools CP-SAT alone": with_cp_sat,
        "toulbar2 alone": with_toulbar2,
    }
    with one_core():
        table(
            f"{len(problems)} sentences",
            ("Solver", "Seconds", "Equal to ours", "Better"),
            (row(*s) for s in solvers.items()),
        )
        wsd = ws.disambiguator("sentence")
        words = [
            w.lemma for w in ws.disambiguate(data.PAGE.read_text(encoding="utf-8"), method="first")
        ][:500]
        print(f"\nA sentence of 500 content words: {seconds(lambda: wsd.tokens(words)):.1f} s")
