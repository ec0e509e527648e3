# Telling positions apart. A state begins with its key, so packing is only leaving off the rest.

cdef struct Packing:
    int words


cdef inline uint32_t hash_of(const State* state, const Rules* rules) noexcept nogil:
    cdef uint64_t word, mixed = 0, factor = 0x9E3779B97F4A7C15ULL
    cdef int at
    for at in range(rules.key_words):
        memcpy(&word, <const uint8_t*>state + 8 * at, 8)
        word *= factor
        mixed += word ^ word >> 29
        factor += 0xC2B2AE3D27D4EB4EULL
    return (mixed ^ mixed >> 32) * 0x9E3779B97F4A7C15ULL >> 32


cdef inline bint same(const State* one, const State* other, const Rules* rules) noexcept nogil:
    return memcmp(one, other, rules.key_words * sizeof(uint64_t)) == 0


cdef void choose_packing(Packing* packing, const Rules* rules, const State* root) noexcept nogil:
    packing.words = rules.key_words


cdef inline void pack(const State* state, const Packing* packing, uint64_t* key) noexcept nogil:
    memcpy(key, state, packing.words * sizeof(uint64_t))


cdef inline void unpack(
    const uint64_t* key, const Packing* packing, const Rules* rules, State* state
) noexcept nogil:
    memset(state, 0, sizeof(State))
    memcpy(state, key, packing.words * sizeof(uint64_t))
    survey_state(state, rules)


cdef void survey_state(State* state, const Rules* rules) noexcept nogil:
    """Work out the rest of a state from its key. That rest must be zeros."""
    cdef int at, card
    cdef Cards away = 0
    state.count_away = state.starts[rules.columns]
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
