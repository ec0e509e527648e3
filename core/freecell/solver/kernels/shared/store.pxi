# The positions that a search has seen. The newest are kept whole, since most searches are short
# and a long one mostly comes back to those. Of the older ones only the key is kept.
#
# Provides: `Store`, `Node`, `keep_if_new`, and `copy_state` and `copy_node` to get a position back.
# Expects: the kernel's `State`, whose first `rules.key_words` words are its key, and `unpack`.

cdef enum:
    RECENT = 1 << 12
    FIRST_SLOT_BITS = 9
    CHUNK_BITS = 18
    MOST_NODE_BITS = 31


cdef struct Link:
    uint32_t parent
    Move move  # what led here from the parent
    uint32_t depth  # in moves from the root
    uint32_t hash


cdef struct Node:
    Link link
    State state


cdef struct Store:
    const Rules* rules
    size_t count
    Node* recent  # node i is at i % RECENT, until node i + RECENT is built there
    size_t packed  # the nodes below this are a Link and a key, in `chunks`
    size_t stride
    uint8_t* chunks[1 << (MOST_NODE_BITS - CHUNK_BITS)]
    # A slot holds a node's index plus 1 in its low `slot_bits`, below the bits of the node's hash
    # that its place does not give. 0 is a vacant slot.
    uint32_t* slots
    int slot_bits


cdef inline uint64_t key_word(const void* key, int word) noexcept nogil:
    cdef uint64_t value
    memcpy(&value, <const uint8_t*>key + 8 * word, 8)
    return value


cdef inline uint32_t hash_of(const State* state, const Rules* rules) noexcept nogil:
    cdef uint64_t word, mixed = 0, factor = 0x9E3779B97F4A7C15ULL
    cdef int at
    for at in range(rules.key_words):
        word = key_word(state, at) * factor
        mixed += word ^ word >> 29
        factor += 0xC2B2AE3D27D4EB4EULL
    return (mixed ^ mixed >> 32) * 0x9E3779B97F4A7C15ULL >> 32


cdef inline bint same(const void* key, const void* other, const Rules* rules) noexcept nogil:
    cdef int at
    for at in range(rules.key_words):
        if key_word(key, at) != key_word(other, at):
            return False
    return True


cdef void release(Store* store) noexcept nogil:
    cdef size_t chunk
    for chunk in range((store.packed + bit(CHUNK_BITS) - 1) >> CHUNK_BITS):
        free(store.chunks[chunk])
    store.packed = store.count = 0
    free(store.slots)
    store.slots, store.slot_bits = NULL, 0


cdef bint reset_store(Store* store, const Rules* rules) noexcept nogil:
    """Forget the last search. False if there is no memory."""
    store.rules, store.stride = rules, sizeof(Link) + sizeof(uint64_t) * rules.key_words
    if store.recent == NULL:
        store.recent = <Node*>malloc(RECENT * sizeof(Node))
    if store.slot_bits == FIRST_SLOT_BITS:
        store.count = 0
        memset(store.slots, 0, sizeof(uint32_t) << FIRST_SLOT_BITS)
        return True
    release(store)
    return store.recent != NULL and resize_slots(store, FIRST_SLOT_BITS)


cdef inline uint64_t bytes_held(const Store* store) noexcept nogil:
    """Counted from what this search holds, not from the buffers, so that a limit repeats."""
    return store.packed * store.stride + (sizeof(uint32_t) << store.slot_bits)


cdef inline Node* recent_node(const Store* store, size_t index) noexcept nogil:
    return &store.recent[index & (RECENT - 1)]


cdef inline Link* packed_link(const Store* store, size_t index) noexcept nogil:
    return <Link*>(store.chunks[index >> CHUNK_BITS] + (index & (bit(CHUNK_BITS) - 1)) * store.stride)


cdef inline Link* link_of(const Store* store, size_t index) noexcept nogil:
    """Whether the node is whole or packed, its key follows."""
    return &recent_node(store, index).link if index >= store.packed else packed_link(store, index)


cdef inline void copy_state(const Store* store, size_t index, State* state) noexcept nogil:
    if index >= store.packed:
        state[0] = recent_node(store, index).state
    else:
        unpack(<uint64_t*>(packed_link(store, index) + 1), store.rules, state)


cdef inline const Node* copy_node(const Store* store, size_t index, Node* copy) noexcept nogil:
    copy_state(store, index, &copy.state)
    copy.link = link_of(store, index)[0]
    return copy


cdef inline bint make_room(Store* store) noexcept nogil:
    """Make sure of room for one more position. False if there is no memory."""
    if store.count - store.packed == RECENT and not pack_oldest(store):
        return False
    # A short search is faster with slots to spare, and a long one must be thrifty.
    if store.slot_bits < 17:
        return 4 * store.count < bit(store.slot_bits) or resize_slots(store, store.slot_bits + 2)
    return 4 * store.count < 3 * bit(store.slot_bits) or resize_slots(store, store.slot_bits + 1)


cdef bint pack_oldest(Store* store) noexcept nogil:
    cdef size_t index = store.packed
    if index & (bit(CHUNK_BITS) - 1) == 0:
        # Many searches end soon after they begin to pack, and large pages are slow to start with.
        store.chunks[index >> CHUNK_BITS] = <uint8_t*>(
            allocate_large(store.stride << CHUNK_BITS) if index else malloc(store.stride << CHUNK_BITS)
        )
        if store.chunks[index >> CHUNK_BITS] == NULL:
            return False
    memcpy(packed_link(store, index), recent_node(store, index), store.stride)
    store.packed += 1
    return True


cdef bint resize_slots(Store* store, int bits) noexcept nogil:
    """Give the nodes 2 ** `bits` slots. The old ones go first, so that both are never held."""
    cdef size_t index, at, mask = bit(bits) - 1
    cdef uint32_t hash
    free(store.slots)
    store.slots = <uint32_t*>allocate_large(sizeof(uint32_t) << bits) if bits <= MOST_NODE_BITS else NULL
    store.slot_bits = bits if store.slots != NULL else 0
    if store.slots == NULL:
        return False
    memset(store.slots, 0, sizeof(uint32_t) << bits)
    for index in range(store.count):
        if index + 16 < store.packed:
            prefetch(&store.slots[packed_link(store, index + 16).hash & mask])
        hash = link_of(store, index).hash
        at = hash & mask
        while store.slots[at]:
            at = (at + 1) & mask
        store.slots[at] = hash & ~mask | index + 1
    return True


cdef inline void prefetch_slot(const Store* store, uint32_t hash) noexcept nogil:
    prefetch(&store.slots[hash & (bit(store.slot_bits) - 1)])


cdef inline void prefetch_match(const Store* store, uint32_t hash) noexcept nogil:
    """After `prefetch_slot`: start to fetch the node that a position is likely to be."""
    cdef uint32_t mask = bit(store.slot_bits) - 1, at = hash & mask
    while store.slots[at] and store.slots[at] ^ hash > mask:
        at = (at + 1) & mask
    if store.slots[at]:
        prefetch_stored(store, (store.slots[at] & mask) - 1)


cdef inline void prefetch_stored(const Store* store, size_t index) noexcept nogil:
    cdef const uint8_t* link = <const uint8_t*>link_of(store, index)
    prefetch(link)
    prefetch(link + 39)


cdef inline bint keep_if_new(Store* store) noexcept nogil:
    """Keep the node built just past the last one, unless its position is already there."""
    cdef const Node* node = recent_node(store, store.count)
    cdef uint32_t hash = node.link.hash, mask = bit(store.slot_bits) - 1
    cdef uint32_t at = hash & mask, slot = store.slots[at]
    while slot:
        if slot ^ hash <= mask and same(link_of(store, (slot & mask) - 1) + 1, &node.state, store.rules):
            return False
        at = (at + 1) & mask
        slot = store.slots[at]
    store.count += 1
    store.slots[at] = hash & ~mask | store.count
    return True
