"""Trains the stand-ins for the sound tagger on what examples.ts wrote: python3 scripts/sounds/train.py FOLDER"""
import base64
import json
import sys
from pathlib import Path

import numpy as np

sys.path.append(str(Path(__file__).parents[1]))
from network import Network, softmax

BATCH, RATE, DECAY = 128, 2e-3, 0.1
# Deviations at which a feature is cut off. src/engines/sounds/pupils.ts does the same.
REACH = 4
# The share of a target that is what the tagger heard in the unchanged source, and the power that favours its first guess.
FROM_SOURCE, SHARPNESS = 0.3, 3
# One in so many files is kept back to measure on. The network that is written has then learned from all.
KEPT_BACK = 6

folder = Path(sys.argv[1])
groups = [own["group"] for own in json.loads((folder / "classes.json").read_text())]
membership = np.float32([[own == group for group in dict.fromkeys(groups)] for own in groups])
files = np.fromfile(folder / "files.bin", np.float32).reshape(-1, 2)
odds, source_odds, textures, states = (
    np.fromfile(folder / f"{name}.bin", np.float32).reshape(len(files), -1)
    for name in ["odds", "source-odds", "textures", "states"]
)
targets = ((1 - FROM_SOURCE) * odds + FROM_SOURCE * source_odds) ** SHARPNESS
targets /= targets.sum(1, keepdims=True)


def trained(inputs, wanted, hidden, epochs, dropped):
    random = np.random.default_rng(1)
    network = Network([inputs.shape[1], hidden, len(groups)], random)
    network.weights[0] /= 2
    batches = len(inputs) // BATCH

    def thin(layer):
        return layer * (random.random(layer.shape, np.float32) > dropped) / np.float32(1 - dropped)

    for epoch in range(epochs):
        order = random.permutation(len(inputs))[: batches * BATCH]
        for step, rows in enumerate(order.reshape(batches, BATCH), epoch * batches + 1):
            *layers, scores = network.forward(inputs[rows], thin)
            rate = RATE * min(step / 30, 1 - step / (epochs * batches))
            network.learn(layers, softmax(scores) - wanted[rows], rate, DECAY)
    return network


def pupil(name, features, hidden, epochs, dropped):
    means, deviations = features.mean(0), features.std(0) + np.float32(1e-4)
    inputs = np.clip((features - means) / deviations, -REACH, REACH)
    back = files[:, 0] % KEPT_BACK == 0
    scores = trained(inputs[~back], targets[~back], hidden, epochs, dropped).forward(inputs[back])[-1]
    right = (softmax(scores) @ membership).argmax(1) == (targets[back] @ membership).argmax(1)
    print(f"{name}: {right[files[back, 1] == 0].mean():.0%} of the lone sounds kept back get the tagger's group", flush=True)
    network = trained(inputs, targets, hidden, epochs, dropped)
    scales = base64.b64encode(np.concatenate([means, deviations]).astype("<f4").tobytes()).decode()
    return f"""
export const {name} = {{
  layers: {[inputs.shape[1], hidden, len(groups)]},
  scales:
    '{scales}' as string,
  weights:
    '{network.packed(np.full(inputs.shape[1], REACH, np.float32))}' as string,
}}
"""


sizes = "".join(f"  ['{group}', {groups.count(group)}],\n" for group in dict.fromkeys(groups))
(Path(__file__).parents[2] / "src/engines/sounds/weights.ts").write_text(f"""// Written by scripts/sounds/train.py.

/** The groups in the order of the networks' outputs, and how many outputs each has. */
export const OUTPUTS = [
{sizes}] as const
{pupil("OF_TEXTURE", textures, 96, 40, 0.1)}{pupil("OF_STATES", np.hstack([textures, states]), 96, 12, 0.3)}""")
