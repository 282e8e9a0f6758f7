"""Two off-the-shelf language models that score a sentence as a complaint. Only rebuild_data.py runs them."""

from collections.abc import Sequence

import numpy as np
import torch
from transformers import AutoModelForSeq2SeqLM, AutoModelForSequenceClassification, AutoTokenizer

FLAN = "google/flan-t5-base"
DISTILBERT = "distilbert/distilbert-base-uncased-finetuned-sst-2-english"
PROMPT = "Review: {sentence}\nIs the customer complaining? Answer yes or no."

# Both take one sentence at a time: padding to a batch's length would make a score depend on its neighbours.


@torch.inference_mode()
def flan(sentences: Sequence[str]) -> np.ndarray:
    """The probability that the answer starts with "yes", given that it starts with "yes" or "no"."""
    tokenizer = AutoTokenizer.from_pretrained(FLAN)
    model = AutoModelForSeq2SeqLM.from_pretrained(FLAN)
    (yes,), (no,) = tokenizer(["yes", "no"], add_special_tokens=False).input_ids
    start = torch.tensor([[model.config.decoder_start_token_id]])
    scores = []
    for sentence in sentences:
        prompt = tokenizer(PROMPT.format(sentence=sentence), return_tensors="pt")
        logits = model(**prompt, decoder_input_ids=start).logits[0, 0, [yes, no]]
        scores.append(logits.double().softmax(0)[0].item())
    return np.array(scores)


@torch.inference_mode()
def distilbert(sentences: Sequence[str]) -> np.ndarray:
    """The probability of negative sentiment."""
    tokenizer = AutoTokenizer.from_pretrained(DISTILBERT)
    model = AutoModelForSequenceClassification.from_pretrained(DISTILBERT)
    scores = []
    for sentence in sentences:
        logits = model(**tokenizer(sentence, return_tensors="pt")).logits[0]
        scores.append(logits.double().softmax(0)[model.config.label2id["NEGATIVE"]].item())
    return np.array(scores)
