from hypothesis import given
from hypothesis import strategies as st

from hatspace.figures.algebra.context import elided


@given(st.integers(1, 40), st.sampled_from([5, 7]), st.data())
def test_a_matrix_keeps_its_height_and_the_latest_two_selected_rows(count, most, data):
    wanted = data.draw(st.lists(st.integers(0, count - 1), unique=True, max_size=6))
    places = list(elided(count, most, wanted))
    assert len(places) == min(count, most)
    assert set(wanted[-2:]) <= set(places)
    last, dots = -1, False
    for place in [*places, count]:
        if place is not None:
            assert place > last + 2 if dots else place == last + 1
            last = place
        dots = place is None
