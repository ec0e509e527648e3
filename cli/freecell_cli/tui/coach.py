"""The keys that ask the solver: hints, rewinding, watching, the light and the review."""

from collections.abc import Callable

import freecell
from freecell import Hint, Review
from freecell_cli.advice_words import review_lines
from freecell_cli.playing import coaching, narration
from freecell_cli.tui.stage import Stage

#: The pause between the moves of a solution that is being watched.
WATCH_SECONDS = 0.45


class Coach(Stage, inherit_bindings=False):
    def _ask_solver(self, then: Callable[[Hint], None]) -> None:
        def answered(hint: Hint) -> None:
            if hint.verdict != "undecided":
                self.view.light = self.view.light and hint.verdict
            then(hint)

        game = self.session.game.copy()
        if game.won:
            self.say("The game is already won.")
            return
        self.controls.put_down()
        self.say("Thinking... Esc cancels.")
        self.errand.start(
            lambda stop: game.hint(time_limit=narration.HINT_SECONDS, stop=stop), answered
        )

    def _advise(self, hint: Hint) -> None:
        self.view.hint = hint.move
        follow_up = " Enter plays it." if hint.move else ""
        if hint.last_winnable is not None:
            follow_up = " z rewinds."
        advice = coaching.advise(self.session, hint)
        self.say(advice + follow_up, "note" if hint.move else "warning")

    def action_hint(self) -> None:
        self._ask_solver(self._advise)

    def action_rewind(self) -> None:
        self._ask_solver(lambda hint: self.changed(coaching.rewind(self.session, hint)))

    def action_watch(self) -> None:
        def watch(hint: Hint) -> None:
            moves = list(hint.moves)

            def step() -> None:
                if self.watching is not timer:  # a tick that was already on its way
                    return
                self.play(move := moves.pop(0))
                if moves:
                    self.say(f"Watching: {move}, {len(moves)} to go. Any key stops.")
                else:
                    self.interrupt()
                    self.say("")

            if moves:
                self.session.note_help()
                self.say("Watching the solution. Any key stops.")
                timer = self.watching = self.set_interval(WATCH_SECONDS, step)
            else:
                self._advise(hint)

        self._ask_solver(watch)

    def action_light(self) -> None:
        session = self.session
        session.turn_light(not session.light)
        session.archive.prefer("light", session.light)
        self.check_light()
        off = 'The "winnable" light is off; i turns it on.'
        self.say(coaching.explain_light(session) if session.light else off)

    def action_review(self) -> None:
        if coaching.reopen_for_review(self.session):
            self.begun()
        game = self.session.game.copy()
        self.controls.put_down()
        self.say("Reviewing... Esc cancels.")
        self.errand.start(
            lambda stop: freecell.review(game, time_limit=narration.HINT_SECONDS, stop=stop),
            self._show_review,
        )

    def _show_review(self, review: Review) -> None:
        coaching.note_review(self.session, review)
        lines = review_lines(review)
        self.controls.put_down()
        if review.result == "won":
            self.view.win_lines[1:] = lines[1:]
            self.say("")
        elif review.losing_move:
            self.view.review = review
            offer = "Enter plays on from before it; Esc goes back."
            self.say("\n".join([f"{lines[0]} {offer}", *lines[1:]]), "strong", "play_on")
        else:
            self.say(" ".join(lines))

    def action_play_on(self) -> None:
        review = self.view.review
        if review and review.losing_move:
            self.session.rewind(review.losing_move - 1)
            self.changed(f"Back before move {review.losing_move}. Enter plays {review.instead}.")
            self.view.hint = review.instead
