"""Trains a classifier on what samples.ts or atoms.ts wrote: python3 scripts/symbols/train.py FOLDER [EPOCHS [symbols|atoms]]"""
import sys
import textwrap
from pathlib import Path

import numpy as np

sys.path.append(str(Path(__file__).parents[1]))
from network import Network, softmax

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
network = Network(sizes, random)


def forward(rows):
    return network.forward(features[rows].astype(np.float32) / LEVELS - mean)


batches = (len(labels) - KEPT_BACK) // BATCH
for epoch in range(epochs):
    order = KEPT_BACK + random.permutation(batches * BATCH)
    for step, rows in enumerate(order.reshape(batches, BATCH), epoch * batches + 1):
        *layers, scores = forward(rows)
        error = softmax(scores) - SMOOTHING / sizes[-1]
        error[np.arange(BATCH), labels[rows]] -= 1 - SMOOTHING
        # The rate warms up, and then falls to nothing.
        network.learn(layers, error, RATE * min(step / 300, 1 - step / (epochs * batches)), DECAY)
    right = forward(np.arange(KEPT_BACK))[-1].argmax(1) == labels[:KEPT_BACK]
    print(f"epoch {epoch + 1}: {right.mean():.2%} of the prints kept back are named rightly", flush=True)

wrapped = textwrap.fill(kinds, 116, break_on_hyphens=False)
(Path(__file__).parents[2] / TARGET).write_text(f"""// Written by scripts/symbols/train.py.

/** Each kind's text, the letter of its style, and the top and bottom of its ink in hundredths of an em. */
export const KINDS: string = `
{wrapped}`

export const LAYERS = {sizes}

export const WEIGHTS: string =
  '{network.packed(mean)}'
""")
