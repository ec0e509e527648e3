"""Accounting for the cards that a board does not show: at home, in a remark, or no board at all."""

from collections import Counter
from collections.abc import Collection, Iterator
from itertools import groupby

from freecell.engine.cards import DECK, Card, Rank
from freecell.english import clip, listing, plural
from freecell.formats.boards.draft import FORMS, Draft
from freecell.formats.boards.freehand.lines import Sheet
from freecell.formats.boards.piles import has_usual_foundations, piles_of

#: With more words than this among its cards, a text is taken to be no board at all.
_MAX_STRAYS = 7


def refuse_if_foreign(draft: Draft, sheet: Sheet) -> None:
    """One fault for a text that is not a board, in place of one for each of its words."""
    if draft.cells is not None or any(draft.foundations or ()):
        return
    words = [line.seen(word) for line in sheet.lines for word in line.words if word.stray]
    cards = sum(word.card is not None for line in sheet.lines for word in line.words)
    prose = sum(len(line.words) for line in sheet.remarks)
    shape = "a board has a line of cards for each column, as in JD KD 2S"
    if not cards and not words:
        _blame_comments(draft, sheet, DECK)
        raise draft.faults.fatal(f"it holds no cards, so it is not a board; {shape}")
    if len(words) > _MAX_STRAYS or (cards < len(Rank) and prose > max(20, 2 * cards)):
        such = f", such as '{clip(words[0].text, 20)}' on line {words[0].line}" if words else ""
        raise draft.faults.fatal(f"it is not a board: too many words are not cards{such}; {shape}")


def account_for_absent(draft: Draft, sheet: Sheet) -> None:
    """Take the absent cards as home where no foundations are given, and trace those left."""
    absent = draft.missing()
    decks, odd = divmod(len(draft.written), len(DECK))  # whole decks have no card home
    if draft.foundations is None and absent and odd and decks < draft.rules.decks:
        _send_home(draft, sheet, absent)
    if missing := draft.missing():
        _blame_remarks(draft, sheet, missing)
        _blame_comments(draft, sheet, missing)


def _send_home(draft: Draft, sheet: Sheet, absent: Counter[Card]) -> None:
    rules = draft.rules
    piles = piles_of(rules, absent)
    home = sorted(card for pile in piles for card in pile)
    if draft.cells is None and draft.dealt_to_cells and absent.total() <= rules.cells:
        advice = "add a line such as 'Freecells: 6S 9C - -', or 'Freecells:' if they are empty"
        draft.faults.add(f"these rules deal cards to the cells, but it shows none; {advice}")
        return
    _blame_remarks(draft, sheet, home)
    if draft.faults or len(home) < absent.total() or not all(word.card for word in draft.written):
        # A few low cards are then as likely to be part of the mistake as to be home.
        draft.foundations = piles if len(home) > absent.total() / 2 > 2 else None
        if len(home) < absent.total() and not has_usual_foundations(rules):
            draft.faults.add(f"it lacks cards, and gives no foundations; {FORMS}")
        return
    draft.foundations = piles
    tops = " ".join(f"{pile[-1].suit}-{pile[-1].rank.letter}" for pile in piles if pile)
    taken = f"the {plural(len(home), 'card')} not shown" if home[4:] else listing(home, "and")
    draft.note(f"no foundations are given; inferred {tops}, taking {taken} to be home")
    for line, held in _in_comments(sheet, home):
        draft.note(held, line)


def _blame_remarks(draft: Draft, sheet: Sheet, cards: Collection[Card]) -> None:
    for line in sheet.remarks:
        if held := [word.text for word in line.words if word.card in cards]:
            problem = f"'{held[0]}' stands on a line that reads as neither cards nor a title"
            advice = "mend it, label it 'Freecells:' or 'Foundations:', or start a comment with #"
            draft.faults.add(f"{problem}; {advice}", line.number)


def _blame_comments(draft: Draft, sheet: Sheet, cards: Collection[Card]) -> None:
    for line, held in _in_comments(sheet, cards):
        draft.faults.add(f"{held}; if they belong to the board, take its mark away", line)


def _in_comments(sheet: Sheet, cards: Collection[Card]) -> Iterator[tuple[int | None, str]]:
    found = (word for word in sheet.commented if word.card in cards)
    for (line, comment), group in groupby(found, lambda word: (word.line, word.text)):
        held = listing(dict.fromkeys(word.card for word in group), "and")
        yield line, f"'{clip(comment, 24)}' is read as a comment, but holds {clip(held)}"
