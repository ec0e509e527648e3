"""Ratings and reviews in words, for their commands and for both ways of playing."""

from freecell import Rating, Review, Verdict
from freecell.engine.moves import describe_move
from freecell.english import plural


def rating_lines(rating: Rating) -> list[str]:
    """A sentence to a line. The first is the level, or the reason why there is none."""
    if rating.verdict == Verdict.UNSOLVABLE:
        return ["It cannot be won, so it has no level."]
    if rating.verdict == Verdict.UNDECIDED:
        return ["The solver could not tell whether it can be won, so it has no level."]
    wins = f"{rating.player_wins:.0%}"
    lines = [
        f"It is {rating.level}, as winnable deals under these rules go.",
        f"A simulated player, short-sighted and short of cells, won {wins} of its tries.",
    ]
    if rating.fewest_cells is None:
        lines.append("Cells are not counted: taking one away would change the deal or the rules.")
    elif rating.fewest_cells == 0:
        lines.append("It can be won without a cell.")
    else:
        fewer = "and no fewer" if rating.fewest_cells_proved else "and perhaps with fewer"
        lines.append(f"It can be won with {plural(rating.fewest_cells, 'cell')}, {fewer}.")
    return lines


def review_lines(review: Review) -> list[str]:
    """A sentence to a line. Where a move lost the game, they speak of `review.position`."""
    moves = plural(review.moves, "move")
    if review.result == "won":
        return [f"Won in {moves}.", _beside_the_shortest(review)]
    if review.result == "winnable":
        return [f"After {moves} the game can still be won, so no move has lost it."]
    if review.result == "undecided":
        return [f"The solver could not tell whether the game can still be won after {moves}."]
    if review.lost_from_start:
        return ["The game was lost from the start: no line of play wins it."]
    if not (review.position and review.mistake and review.instead):
        return [
            f"The game is lost after {moves}, but the solver could not tell which move lost it."
        ]
    return [
        f"Move {review.losing_move} of {review.moves} lost the game.",
        f"Played: {review.mistake} ({describe_move(review.position, review.mistake)}).",
        f"A way to win: {review.instead} ({describe_move(review.position, review.instead)}).",
    ]


def _beside_the_shortest(review: Review) -> str:
    if review.shortest_found is None:
        return "The solver found no win of its own in time, so it cannot tell if a shorter exists."
    if review.shortest_found == review.moves:
        return "The solver found no shorter win."
    saved = review.moves - review.shortest_found
    return f"The shortest win found takes {review.shortest_found}, which is {saved} fewer."
