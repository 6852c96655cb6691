"""The undo stack, its merging and its lock."""

from dataclasses import dataclass

from hatspace.controller.history import Change, History


@dataclass(eq=False)
class Typing(Change):
    """Letters added to a list. A letter that follows a capital joins its step."""

    letters: list

    def undo(self):
        del self.letters[-len(self.title) :]

    def redo(self):
        self.letters += self.title

    def absorb(self, later):
        joins = self.title[-1].isupper()
        self.title += later.title * joins
        return joins


class Page:
    """A text with a history."""

    def __init__(self, text):
        self.history, self.letters = History(), []
        self.type(text)

    def type(self, text):
        for letter in text:
            self.letters.append(letter)
            self.history.add(Typing(letter, self.letters))

    def after(self, *methods):
        for method in methods:
            getattr(self.history, method)()
        return "".join(self.letters)


def test_undo_and_redo_stop_at_the_ends():
    page = Page("ab")
    assert [page.after("undo") for _ in range(3)] == ["a", "", ""] and not page.history.may_undo()
    assert [page.after("redo") for _ in range(3)] == ["a", "ab", "ab"] and not page.history.may_redo()


def test_a_new_change_ends_what_could_be_redone():
    page = Page("ab")
    page.after("undo")
    page.type("c")
    assert page.after("redo") == "ac"


def test_a_change_that_is_absorbed_is_no_step_of_its_own():
    page = Page("aBc")
    assert (page.after("undo"), page.after("redo")) == ("a", "aBc")


def test_the_lock_keeps_earlier_steps_out_of_reach_either_way():
    page = Page("abc")
    assert page.after("undo", "lock", "redo") == page.after("undo") == "ab"
    page.type("d")
    assert (page.after("undo", "undo"), page.after("redo")) == ("ab", "abd")
    assert page.after("unlock", "undo", "undo") == "a"


def test_the_lock_resumes_only_if_nothing_came_between():
    page = Page("a")
    page.after("lock")
    page.type("bc")
    assert page.after("unlock", "lock", "undo", "unlock") == "ab"
    page.type("d")
    assert page.after("lock", "undo") == "abd"


def test_clearing_under_the_lock_lets_the_next_steps_be_undone():
    page = Page("ab")
    assert page.after("lock", "clear", "undo") == "ab"
    page.type("c")
    assert page.after("undo") == "ab"
