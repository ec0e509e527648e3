# Making a whole state from its key.
#
# Provides: `unpack` and `complete_state`.
# Expects: state.pxi.

cdef inline void unpack(const uint64_t* key, const Rules* rules, State* state) noexcept nogil:
    memset(state, 0, sizeof(State))
    memcpy(state, key, rules.key_words * sizeof(uint64_t))
    complete_state(state, rules)


cdef void complete_state(State* state, const Rules* rules) noexcept nogil:
    """Work out the rest of a state from its key. That rest must be zeros."""
    cdef int at, card
    cdef Cards away = 0
    state.count_away = state.starts[rules.columns + rules.in_easier_game]
    for at in range(state.count_away):
        state.left[state.cards[at]] += 1
        away |= bit(state.cards[at])
    for at in range(rules.cells):
        card = state.cells[at]
        if card == NO_CARD:
            state.vacancies += bit(5 * rules.kind[at])
        else:
            state.left[card] += 1
            state.count_away += 1
            away |= bit(card)
    state.away = away
