"""Turns examples into the losses that a tagger learns from."""

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from engine.mining.tagger.spans import BEGIN, END, INSIDE, SINGLE
from engine.mining.tagger.tokens import Tokens, tokenize
from training.corpora import VERDICTS, Example
from training.model import Tagger

# Complaints are rare and matter most; "neither" is the label that labellers agree on least.
_VERDICT_WEIGHTS = torch.tensor([1.0, 1.5, 0.5, 1.0])
_UNTAGGED = -100


def encode(tagger: Tagger, texts: list[str]) -> tuple[Tokens, Tensor]:
    tokens = tokenize(texts)
    with torch.autocast("cpu", torch.bfloat16):
        return tokens, tagger.encode(tokens, texts)


def mention_loss(tagger: Tagger, examples: list[Example]) -> Tensor:
    tokens, states = encode(tagger, [example.text for example in examples])
    tags = np.where(tokens.blank, _UNTAGGED, 0)
    visible = np.flatnonzero(~tokens.blank)
    bounds = np.searchsorted(tokens.texts[visible], np.arange(len(examples) + 1))
    labels, spans = [], []
    for number, example in enumerate(examples):
        own = visible[bounds[number] : bounds[number + 1]]
        starts, ends = tokens.starts[own], tokens.ends[own]
        for label in example.labels:
            for start, end in label.spans:
                inside = own[(ends > start) & (starts < end)]
                if len(inside):
                    tags[inside] = INSIDE
                    tags[inside[[0, -1]]] = (BEGIN, END) if len(inside) > 1 else SINGLE
                    spans.append((inside[0], inside[-1], len(labels)))
            labels.append(label)
    loss = 8 * functional.cross_entropy(tagger.tags(states), torch.from_numpy(tags))
    if not spans:
        return loss

    firsts, lasts, owners = torch.tensor(spans).T
    outputs = torch.zeros(len(labels), 5).index_add(
        0, owners, tagger.judge_spans(tokens, states, firsts, lasts)
    )
    outputs = outputs / owners.bincount(minlength=len(labels)).clamp(min=1)[:, None].sqrt()
    judged = [n for n, label in enumerate(labels) if label.verdict]
    if judged:
        verdicts = torch.tensor([VERDICTS.index(labels[n].verdict) for n in judged])
        orderable = torch.tensor([float(labels[n].orderable) for n in judged])
        doubt = functional.cross_entropy(outputs[judged, :4], verdicts, _VERDICT_WEIGHTS)
        doubt = doubt + 0.5 * functional.binary_cross_entropy_with_logits(outputs[judged, 4], orderable)
        loss = loss + 0.7 * doubt * len(judged) / len(labels)
    return loss


def star_loss(tagger: Tagger, reviews: list[tuple[str, float]]) -> Tensor:
    tokens, states = encode(tagger, [text for text, _ in reviews])
    liking = torch.tensor([(0.0, 0.03, 0.3, 0.85, 1.0)[round(stars) - 1] for _, stars in reviews])
    return functional.binary_cross_entropy_with_logits(tagger.guess_stars(tokens, states), liking)
