// The inputs of an operation: the same on every machine, about a third of them edge values.
#ifndef INTRINSICS_INPUTS_H
#define INTRINSICS_INPUTS_H

#include "values.h"

#include <algorithm>
#include <random>
#include <vector>

// The standard fixes this engine's output, but not that of the distributions, so none is used.
class Draw { // NOLINT(cert-msc32-c, cert-msc51-cpp): the same inputs every time
  public:
    Bits input(char kind, const Bits *earlier, int count) {
        // Equal, opposite and neighbouring operands are where comparisons and sums go wrong.
        if (count > 0 && strchr("SsIiLlhgHGfd", kind) && below(6) == 0)
            return relative(kind, earlier[below(count)]);
        switch (kind) {
        case 'h':
            return real(5, 10);
        case 'g':
            return real(8, 7);
        case 'f':
            return real(8, 23);
        case 'd':
            return real(11, 52);
        case 'H':
            return pair(5, 10);
        case 'G':
            return pair(8, 7);
        case 'a':
            return bits_of(static_cast<float>(3.14 * unit()));
        case 'u':
            return bits_of(static_cast<float>(unit()));
        case 'U':
            return bits_of(unit());
        case 'm': // moderate, and positive
            return bits_of(static_cast<float>(16 * (1 + unit())));
        case 'k':
            return below(32);
        case 'o':
            return below(41) - 20;
        case 'n':
            return below(8) ? below(70) : below(2) ? below(600) : integer(32);
        case 'z':
            return std::max(integer(32), 1ull);
        case 'p':
            return predicate();
        default:
            return integer(width(kind));
        }
    }

  private:
    std::mt19937_64 engine;
    Bits predicates = 0;

    Bits below(Bits limit) { return engine() % limit; }
    double unit() { return static_cast<double>(engine() >> 11) / (1ull << 52) - 1; }
    static Bits ones(int count) { return count ? ~0ull >> (64 - count) : 0; }
    static int width(char kind) { return strchr("Sshg", kind) ? 16 : strchr("Lld", kind) ? 64 : 32; }

    template <class Value> static Bits bits_of(Value value) {
        Bits bits = 0;
        put(bits, value);
        return bits;
    }

    // Long runs of one value, so that some votes of a whole warp are unanimous.
    Bits predicate() {
        const Bits run = predicates++ / 128 % 3;
        return run == 2 ? below(2) : run;
    }

    Bits relative(char kind, Bits other) {
        const Bits sign = below(2) << (width(kind) - 1);
        return ((other ^ sign) + (below(2) ? 0 : below(5) - 2)) & ones(width(kind));
    }

    Bits integer(int size) {
        Bits bits = engine();
        const Bits style = below(6);
        if (style == 0) {
            bits = 1ull << below(size);
            bits += below(3) - 1;
        } else if (style == 1) {
            bits = (below(2) << (size - 1)) - 2;
            bits += below(4);
        } else if (style == 2) {
            const Bits bytes[] = {0, 0, 1, 0x7f, 0x80, 0x81, 0xff, 0xff};
            for (int i = 0; i < 8; i++)
                bits = bits << 8 | bytes[below(8)];
        } else if (style == 3) {
            bits >>= 64 - size + below(size);
        }
        return (below(4) ? bits : 0 - bits) & ones(size);
    }

    Bits fraction(int size) {
        const Bits bits = engine() & ones(size), style = below(6), tail = ones(below(size));
        if (style == 0)
            return 0;
        if (style == 1) // A tie for some shorter format, or its neighbour.
            return ((bits & ~tail) + below(3) - 1) & ones(size);
        return style == 2 ? (below(2) ? ones(size) : 1) : bits;
    }

    Bits real(int exponent_size, int fraction_size) {
        const long long top = ones(exponent_size), bias = top / 2, style = below(8);
        // Where a narrower format or an integer type ends.
        const int limits[] = {-149, -133, -127, -126, -25, -24, -14, 7, 8, 15, 16, 31, 32, 63, 64, 127};
        long long exponent = below(top + 1);
        if (style == 0)
            exponent = below(2) ? 0 : top;
        else if (style == 1)
            exponent = below(2) ? below(3) : top - 1 - below(2);
        else if (style == 2)
            exponent = std::min(std::max(bias + limits[below(16)], 0ll), top);
        else if (style < 7)
            exponent = bias - 5 + below(12);
        const Bits head = below(2) << exponent_size | exponent;
        return head << fraction_size | fraction(fraction_size);
    }

    Bits pair(int exponent_size, int fraction_size) {
        const Bits low = real(exponent_size, fraction_size);
        return real(exponent_size, fraction_size) << 16 | low;
    }
};

inline std::vector<Bits> make_inputs(const char *kinds) {
    Draw draw;
    std::vector<Bits> inputs(CASES * SLOTS);
    for (int i = 0; i < CASES; i++)
        for (int slot = 0; kinds[slot]; slot++)
            inputs[i * SLOTS + slot] = draw.input(kinds[slot], &inputs[i * SLOTS], slot);
    return inputs;
}

#endif
