"""A table that counts the presses of someone who knows the menu."""

from tests.support.table import Table


class Counting(Table):
    """Taps Roll to reach the next row. For any other, it holds Roll until the row comes round."""

    presses = 0
    names = property(lambda self: [player.name for player in self.state.players])

    def press(self, *how, **more):
        self.presses += 1
        return super().press(*how, **more)

    def choose(self, *labels):
        for label in labels:
            view = self.view
            above = (view.cursor - view.items.index(label)) % len(view.items)
            if above == len(view.items) - 1:
                self.roll()
            elif above:
                self.press("roll", held=0.95 + 0.35 * above)
            assert self.view.items[self.view.cursor] == label
            self.bank()
        return self

    def counted(self):
        self.presses = 0
        return self
