import numpy as np

from hatspace.maths.seeds import Stream, stream


def test_no_two_purposes_share_a_stream():
    purposes = [None, *Stream.__members__.values()]
    assert len({stream(7, purpose).random() for purpose in purposes}) == len(purposes)


def test_the_streams_of_saved_lessons_keep_their_numbers():
    released = [0, 1, 2, 3, 10, 11, 12, 13, 40, 60, 61, 62, 63, 64, 65, 80, 81, 82, 83]
    assert list(Stream)[: len(released)] == released
    expected = np.random.default_rng(np.random.SeedSequence(7, spawn_key=(12, 4))).random()
    assert stream(7, Stream.DIMENSION_INPUT, 4).random() == expected
