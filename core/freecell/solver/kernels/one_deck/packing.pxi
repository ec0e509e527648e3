# A position's key. A card rests where it began (code 0), on a card that takes it, on the table, in
# a cell or at home. Where up to four cards take it, three bits say which, and a key is three words.
#
# Provides: `choose_codes`, `set_up_root` and `unpack`.
# Expects: state.pxi.

cdef void choose_codes(Rules* rules) noexcept nogil:
    cdef Cards places
    cdef int card, count, per_word
    rules.code_bits = 3
    for card in range(DECK):
        places, count = rules.goes_on[card] | bit(TABLE) | bit(CELL) | bit(HOME), 0
        while places:
            count += 1
            rules.coded[card][count] = take_first(&places)
            rules.code[card][rules.coded[card][count]] = count
        while count >> rules.code_bits:
            rules.code_bits += 1
    per_word = 64 // rules.code_bits
    rules.key_words = (DECK - 1) // per_word + 1
    for card in range(DECK):
        rules.code_word[card] = card // per_word
        rules.code_shift[card] = card % per_word * rules.code_bits


cdef void set_up_root(State* state, Rules* rules, const uint8_t* under) noexcept nogil:
    """Make the position that searches begin from. Keys are relative to it."""
    cdef int card
    memset(state.key, 0, sizeof(state.key))
    for card in range(DECK):
        state.under[card] = rules.coded[card][0] = under[card]
        if rules.code[card][under[card]]:
            state.key[rules.code_word[card]] |= (
                <uint64_t>rules.code[card][under[card]] << rules.code_shift[card]
            )
    complete_state(state, rules)


cdef inline void unpack_in(
    int bits, const uint64_t* key, const Rules* rules, State* state
) noexcept nogil:
    cdef int word, card, per_word = 64 // bits
    cdef uint64_t codes
    for word in range((DECK + per_word - 1) // per_word):
        codes = state.key[word] = key[word]
        for card in range(word * per_word, min(DECK, (word + 1) * per_word)):
            state.under[card] = rules.coded[card][codes & (bit(bits) - 1)]
            codes >>= bits


cdef void unpack(const uint64_t* key, const Rules* rules, State* state) noexcept nogil:
    if rules.code_bits == 3:  # with a constant, the compiler unrolls the loops
        unpack_in(3, key, rules, state)
    else:
        unpack_in(rules.code_bits, key, rules, state)
    complete_state(state, rules)
