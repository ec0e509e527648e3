# The positions that the proof of a shortest line has reached, each with the fewest extra moves
# that reached it. Positions are compared whole, never by hash alone.
#
# Provides: `ProofTable` with `make_table_room`, `expect_visit`, `is_worth_visiting` and
# `release_table`; and `ProofMove`.
# Expects: shared/store.pxi, for `same`.

cdef enum:
    FIRST_TABLE_SIZE = 7000


cdef struct ProofMove:
    Move move
    int length  # in extra moves


cdef struct Visit:
    # An entry of the table. The position's key follows it.
    uint32_t hash
    uint16_t spent
    uint16_t round  # the last in which it was visited, from 1; or 0 in a vacant entry


cdef struct ProofTable:
    const Rules* rules
    uint8_t* entries
    size_t size
    size_t count
    size_t stride
    uint16_t round


cdef void release_table(ProofTable* table) noexcept nogil:
    free(table.entries)
    memset(table, 0, sizeof(ProofTable))


cdef inline uint64_t table_bytes(const ProofTable* table) noexcept nogil:
    return table.size * table.stride


cdef inline Visit* first_entry(const ProofTable* table, uint32_t hash) noexcept nogil:
    """Entries lie in the order of their hashes, so a table can have any size."""
    return <Visit*>(table.entries + (<uint64_t>hash * table.size >> 32) * table.stride)


cdef inline Visit* next_entry(const ProofTable* table, Visit* entry) noexcept nogil:
    cdef uint8_t* following = <uint8_t*>entry + table.stride
    return <Visit*>(table.entries if following == table.entries + table_bytes(table) else following)


cdef inline int make_table_room(
    ProofTable* table, const Rules* rules, size_t more, uint64_t max_bytes
) noexcept nogil:
    """Make sure of room for `more` positions. Returns 0, MEMORY or NO_MEMORY."""
    cdef int status = 0
    while not status and 8 * (table.count + more) > 5 * table.size:
        status = grow_table(table, rules, max_bytes)
    # A table that cannot grow still works when it is fuller, only more slowly.
    return status if 10 * (table.count + more) > 9 * table.size else 0


cdef int grow_table(ProofTable* table, const Rules* rules, uint64_t max_bytes) noexcept nogil:
    """Move to a larger table, so that it and the old one together keep to the limit."""
    cdef ProofTable old = table[0]
    cdef size_t stride = sizeof(Visit) + sizeof(uint64_t) * rules.key_words
    cdef uint64_t most = min(max_bytes // stride, bit(32)), size = max(3 * old.size, FIRST_TABLE_SIZE)
    cdef size_t at
    cdef const Visit* visit
    cdef Visit* entry
    if 4 * size > most:  # the last growth takes all that the limit leaves
        size = most - min(old.size, most)
    if size <= old.size:
        return MEMORY
    cdef uint8_t* entries = <uint8_t*>allocate_large(size * stride)
    if entries == NULL:
        return NO_MEMORY
    memset(entries, 0, size * stride)
    table.rules, table.entries, table.size, table.stride = rules, entries, size, stride
    for at in range(old.size):
        visit = <const Visit*>(old.entries + at * stride)
        if visit.round:
            entry = first_entry(table, visit.hash)
            while entry.round:
                entry = next_entry(table, entry)
            memcpy(entry, visit, stride)
    free(old.entries)
    return 0


cdef inline void expect_visit(const ProofTable* table, uint32_t hash) noexcept nogil:
    """Start to fetch the entry that `is_worth_visiting` will look at."""
    prefetch(first_entry(table, hash))
    prefetch(<uint8_t*>first_entry(table, hash) + 63)


cdef inline bint is_worth_visiting(
    ProofTable* table, const State* state, uint32_t hash, int spent
) noexcept nogil:
    """Note a visit after `spent` extra moves, unless this round has one that is as good.

    A position that any round reached more cheaply is passed over too: no shortest line comes to
    it in this way. What earlier rounds learnt thus spares most positions a second search.
    """
    cdef Visit* entry = first_entry(table, hash)
    while entry.round:
        if entry.hash == hash and same(entry + 1, state, table.rules):
            if entry.spent < spent or entry.spent == spent and entry.round == table.round:
                return False
            break
        entry = next_entry(table, entry)
    else:
        table.count += 1
        memcpy(entry + 1, state, table.stride - sizeof(Visit))
    entry[0] = Visit(hash, spent, table.round)
    return True
