"""Trains the word associations and the two models' adapters, and then fits the search's weights and thresholds."""

import argparse
import random
from pathlib import Path

from rules_qa.retrieval import store
from rules_qa.retrieval.filenames import TOKENIZER
from rules_qa.training.corpus import SEED, SET_ASIDE, Corpus, Example, on_italian_books

STEPS = ("associations", "embedder", "reranker", "fit")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m rules_qa.training", description=__doc__)
    parser.add_argument("--books", type=Path, required=True, help="a folder of rulebooks, named GAME.LANGUAGE.pdf")
    parser.add_argument("--questions", type=Path, required=True, help="questions on those books, as JSON lines")
    parser.add_argument(
        "--work", type=Path, required=True, help="for downloads and checkpoints; a run goes on from them"
    )
    parser.add_argument("--steps", nargs="+", choices=STEPS, default=STEPS)
    parser.add_argument("--epochs", type=int, default=2, help="of the embedder")
    parser.add_argument("--examples", type=int, default=16000, help="how many questions the reranker learns from")
    parser.add_argument("--go-on", action="store_true", help="start from the present adapters")
    parser.add_argument("--threads", type=int, default=1, help="how many cores to use")
    options = parser.parse_args()
    if not options.books.is_dir() or not options.questions.is_file():
        parser.error("--books must be a folder, and --questions a file.")
    examples = Corpus(options.books, options.work / "books").examples(options.questions)
    learnt = [example for example in examples if example.text.game not in SET_ASIDE]
    print(f"{len(learnt)} examples to learn from, and {len(examples) - len(learnt)} set aside.")
    if "associations" in options.steps:
        from rules_qa.training.associations import train_associations

        train_associations(on_italian_books(learnt))
    if {"embedder", "reranker"} & set(options.steps):
        train(options, on_italian_books(learnt))
    if "fit" in options.steps:
        from rules_qa.training.fitting import fit

        fit(examples, options.work)


def train(options: argparse.Namespace, examples: list[Example]) -> None:
    import torch

    from rules_qa.retrieval.tokens import Tokens
    from rules_qa.training.embedder import Embedder, train_embedder
    from rules_qa.training.learner import Learner, adopt
    from rules_qa.training.lessons import chosen
    from rules_qa.training.reranker import Reranker, train_reranker

    torch.set_num_threads(1)
    torch.manual_seed(SEED)
    originals = {model: store.download(model, options.work / model.job) for model in store.MODELS}
    tokens = Tokens(originals[store.EMBEDDER] / TOKENIZER)
    reranked = chosen(examples, options.examples, random.Random(SEED))
    embedded = examples + reranked if "embedder" in options.steps else reranked
    embedder = Embedder(originals[store.EMBEDDER], tokens, embedded, options.threads)
    if options.go_on or "embedder" not in options.steps:
        adopt(embedder, store.EMBEDDER.adapter)
    if "embedder" in options.steps:
        learner = Learner(embedder, options.work / "embedder.pt", options.threads)
        train_embedder(embedder, learner, examples, options.epochs)
        learner.export(store.EMBEDDER.adapter)
    if "reranker" in options.steps:
        reranker = Reranker(originals[store.RERANKER], tokens)
        if options.go_on:
            adopt(reranker, store.RERANKER.adapter)
        learner = Learner(reranker, options.work / "reranker.pt", options.threads)
        train_reranker(reranker, learner, reranked, embedder)
        learner.export(store.RERANKER.adapter)


if __name__ == "__main__":
    main()
