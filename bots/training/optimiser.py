"""Adam in the eigenbasis of each layer's gradients (the SOAP method).

Small networks learn several times more from each move this way, and moves are what cost time.
"""

import torch

from bots.learned.network import Network, Tensor

MOMENTUM = 0.9
MEMORY = 0.99
STEPS_PER_BASIS = 40
WARM_UP_STEPS = 50
WEIGHT_DECAY = 0.01


class Optimiser:
    def __init__(self, network: Network) -> None:
        self._layers = [_Layer(weight) for weight in network.weights.values()]
        self._steps = 0

    def descend(self, loss: Tensor, rate: float) -> None:
        loss.backward()
        self._steps += 1
        rate *= min(1, self._steps / WARM_UP_STEPS)
        with torch.no_grad():
            for layer in self._layers:
                layer.step(self._steps, rate)


class _Layer:
    def __init__(self, weight: Tensor) -> None:
        self.weight = weight
        rows, columns = torch.atleast_2d(weight).shape
        self.momentum = torch.zeros(rows, columns)
        self.variance = torch.zeros(rows, columns)
        self.covariances = [torch.zeros(rows, rows), torch.zeros(columns, columns)]
        self.bases = [torch.eye(rows), torch.eye(columns)]

    def step(self, steps: int, rate: float) -> None:
        gradient = torch.atleast_2d(self.weight.grad)
        self.weight.grad = None
        if steps % 4 == 1:
            self.covariances[0].lerp_(gradient @ gradient.T, 0.03)
            self.covariances[1].lerp_(gradient.T @ gradient, 0.03)
        if steps % STEPS_PER_BASIS == 1:
            self._turn_bases(is_first=steps == 1)

        left, right = self.bases
        rotated = left.T @ gradient @ right
        self.momentum.lerp_(rotated, 1 - MOMENTUM)
        self.variance.lerp_(rotated.square(), 1 - MEMORY)
        scale = (self.variance / (1 - MEMORY**steps)).sqrt_().add_(1e-8)
        # The clamp matters just after the bases turn, when the variance lags behind the momentum.
        update = left @ (self.momentum / scale).clamp_(-1, 1) @ right.T
        self.weight.mul_(1 - rate * WEIGHT_DECAY).sub_(update.view_as(self.weight), alpha=rate)

    def _turn_bases(self, *, is_first: bool) -> None:
        """One step of power iteration keeps each basis near its covariance's eigenvectors."""
        momentum = self.bases[0] @ self.momentum @ self.bases[1].T
        for side, covariance in enumerate(self.covariances):
            ridge = (1e-6 * covariance.trace() + 1e-20) / len(covariance)
            covariance = covariance + ridge * torch.eye(len(covariance))
            if is_first:
                self.bases[side] = torch.linalg.eigh(covariance.double())[1].flip(1).float()
                continue
            pushed = covariance @ self.bases[side]
            order = (self.bases[side] * pushed).sum(0).argsort(descending=True)
            self.variance = self.variance.index_select(side, order)
            self.bases[side] = torch.linalg.qr(pushed[:, order] / ridge)[0]
        self.momentum = self.bases[0].T @ momentum @ self.bases[1]
