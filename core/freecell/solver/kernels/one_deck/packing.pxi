# Telling positions apart, and keeping them in little room.

cdef enum:
    MOST_KEY_WORDS = 6


cdef struct Packing:
    # A card rests where it began, in a cell, at home, on the table or on a card that takes it.
    # Where two cards take it, three bits say which, and a position fits in three words.
    int bits
    int words
    uint8_t code[DECK][64]
    uint8_t under[DECK][64]


cdef inline uint32_t hash_of(const State* state, const Rules* rules) noexcept nogil:
    cdef uint64_t key[KEY_WORDS]
    memcpy(key, state, sizeof(key))
    cdef uint64_t mixed = (
        key[0] * 0x9E3779B97F4A7C15ULL + key[1] * 0xC2B2AE3D27D4EB4FULL
        + key[2] * 0xD6E8FEB86659FD93ULL + key[3] * 0xA0761D6478BD642FULL
        + key[4] * 0xE7037ED1A0B428DBULL + key[5] * 0x8EBC6AF09C88C6E3ULL
        + key[6] * 0x589965CC75374CC3ULL
    )
    # Products carry only upwards, so the high bytes of the words must be folded in again.
    mixed ^= (key[0] ^ key[1] >> 5 ^ key[2] >> 11 ^ key[3] >> 14 ^ key[4] >> 20 ^ key[5] >> 26) >> 24
    return (mixed ^ mixed >> 32) * 0x9E3779B97F4A7C15ULL >> 32


cdef inline bint same(const State* one, const State* other, const Rules* rules) noexcept nogil:
    return memcmp(one, other, KEY_WORDS * sizeof(uint64_t)) == 0


cdef void choose_packing(Packing* packing, const Rules* rules, const State* root) noexcept nogil:
    cdef Cards places
    cdef int card, count, most = 0
    for card in range(DECK):
        places = rules.goes_on[card] | bit(root.under[card]) | bit(TABLE) | bit(CELL) | bit(HOME)
        count = 0
        while places:
            packing.under[card][count] = take_first(&places)
            packing.code[card][packing.under[card][count]] = count
            count += 1
        most = max(most, count)
    packing.bits = 3
    while most > 1 << packing.bits:
        packing.bits += 1
    packing.words = (DECK - 1) // (64 // packing.bits) + 1


cdef inline void pack_in(
    int bits, const State* state, const Packing* packing, uint64_t* key
) noexcept nogil:
    cdef int word, card, per_word = 64 // bits
    cdef uint64_t codes
    for word in range((DECK + per_word - 1) // per_word):
        codes = 0
        for card in range(word * per_word, min(DECK, (word + 1) * per_word)):
            codes |= <uint64_t>packing.code[card][state.under[card]] << bits * (card - word * per_word)
        key[word] = codes


cdef void pack(const State* state, const Packing* packing, uint64_t* key) noexcept nogil:
    if packing.bits == 3:  # with a constant, the compiler unrolls the loops
        pack_in(3, state, packing, key)
    else:
        pack_in(packing.bits, state, packing, key)


cdef inline void unpack_in(
    int bits, const uint64_t* key, const Packing* packing, State* state
) noexcept nogil:
    cdef int word, card, per_word = 64 // bits
    cdef uint64_t codes
    for word in range((DECK + per_word - 1) // per_word):
        codes = key[word]
        for card in range(word * per_word, min(DECK, (word + 1) * per_word)):
            state.under[card] = packing.under[card][codes & (bit(bits) - 1)]
            codes >>= bits


cdef void unpack(
    const uint64_t* key, const Packing* packing, const Rules* rules, State* state
) noexcept nogil:
    if packing.bits == 3:
        unpack_in(3, key, packing, state)
    else:
        unpack_in(packing.bits, key, packing, state)
    survey_state(state, rules)
