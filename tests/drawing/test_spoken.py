import pytest

from hatspace.drawing.text.spoken import spoken_words


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        (r"Why $\hat y = Hy$", "Why ŷ = Hy"),
        (r"$\hat\beta = (X^\top X)^{-1} X^T \mathbf{y}$", "β̂ = (XᵀX)⁻¹Xᵀy"),
        (r"$\frac{\sum_i e_i^2}{n - 2}$", "(∑ᵢeᵢ²)/(n − 2)"),
        (r"$\sqrt{n+1} \le \bar{x}_b$", "√(n + 1) ≤ x̄ sub b"),
        (r"$\left(\begin{matrix}a&b\\c&d\end{matrix}\right)$", "(a b; c d)"),
        (r"$95% \text{ of } \{y\}$", "95% of {y}"),
        (r"$\nothing$ or $\frac{a$", "nothing or frac a"),
        ("$5 or \\$10\nand more", "$5 or $10 and more"),
    ],
)
def test_a_formula_is_written_in_unicode(typed, plain):
    assert spoken_words(typed) == plain
