// Breadth-first search backward from the hole, on every pair of segments at once.
//
// A segment is a run of floor in one row or column (see portable.c). An axis has at most
// 32, numbered line by line, so a set of pairs is a 32x32 bit matrix: two vectors. Along rows, red
// picks the matrix's row and blue its column; along columns they change places.
//
//     byte    | column / 8 (2) | row (5) |      bit 7 - column % 8; a word is an 8x8 block
//
// A tilt takes each segment to the one that crosses it at its stop, whatever the other marble does.
// So a step back permutes the other axis's rows, transposes the blocks, and permutes rows again:
//
//     wins[row][column] |= other[stop(column)][stop(row)]
//
// Marbles in one segment have two orders, so the diagonal stays clear and they have a table apart.
//
// Invariant: at level k, `wins` holds the pairs that win within k tilts, the first along its axis.
#pragma once

#include "fast/marbles/bits.h"
#include "fast/wide.h"

#ifdef HAS_X86_VECTORS

enum { SEGMENTS = 32, MATRIX_BYTES = 128 };

// In one block: where the row equals the column, and where it is less.
static const uint64_t ON_DIAGONAL = 0x0102040810204080U;
static const uint64_t ABOVE_DIAGONAL = 0x000103070f1f3f7fU;

struct matrix {
    __m512i low, high;
};

struct wins {
    struct matrix apart;
    __m512i shared; // -1 or 0 by segment: with the row's marble the lower, then with it the higher
};

// One direction of tilt, as permutes of the other axis's `wins`.
struct side {
    __m512i rows;                  // of `apart`, before its transpose
    struct matrix columns;         // and after
    __m512i lower, higher;         // of `shared`
    struct matrix meet;            // the pairs that stop in one segment
    __m512i pair_bytes, pair_bits; // where the two marbles of a shared segment stop, in `apart`
    __mmask64 stays;               // by segment, twice over: it does not end at the hole
};

struct axis {
    struct wins wins;
    struct side low, high; // left and right, or up and down
    size_t start_byte;     // of the board's own position, in `wins`
    unsigned start_bit;
};

// A board as one axis sees it: a byte is a line, and a cell is 8 * line + place.
struct view {
    uint64_t firsts, lasts; // the ends of the segments
    uint64_t hole;
    unsigned row_marble, column_marble;
};

AVX512_FUNCTION ALWAYS_INLINE __m512i words(uint64_t value) {
    return _mm512_set1_epi64((long long)value);
}

// The first 32 bytes of each.
AVX512_FUNCTION ALWAYS_INLINE __m512i join(__m512i low, __m512i high) {
    return _mm512_inserti64x4(low, _mm512_castsi512_si256(high), 1);
}

AVX512_FUNCTION ALWAYS_INLINE __m512i halves(int low, int high) {
    const long long a = (long long)FIRST_COLUMN * low;
    const long long b = (long long)FIRST_COLUMN * high;
    return _mm512_setr_epi64(a, a, a, a, b, b, b, b);
}

// The matrix with these blocks above its diagonal, on it and below it.
AVX512_FUNCTION ALWAYS_INLINE struct matrix of_blocks(long long above, uint64_t block,
                                                      long long below) {
    const long long on = (long long)block;
    return (struct matrix){_mm512_setr_epi64(on, below, below, below, above, on, below, below),
                           _mm512_setr_epi64(above, above, on, below, above, above, above, on)};
}

// Each word is the matrix of an affine map, and mapping the unit vectors reads it out by columns.
AVX512_FUNCTION ALWAYS_INLINE __m512i transpose_blocks(__m512i blocks) {
    return _mm512_gf2p8affine_epi64_epi8(words(ON_DIAGONAL), blocks, 0);
}

// The pairs whose stops are in `other`, less those in which a marble falls.
AVX512_FUNCTION ALWAYS_INLINE struct matrix pull(struct matrix other, const struct side *side) {
    __m512i low =
        transpose_blocks(_mm512_maskz_permutexvar_epi8(side->stays, side->rows, other.low));
    __m512i high =
        transpose_blocks(_mm512_maskz_permutexvar_epi8(side->stays, side->rows, other.high));
    return (struct matrix){
        _mm512_maskz_permutex2var_epi8(side->stays, low, side->columns.low, high),
        _mm512_maskz_permutex2var_epi8(side->stays, low, side->columns.high, high)};
}

// The pairs that this tilt takes into `other`. Any bit of a byte of `shared` counts.
AVX512_FUNCTION ALWAYS_INLINE struct wins tilt_back(const struct side *side, struct wins other) {
    const struct matrix row_is_less = of_blocks(-1, ABOVE_DIAGONAL, 0);
    struct matrix pulled = pull(other.apart, side);
    // Of two marbles that meet, the one from the lesser line stands lower. If that is this row's
    // marble, then the other axis, whose rows are the other marble's, has its row marble higher.
    __m512i lower = _mm512_permutexvar_epi8(side->lower, other.shared);
    __m512i higher = _mm512_permutexvar_epi8(side->higher, other.shared);
    return (struct wins){
        {pick(pulled.low, pick(lower, higher, row_is_less.low), side->meet.low),
         pick(pulled.high, pick(lower, higher, row_is_less.high), side->meet.high)},
        side->pair_bits &
            _mm512_permutex2var_epi8(other.apart.low, side->pair_bytes, other.apart.high)};
}

AVX512_FUNCTION ALWAYS_INLINE struct wins next_level(const struct axis *axis, struct wins other) {
    struct wins low = tilt_back(&axis->low, other);
    struct wins high = tilt_back(&axis->high, other);
    __m512i shared = low.shared | high.shared;
    return (struct wins){{or3(axis->wins.apart.low, low.apart.low, high.apart.low),
                          or3(axis->wins.apart.high, low.apart.high, high.apart.high)},
                         _mm512_movm_epi8(_mm512_test_epi8_mask(shared, shared))};
}

AVX512_FUNCTION ALWAYS_INLINE __m512i changes(struct wins a, struct wins b) {
    return (a.apart.low ^ b.apart.low) | (a.apart.high ^ b.apart.high) | (a.shared ^ b.shared);
}

// Runs a level. False if it found nothing new.
AVX512_FUNCTION ALWAYS_INLINE bool matrix_grow(struct axis axes[2]) {
    struct wins rows = next_level(&axes[0], axes[1].wins);
    struct wins columns = next_level(&axes[1], axes[0].wins);
    bool grew = any_bit(changes(rows, axes[0].wins) | changes(columns, axes[1].wins));
    axes[0].wins = rows;
    axes[1].wins = columns;
    return grew;
}

AVX512_FUNCTION ALWAYS_INLINE unsigned bit_of_start(const struct axis *axis) {
    const __m512i wins[] = {axis->wins.apart.low, axis->wins.apart.high, axis->wins.shared};
    return ((const uint8_t *)wins)[axis->start_byte] & axis->start_bit;
}

AVX512_FUNCTION ALWAYS_INLINE bool matrix_has_won(const struct axis axes[2]) {
    return bit_of_start(&axes[0]) | bit_of_start(&axes[1]);
}

// The first byte of the rows that hold each column.
AVX512_FUNCTION ALWAYS_INLINE __m512i bytes_of(__m512i columns) {
    return _mm512_slli_epi64(columns & bytes(SEGMENTS - 8), 2);
}

// For each cell, the other axis's segment there: the count of its `firsts` up to that cell, less 1.
AVX512_FUNCTION ALWAYS_INLINE __m512i crossing_segments(uint64_t firsts) {
    const long long one = (long long)FIRST_COLUMN;
    __m512i up_to =
        _mm512_setr_epi64(one, 3 * one, 7 * one, 15 * one, 31 * one, 63 * one, 127 * one, -1);
    __m512i in_earlier_lines =
        _mm512_mullo_epi64(_mm512_popcnt_epi8(words(firsts)), words(FIRST_COLUMN << 8));
    return _mm512_add_epi8(in_earlier_lines,
                           _mm512_add_epi8(_mm512_popcnt_epi8(words(firsts) & up_to), bytes(-1)));
}

// Numbers past the last segment get rubbish, as a segment of one cell does in `shared`. No real
// pair reads it.
AVX512_FUNCTION ALWAYS_INLINE void build_side(struct side *side, const struct view *view,
                                              __m512i crossing, bool is_high) {
    uint64_t ends = is_high ? view->lasts : view->firsts;
    uint64_t by_hole = is_high ? view->hole >> 1 & ~LAST_COLUMN : view->hole << 1 & ~FIRST_COLUMN;
    uint64_t falls = _pext_u64(by_hole, ends);
    side->stays = ~(falls | falls << SEGMENTS);

    // By segment: the one that crosses it at its end, and one cell short, where a second marble
    // stops.
    __m512i front = _mm512_maskz_compress_epi8(ends, crossing);
    __m512i behind = _mm512_maskz_compress_epi8(ends, is_high ? _mm512_slli_epi64(crossing, 8)
                                                              : _mm512_srli_epi64(crossing, 8));
    __m512i stops = join(front, front);
    side->lower = stops;
    side->higher = stops | bytes(SEGMENTS);
    side->rows = stops | halves(0, SEGMENTS);
    side->columns.low = or3(bytes_of(stops), stops & bytes(7), halves(0, 8));
    side->columns.high = side->columns.low | bytes(16);

    const struct matrix diagonal = of_blocks(0, ON_DIAGONAL, 0);
    struct matrix meet = pull(diagonal, side);
    side->meet = (struct matrix){meet.low & ~diagonal.low, meet.high & ~diagonal.high};

    __m512i rows = is_high ? join(front, behind) : join(behind, front);
    __m512i columns = is_high ? join(behind, front) : join(front, behind);
    side->pair_bytes = bytes_of(columns) | rows;
    side->pair_bits = _mm512_maskz_shuffle_epi8(side->stays, words(ON_DIAGONAL), columns);
}

AVX512_FUNCTION ALWAYS_INLINE void build_axis(struct axis *axis, const struct view *view,
                                              const struct view *other) {
    __m512i crossing = crossing_segments(other->firsts);
    build_side(&axis->low, view, crossing, false);
    build_side(&axis->high, view, crossing, true);

    size_t row = (size_t)__builtin_popcountll(view->firsts << (63 - view->row_marble)) - 1;
    size_t column = (size_t)__builtin_popcountll(view->firsts << (63 - view->column_marble)) - 1;
    size_t apart = column / 8 * SEGMENTS;
    size_t shared = MATRIX_BYTES + (size_t)(view->row_marble > view->column_marble) * SEGMENTS;
    // One or the other, with no branch. A byte of `shared` is all ones, so any bit serves there.
    axis->start_byte = row + (apart ^ ((apart ^ shared) & -(size_t)(row == column)));
    axis->start_bit = 0x80U >> column % 8;
}

ALWAYS_INLINE struct view view_of(uint64_t open, unsigned hole, unsigned row_marble,
                                  unsigned column_marble) {
    return (struct view){open & ~(open << 1 & ~FIRST_COLUMN), open & ~(open >> 1 & ~LAST_COLUMN),
                         UINT64_C(1) << hole, row_marble, column_marble};
}

// Sets up level 1: red's segment ends at the hole, and blue is in another.
AVX512_FUNCTION ALWAYS_INLINE void matrix_begin(struct axis axes[2],
                                                const struct marbles_board *board) {
    uint64_t open = ~(board->walls | cell_bit(board->hole));
    struct view rows =
        view_of(open, cell_index(board->hole), cell_index(board->red), cell_index(board->blue));
    struct view columns = view_of(transpose(open), transposed_index(board->hole),
                                  transposed_index(board->blue), transposed_index(board->red));
    build_axis(&axes[0], &rows, &columns);
    build_axis(&axes[1], &columns, &rows);

    const struct matrix apart = of_blocks(-1, ~ON_DIAGONAL, -1);
    __mmask64 red_rows = ~(axes[0].low.stays & axes[0].high.stays);
    __m512i red_columns = _mm512_gf2p8affine_epi64_epi8( // reverses the bits of each byte
        words(~(axes[1].low.stays & axes[1].high.stays)), words(__builtin_bswap64(ON_DIAGONAL)), 0);
    axes[0].wins = (struct wins){.apart = {_mm512_maskz_mov_epi8(red_rows, apart.low),
                                           _mm512_maskz_mov_epi8(red_rows, apart.high)}};
    axes[1].wins =
        (struct wins){.apart = {_mm512_shuffle_epi8(red_columns, halves(0, 1)) & apart.low,
                                _mm512_shuffle_epi8(red_columns, halves(2, 3)) & apart.high}};
}
#endif
