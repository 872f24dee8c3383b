"""Trains a classifier on what samples.ts or atoms.ts wrote: python3 scripts/symbols/train.py FOLDER [EPOCHS [symbols|atoms]]"""
import base64
import sys
import textwrap
from pathlib import Path

import numpy as np

folder, epochs = Path(sys.argv[1]), int((sys.argv[2:] or [20])[0])
HIDDEN, TARGET = {
    "symbols": ([384, 160], "src/read/scan/math/weights.ts"),
    "atoms": ([128, 96], "src/figures/molecule/letters/weights.ts"),
}[(sys.argv[3:] or ["symbols"])[0]]
BATCH, RATE, DECAY, SMOOTHING, KEPT_BACK = 256, 3e-3, 0.03, 0.01, 10_000
# samples.ts stores a feature of 1 as this level.
LEVELS = 160

kinds = (folder / "kinds.txt").read_text()
labels = np.fromfile(folder / "labels.bin", np.uint16)
features = np.fromfile(folder / "features.bin", np.uint8).reshape(len(labels), -1)
mean = features[:KEPT_BACK].mean(0, dtype=np.float32) / LEVELS
random = np.random.default_rng(1)
sizes = [features.shape[1], *HIDDEN, len(kinds.split()) + 1]
weights = [random.normal(0, (2 / a) ** 0.5, (a, b)).astype(np.float32) for a, b in zip(sizes, sizes[1:])]
biases = [np.zeros(b, np.float32) for b in sizes[1:]]


def forward(rows):
    layers = [features[rows].astype(np.float32) / LEVELS - mean]
    for weight, bias in zip(weights, biases):
        layers.append(layers[-1] @ weight + bias)
        if weight is not weights[-1]:
            np.maximum(layers[-1], 0, out=layers[-1])
    return layers


moments = [(np.zeros_like(own), np.zeros_like(own)) for own in weights + biases]
batches = (len(labels) - KEPT_BACK) // BATCH
for epoch in range(epochs):
    order = KEPT_BACK + random.permutation(batches * BATCH)
    for step, rows in enumerate(order.reshape(batches, BATCH), epoch * batches + 1):
        *layers, scores = forward(rows)
        error = np.exp(np.maximum(scores - scores.max(1, keepdims=True), -30))
        error = error / error.sum(1, keepdims=True) - SMOOTHING / sizes[-1]
        error[np.arange(BATCH), labels[rows]] -= 1 - SMOOTHING
        of_weights, of_biases = [], []
        for weight, layer in zip(weights[::-1], layers[::-1]):
            of_weights.insert(0, layer.T @ error)
            of_biases.insert(0, error.sum(0))
            if weight is not weights[0]:
                error = (error @ weight.T) * (layer > 0)
        # AdamW, at a rate that warms up and then falls to nothing.
        rate = RATE * min(step / 300, 1 - step / (epochs * batches))
        for own, slope, (first, second) in zip(weights + biases, of_weights + of_biases, moments):
            slope += 1e-9
            first += 0.1 * (slope - first)
            second += 0.01 * (slope * slope - second)
            own -= rate * (first / (np.sqrt(second) + 1e-6) + DECAY * own)
    right = forward(np.arange(KEPT_BACK))[-1].argmax(1) == labels[:KEPT_BACK]
    print(f"epoch {epoch + 1}: {right.mean():.2%} of the prints kept back are named rightly", flush=True)

# Each layer is its scales and biases as floats, and then its weights as bytes, input by input.
biases[0] -= mean @ weights[0]
packed = b""
for weight, bias in zip(weights, biases):
    scales = np.abs(weight).max(0) / 127
    packed += scales.astype("<f4").tobytes() + bias.astype("<f4").tobytes() + np.round(weight / scales).astype(np.int8).tobytes()
wrapped = textwrap.fill(kinds, 116, break_on_hyphens=False)
(Path(__file__).parents[2] / TARGET).write_text(f"""// Written by scripts/symbols/train.py.

/** Each kind's text, the letter of its style, and the top and bottom of its ink in hundredths of an em. */
export const KINDS: string = `
{wrapped}`

export const LAYERS = {sizes}

export const WEIGHTS: string =
  '{base64.b64encode(packed).decode()}'
""")
