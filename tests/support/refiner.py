"""A refiner of pairwise lines that needs no thread."""

from hatspace.drawing.pair_lines.coverage import finished


class ManualRefiner:
    """Keeps the steps until the test runs them."""

    steps = None

    def run(self, steps):
        self.steps = steps

    def cancel(self):
        self.steps = None

    close = cancel

    def finish(self):
        """Runs the steps, and returns whether they ask for a repaint."""
        steps, self.steps = self.steps, None
        return finished(steps)
