# What both kernels build on.
#
# Provides: sets of cards as bit masks, the table's greatest sizes, `Move`, the rule for safe cards
# and the shuffle.
# Expects: nothing. It is included first. docs/kernels.md says how the files fit together.

from cpython.exc cimport PyErr_CheckSignals
from cpython.ref cimport PyObject
from libc.stdint cimport int8_t, int16_t, int64_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.stdlib cimport calloc, free, malloc, realloc
from libc.string cimport memcmp, memcpy, memmove, memset

cdef extern from *:
    """
    #if defined(_MSC_VER)
    #include <intrin.h>
    static __inline int first_of(unsigned long long bits) {
        unsigned long index; _BitScanForward64(&index, bits); return (int)index;
    }
    static __inline int last_of(unsigned long long bits) {
        unsigned long index; _BitScanReverse64(&index, bits); return (int)index;
    }
    #define prefetch(address) ((void)0)
    #else
    #define first_of(bits) __builtin_ctzll(bits)
    #define last_of(bits) (63 - __builtin_clzll(bits))
    #define prefetch(address) __builtin_prefetch(address)
    #endif
    #define bit(index) (1ULL << (index))

    #if defined(__linux__)
    #include <sys/mman.h>
    static void* allocate_large(size_t size) {
        void* block;
        if (size < (2 << 20)) return malloc(size);
        if (posix_memalign(&block, 2 << 20, size)) return NULL;
        madvise(block, size, MADV_HUGEPAGE);
        return block;
    }
    #else
    #define allocate_large(size) malloc(size)
    #endif
    """
    int first_of(uint64_t bits) noexcept nogil  # the lowest set bit; there must be one
    int last_of(uint64_t bits) noexcept nogil
    uint64_t bit(int index) noexcept nogil
    void prefetch(const void* address) noexcept nogil
    # A proof reads all over its memory, and in small pages spends most of its time finding them.
    void* allocate_large(size_t size) noexcept nogil

ctypedef uint64_t Cards

cdef enum:
    DECK = 52
    MAX_COLUMNS = 18
    MAX_CELLS = 12
    SPACES = 32 * (MAX_CELLS + 1)
    QUEUES = 32  # more than the steps of any move, besides those that go home


# A search move digs before it plays: whatever covers the card, or the card it goes on, is first
# put into cells. Cell moves that no later move needs are thus never tried, which is sound when
# roomier is better: in any winning line, a cell move can be put off until the next move needs it.
# Each kernel has its own use for the low 30 bits. The two others say what follows the move.
ctypedef uint32_t Move

cdef enum:
    WITH_REDUCTIONS = 30  # moves that cannot lose follow it, beyond those of auto-play
    WITH_GUESSES = 31  # so may moves that are only likely to be good, in a narrow search
    NO_MOVE = (1 << 30) - 1  # in a queue, it stands for a stored position that waits its turn


cdef inline Cards whole_deck() noexcept nogil:
    return bit(DECK) - 1


cdef inline int has(Cards cards, int card) noexcept nogil:
    return cards >> card & 1


cdef inline int take_first(Cards* cards) noexcept nogil:
    cdef int card = first_of(cards[0])
    cards[0] &= cards[0] - 1
    return card


cdef inline int count_of(Cards cards) noexcept nogil:
    cards -= cards >> 1 & 0x5555555555555555ULL
    cards = (cards & 0x3333333333333333ULL) + (cards >> 2 & 0x3333333333333333ULL)
    return ((cards + (cards >> 4)) & 0x0F0F0F0F0F0F0F0FULL) * 0x0101010101010101ULL >> 56


cdef inline uint64_t slot_for(uint64_t value, int bits) noexcept nogil:
    """Where a value goes in a table of 2 ** `bits` slots."""
    return value * 0x9E3779B97F4A7C15ULL >> (64 - bits)


cdef inline uint64_t hash_of_pair(uint64_t one, uint64_t other) noexcept nogil:
    one *= 0xC2B2AE3D27D4EB4FULL
    return (one ^ one >> 31) + other


cdef inline int space_of(int free_cells, int empty_columns) noexcept nogil:
    """Free space as one index, which can be added and subtracted."""
    return 32 * free_cells + empty_columns


cdef inline Cards safe_among(
    Cards going, Cards away, Cards ready, const Cards* waits_for
) noexcept nogil:
    """autoplay.py's safe set, on masks: those of `ready` that wait for no card which stays `away`."""
    cdef Cards cards, waiting, staying
    cdef int card
    ready &= going
    while ready:
        waiting, cards, staying = 0, going, away & ~going
        while cards:
            card = take_first(&cards)
            waiting |= <Cards>(waits_for[card] & staying != 0) << card
        if not waiting:
            break
        going &= ~waiting
        ready &= going
    return ready


cdef inline void shuffle(uint8_t* cards, uint32_t count, uint64_t number) noexcept nogil:
    """deals.py's shuffle. The card that is dealt first ends up last."""
    cdef uint32_t seed = <uint32_t>number
    cdef uint32_t keep = 0x7FFF if number < bit(31) else 0xFFFF
    cdef uint32_t force = 0x8000 if bit(31) <= number < bit(32) else 0
    cdef uint32_t extra = number >= bit(32)
    cdef uint32_t index
    while count:
        seed = seed * 214013u + 2531011u
        index = ((seed >> 16 & keep | force) + extra) % count
        count -= 1
        cards[index], cards[count] = cards[count], cards[index]
