"""Accounting for the cards that a board does not show: at home, in a remark, or no board at all."""

from collections import Counter
from collections.abc import Collection

from freecell.engine.cards import DECK, Card, Rank
from freecell.formats.boards.draft import Draft
from freecell.formats.boards.freehand.lines import Sheet
from freecell.formats.boards.piles import builds_from_the_ace, forced_piles
from freecell.wording import clip, listing, plural

#: With more words than this among its cards, a text is taken to be no board at all.
_MAX_PROSE = 7


def refuse_if_not_a_board(draft: Draft, sheet: Sheet) -> None:
    """Raise one fault for a text that is not a board, in place of one for each of its words."""
    if any(part.gives_cards for part in sheet.labelled):
        return
    prose = [line.entry(word) for line in sheet.lines for word in line.words if word.is_prose]
    cards = sum(word.card is not None for line in sheet.lines for word in line.words)
    words_in_remarks = sum(len(line.words) for line in sheet.remarks)
    shape = "a board has a line of cards for each column, as in JD KD 2S"
    if not cards and not prose:
        _blame_comments(draft, sheet, DECK)
        raise draft.faults.fatal(f"it holds no cards, so it is not a board; {shape}")
    if len(prose) > _MAX_PROSE or (cards < len(Rank) and words_in_remarks > max(20, 2 * cards)):
        such = f", such as '{clip(prose[0].text, 20)}' on line {prose[0].line}" if prose else ""
        raise draft.faults.fatal(f"it is not a board: too many words are not cards{such}; {shape}")


def account_for_absent(draft: Draft, sheet: Sheet) -> None:
    """Take the absent cards as home where no foundations are given, and trace any that are left."""
    absent = draft.missing()
    whole_decks, odd_cards = divmod(len(draft.entries), len(DECK))
    # A board of whole decks has no card home, though it may be for other rules.
    if draft.foundations is None and absent and odd_cards and whole_decks < draft.rules.decks:
        _send_home(draft, sheet, absent)
    missing = draft.missing()
    _blame_remarks(draft, sheet, missing)
    _blame_comments(draft, sheet, missing)


def _send_home(draft: Draft, sheet: Sheet, absent: Counter[Card]) -> None:
    rules = draft.rules
    dealt_home = Counter(card for pile in draft.opening.foundations for card in pile)
    if absent == dealt_home and rules.deal(2).foundations == draft.opening.foundations:
        piles = draft.opening.foundations  # as every deal starts them
    elif draft.cells is None and draft.dealt_to_cells and absent.total() <= rules.cells:
        advice = "add a line such as 'Freecells: 6S 9C - -', or 'Freecells:' if they are empty"
        draft.faults.add(f"these rules deal cards to the cells, but it shows none; {advice}")
        return
    else:
        piles = tuple(map(tuple, forced_piles(rules, absent)))
    home = sorted(card for pile in piles for card in pile)
    _blame_remarks(draft, sheet, home)

    all_fit = len(home) == absent.total()
    if not all_fit and not builds_from_the_ace(rules):
        advice = "add a line with their top cards, such as 'Foundations: 5H AC'"
        draft.faults.add(f"it lacks cards, and gives no foundations; {advice}")
    if draft.faults or not all_fit or not all(each.card for each in draft.entries):
        # On a faulty board, a few low cards are as likely to be part of the mistake as to be home.
        if absent.total() > 4 and 2 * len(home) > absent.total():
            draft.foundations = piles
        return

    draft.foundations = piles
    tops = " ".join(f"{pile[-1].suit}-{pile[-1].rank.letter}" for pile in piles if pile)
    taken = f"the {plural(len(home), 'card')} not shown" if len(home) > 4 else listing(home, "and")
    draft.note(f"no foundations are given; inferred {tops}, taking {taken} to be home")
    for line, problem in _comments_holding(sheet, home):
        draft.note(problem, line)


def _blame_remarks(draft: Draft, sheet: Sheet, cards: Collection[Card]) -> None:
    for line in sheet.remarks:
        held = [word.text for word in line.words if word.card in cards]
        if held:
            problem = f"'{held[0]}' stands on a line that reads as neither cards nor a title"
            advice = "mend it, label it 'Freecells:' or 'Foundations:', or start a comment with #"
            draft.faults.add(f"{problem}; {advice}", line.number)


def _blame_comments(draft: Draft, sheet: Sheet, cards: Collection[Card]) -> None:
    for line, problem in _comments_holding(sheet, cards):
        draft.faults.add(f"{problem}; if they belong to the board, take its mark away", line)


def _comments_holding(sheet: Sheet, cards: Collection[Card]) -> list[tuple[int, str]]:
    """The line of each comment that names any of the cards, and a sentence that says so."""
    found = []
    for comment in sheet.comments:
        held = dict.fromkeys(word.card for word in comment.words if word.card in cards)
        if held:
            problem = f"'{clip(comment.text.strip(), 24)}' is read as a comment"
            found.append((comment.number, f"{problem}, but holds {clip(listing(held, 'and'))}"))
    return found
