"""Raw text to senses, beside one float32 pass of BERT-base over the same text in PyTorch."""

import torch
from transformers import AutoModel, AutoTokenizer

import whichsense as ws
from benchmarks import data
from benchmarks.processes import one_core
from benchmarks.report import seconds, table

BERT = "google-bert/bert-base-uncased"


@torch.inference_mode()
def bert_seconds(text):
    """In full rows of 128 pieces, with no padding and no tokenising counted: its best case."""
    torch.set_num_threads(1)
    model = AutoModel.from_pretrained(BERT).eval()
    pieces = torch.tensor(AutoTokenizer.from_pretrained(BERT)(text, verbose=False)["input_ids"])
    whole = len(pieces) // 128 * 128
    batches = [*pieces[:whole].view(-1, 128).split(8), pieces[None, whole - 1 :]]
    return seconds(lambda: [model(batch) for batch in batches], 2)


def main():
    page, book = (path.read_text(encoding="utf-8") for path in (data.PAGE, data.BOOK))
    wsd = ws.disambiguator()
    wsd.warm_up()
    with one_core():
        bert, ours = bert_seconds(page), seconds(lambda: wsd(page), 2)
        one = seconds(lambda: list(wsd.pipe([book])))
    two = seconds(lambda: list(wsd.pipe([book], workers=2)))
    on_page, in_book = len(page.split()), len(book.split())
    rows = [
        ("BERT-base, the page, one core", on_page / bert, None),
        ("`neural`, the page, one core", on_page / ours, f"{bert / ours:.1f}x BERT-base"),
        ("`neural`, the book, one core", in_book / one, None),
        ("`neural`, the book, two workers", in_book / two, f"{one / two:.2f}x one core"),
    ]
    table("The encoder", ("What", "Words a second", "Ratio"), rows)
