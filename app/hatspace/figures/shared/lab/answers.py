"""The errors of the experiment that can be held back, in every figure of the lab at once."""

from hatspace.figures.registry import shared_option
from hatspace.figures.settings import Answer

BIAS = Answer("Bias²", "The squared bias: its numbers, curve and bar", shared_option("bias", True))
VARIANCE = Answer("Variance", "The variance: its numbers, curve and bar", shared_option("variance", True))
TEST_ERROR = Answer(
    "Test error", "The error on new points, measured or in closed form", shared_option("test-error", True)
)
TRAINING_ERROR = Answer(
    "Training error", "The error on the points that were fitted", shared_option("training-error", True)
)
EXACT = Answer("Exact error", "Of least squares on p inputs, by formula", shared_option("exact", True))
APPROXIMATE = Answer(
    "Error for large [[count]]", "The formula that is linear in p", shared_option("approximate", True)
)
DECOMPOSITION = BIAS, VARIANCE, TEST_ERROR
