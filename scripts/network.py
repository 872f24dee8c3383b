"""A small network of dense layers, trained by AdamW and packed for src/marks/symbols/network.ts."""
import base64

import numpy as np


def softmax(scores):
    odds = np.exp(np.maximum(scores - scores.max(1, keepdims=True), -30))
    return odds / odds.sum(1, keepdims=True)


class Network:
    def __init__(self, sizes, random):
        self.weights = [random.normal(0, (2 / a) ** 0.5, (a, b)).astype(np.float32) for a, b in zip(sizes, sizes[1:])]
        self.biases = [np.zeros(b, np.float32) for b in sizes[1:]]
        self.moments = [(np.zeros_like(own), np.zeros_like(own)) for own in self.weights + self.biases]

    def forward(self, inputs, thin=lambda layer: layer):
        """The inputs, and each layer's outputs. `thin` may drop some of what a layer is given."""
        layers = [inputs]
        for weight, bias in zip(self.weights, self.biases):
            layers[-1] = thin(layers[-1])
            layers.append(layers[-1] @ weight + bias)
            if weight is not self.weights[-1]:
                np.maximum(layers[-1], 0, out=layers[-1])
        return layers

    def learn(self, layers, error, rate, decay):
        """One step, from what each layer was given and the slope of the loss at the scores."""
        of_weights, of_biases = [], []
        for weight, layer in zip(self.weights[::-1], layers[::-1]):
            of_weights.insert(0, layer.T @ error)
            of_biases.insert(0, error.sum(0))
            if weight is not self.weights[0]:
                error = (error @ weight.T) * (layer > 0)
        for own, slope, (first, second) in zip(self.weights + self.biases, of_weights + of_biases, self.moments):
            slope += 1e-9
            first += 0.1 * (slope - first)
            second += 0.01 * (slope * slope - second)
            own -= rate * (first / (np.sqrt(second) + 1e-6) + decay * own)

    def packed(self, shift):
        """For inputs that are higher by `shift`. Each layer is its scales and biases as floats, and then its weights as bytes, input by input."""
        packed = b""
        for weight, bias in zip(self.weights, [self.biases[0] - shift @ self.weights[0], *self.biases[1:]]):
            scales = np.abs(weight).max(0) / 127
            packed += scales.astype("<f4").tobytes() + bias.astype("<f4").tobytes() + np.round(weight / scales).astype(np.int8).tobytes()
        return base64.b64encode(packed).decode()
