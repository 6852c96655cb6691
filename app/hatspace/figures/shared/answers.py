"""The results of the fit that can be held back. Each is one switch for every figure that shows it."""

from hatspace.figures.registry import shared_option
from hatspace.figures.settings import Answer

COEFFICIENTS = Answer(
    "Coefficients",
    "The numbers in the fit's equation, and its place at the bottom of the bowl",
    shared_option("coefficients", True),
)
COST = Answer("[[cost]] of the fit", "The least sum of squared residuals", shared_option("cost", True))
EXPLAINED = Answer("R²", "The share of the variance that the fit explains", shared_option("r-squared", True))
GUESS_COST = Answer(
    "[[cost]] of the guess",
    "Its sum of squared residuals, and the gradient",
    shared_option("guess-cost", True),
)
MEANS = Answer("Means", "The values of [[mean_x]] and [[mean_y]]", shared_option("means", True))
FITTED = Answer(
    "Fitted values and e", "The numbers of ŷ and of the residuals", shared_option("fitted-values", True)
)
PAIR = Answer("A pair's line", "Its slope, its intercept and its weight", shared_option("pair-line", True))
LEVERAGES = Answer(
    "Leverages", "The diagonal of H, as numbers, bars and sizes", shared_option("leverages", True)
)
COOK_DISTANCES = Answer(
    "Cook's distances", "As numbers and as the sizes of the points", shared_option("cook-distances", True)
)
HAT_ENTRIES = Answer("Entries of H", "The weights off its diagonal", shared_option("entries", True))
TRACE = Answer("Trace of H", "The sum of the leverages, and their mean", shared_option("trace", True))
RESIDUAL_SD = Answer("Residual sd s", "The estimate of the noise", shared_option("sd", True))
