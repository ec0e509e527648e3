"""The base of every screen of the game."""

from textual import events
from textual.screen import Screen


class InputScreen(Screen[None]):
    """A screen that is offered each key, paste and mouse press before Textual sends it on.

    Textual passes input through the queues of several widgets, so the effect of one key may come
    after the next key has been sent elsewhere. Keys typed ahead of a dialog would then miss it.
    The app calls these methods instead, one event at a time. Each returns True if it has used the
    event up, and False to let Textual deliver it as usual.
    """

    def take_key(self, event: events.Key) -> bool:
        return False

    def take_paste(self, text: str) -> bool:
        return False

    def take_mouse_press(self) -> bool:
        return False

    def open(self, screen: "InputScreen") -> None:
        """Put another screen on top, and have it ready before the next key is read."""
        self.app.call_next(self.app.push_screen, screen)

    def close(self) -> None:
        """Go back to the screen beneath, if this one is still on top."""
        if self.is_active:
            self.app.pop_screen()
