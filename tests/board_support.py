"""Positions under way, and the ways in which programs and people write them."""

from itertools import zip_longest

import pytest

from freecell import BoardError, Game, Position, parse_board


def refusal(text, rules, **options):
    """Why a board is refused."""
    with pytest.raises(BoardError) as error:
        parse_board(text, rules, **options)
    return str(error.value)


def played(rules, chance, moves):
    """A random deal after so many random moves."""
    game = Game(rules, chance.randint(1, 10**6))
    while len(game.history) < moves and (legal := game.legal_moves()):
        game.play(chance.choice(legal))
    return game.position


def scattered(rules, chance, home, columns_in_use=None):
    """A random deal with up to so many more cards home, and the others anywhere."""
    deal = rules.deal(chance.randint(1, 10**6))
    left = [card for pile in (*deal.columns, deal.cells) for card in pile if card]
    piles = [list(pile) for pile in deal.foundations]
    homes = rules.at(deal).homes
    for _ in range(home):
        pile = chance.randrange(len(piles))
        takes = sorted(homes.takes(pile, piles[pile]).intersection(left))
        if takes:
            piles[pile].append(chance.choice(takes))
            left.remove(piles[pile][-1])
    chance.shuffle(left)
    cells = [left.pop() if left and chance.random() < 0.4 else None for _ in range(rules.cells)]
    columns = [[] for _ in range(rules.columns)]
    in_use = chance.sample(columns, columns_in_use or rules.columns)
    for card in left:
        chance.choice(in_use).append(card)
    return Position(columns, cells, piles)


def tallest_first(position):
    """The position with its columns sorted, so that its rows have no gaps and look like columns."""
    columns = sorted(position.columns, key=len, reverse=True)
    return Position(columns, position.cells, position.foundations)


def words(cards, gap="-"):
    return " ".join(str(card or gap) for card in cards)


def lines(texts):
    return "".join(f"{text}\n" for text in texts)


def tops(position):
    return [pile[-1] for pile in position.foundations if pile]


def typed_top(position):
    return f"Foundations: {words(tops(position))}\nCells: {words(position.cells)}\n"


def pysolfc(position):
    top = []
    if len(position.foundations) == 1:
        top.append(f"Foundations: {words(tops(position)) or '-'}")
    elif tops(position):
        top.append("Founds: " + " ".join(f"{c.suit}-{c.rank.letter}" for c in tops(position)))
    if position.cells:
        top.append(f"FC: {words(position.cells)}")
    return lines([*top, *map(words, position.columns)])


def rows(position, between=" ", gap="", width=2):
    table = zip_longest(*position.columns, fillvalue=gap)
    return lines(between.join(f"{card!s:>{width}}" for card in row).rstrip(" ") for row in table)


def numbered_rows(position):
    numbers = " ".join(f"{name:>3}" for name in position.column_names)
    return f"{typed_top(position)}{numbers}\n{rows(position, width=3)}"


def labelled_columns(position, label, step=1):
    columns = enumerate(position.columns, 1)
    return typed_top(position) + lines(label.format(n) + words(c[::step]) for n, c in columns)


def bare_columns(position, empty):
    texts = (words(column) or empty for column in position.columns)
    return typed_top(position) + lines(text for text in texts if text is not None)


#: Forms that give the foundations' top cards, and leave no doubt about the columns.
CLEAR_FORMS = {
    "colons": lambda position: labelled_columns(position, ": "),
    "named columns": lambda position: labelled_columns(position, "Column {}: "),
    "top card first": lambda position: "Top card first\n" + labelled_columns(position, ": ", -1),
    "numbered rows": numbered_rows,
}
#: Forms in which some positions look just like others.
DOUBTFUL_FORMS = {
    "bare columns": lambda position: bare_columns(position, ""),
    "dashes for empty columns": lambda position: bare_columns(position, "-"),
    "empty columns left out": lambda position: bare_columns(position, None),
    "numbered columns": lambda position: labelled_columns(position, "{}. "),
    "aligned rows": lambda position: typed_top(position) + rows(position),
    "widely aligned rows": lambda position: typed_top(position) + rows(position, width=5),
    "rows with dashes": lambda position: typed_top(position) + rows(position, gap="--"),
    "spreadsheet rows": lambda position: typed_top(position) + rows(position, ",", width=1),
    "tabbed rows": lambda position: typed_top(position) + rows(position, "\t", width=1),
}
