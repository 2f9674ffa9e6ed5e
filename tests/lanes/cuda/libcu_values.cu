// cuda::std's containers, utilities and math in device code.
#include "probe.cuh"

#include <cuda/bit>
#include <cuda/cmath>
#include <cuda/functional>
#include <cuda/std/__algorithm_>
#include <cuda/std/array>
#include <cuda/std/bit>
#include <cuda/std/cmath>
#include <cuda/std/complex>
#include <cuda/std/cstdint>
#include <cuda/std/cstring>
#include <cuda/std/functional>
#include <cuda/std/iterator>
#include <cuda/std/limits>
#include <cuda/std/numeric>
#include <cuda/std/optional>
#include <cuda/std/span>
#include <cuda/std/tuple>
#include <cuda/std/type_traits>
#include <cuda/std/utility>
#include <cuda/stream_ref>
#include <nv/target>

namespace cs = cuda::std;

__device__ int small(unsigned salt) {
    return static_cast<int>(noise(salt) % 200) - 100;
}

__device__ int weighed(cuda::std::span<const int> items) {
    int sum = 0;
    for (const int item : items)
        sum = sum * 3 + item;
    return sum;
}

__global__ void sequences(Probe probe) {
    cs::array<int, 5> first = {small(1), small(2), small(3), small(4), small(5)}, second;
    cs::array deduced{small(6), 1, 2};
    second.fill(small(7));
    first.swap(second);
    cs::swap(first[0], second.at(lane() % 5));
    const auto [a, b, c] = deduced;
    probe.put(weighed(first) + weighed(second) * (first < second ? 2 : 3) + (first == first) + a * b * c +
              cs::get<1>(second));
    cs::span whole(second);
    probe.put(weighed(whole.subspan(1, 3)) + weighed(whole.last<2>()) + weighed({second.data(), lane() % 5}) +
              *whole.rbegin());
    probe.put(static_cast<int>(whole.extent + whole.size_bytes() + sizeof first + cs::ssize(deduced) +
                               cs::size(first) + cs::tuple_size<decltype(first)>::value));
    cs::iota(first.begin(), first.end(), small(8));
    probe.put(cs::accumulate(second.begin(), second.end(), 1, cs::bit_xor<>()) +
              cs::reduce(cs::begin(first), cs::end(first)) +
              cs::inner_product(first.begin(), first.end(), second.begin(), 0) +
              cs::transform_reduce(first.begin(), first.end(), second.begin(), 2) +
              cs::transform_reduce(first.begin(), first.end(), 0, cs::plus<>(), cs::negate<>()));
    cs::inclusive_scan(second.begin(), second.end(), first.begin());
    cs::exclusive_scan(first.begin(), first.end(), first.begin(), 4);
    cs::partial_sum(first.begin(), first.end(), first.begin(), cuda::maximum<>());
    cs::adjacent_difference(first.begin(), first.end(), second.begin());
    probe.put(weighed(second) + weighed(cs::to_array({1, 2, 3})) + cs::gcd(small(9), 12) +
              cs::lcm(small(10), 6));
}

__device__ cs::tuple<int, float> split(int value) {
    return {value / 7, value % 7 * 0.5f};
}

__device__ cs::optional<int> half_of(int value) {
    if (value % 2)
        return cs::nullopt;
    return value / 2;
}

__global__ void tuples(Probe probe) {
    int whole, other;
    float rest;
    cs::tie(whole, rest) = split(small(1));
    cs::tie(other, cs::ignore) = cs::make_pair(small(2), 'x');
    auto both = cs::make_tuple(whole, rest);
    both = split(small(3));
    cs::pair<int, short> pair(small(4), 2), copy;
    copy = pair;
    pair = {other, 5};
    cs::swap(pair, copy);
    const auto [x, y, z, w] = cs::tuple_cat(both, pair);
    probe.put(whole + rest + x + y + z + w + copy.first + cs::get<float>(both) + (both < split(0)) +
              (pair == copy));
    probe.put(cs::apply([](int a, float b) { return a * b; }, both) + cs::get<0>(cs::tuple{1, 2}) +
              cs::pair{3, 4}.second);
    cs::optional<int> maybe = half_of(small(5)), spare;
    spare = 4;
    int seen = maybe.value_or(-1) + (maybe ? maybe.value() : 0) + (maybe == spare) + (maybe < 3) +
               (maybe != cs::nullopt);
    seen += maybe.emplace(small(6)) + *cs::make_optional(2);
    spare.reset();
    maybe.swap(spare);
    maybe = cs::nullopt;
    probe.put(seen + *spare + maybe.has_value() + cs::exchange(other, 3));
}

template <class Word> __device__ void bits(Probe &probe) {
    const Word word = static_cast<Word>((1ULL * noise(1) << 32 | noise(2)) >> noise(3) % 64) * (lane() != 0);
    probe.put(cs::popcount(word) | cs::countl_zero(word) << 8 | cs::countr_zero(word) << 16 |
              cs::bit_width(word) << 24);
    probe.put(cs::countl_one(word) | cs::countr_one(word) << 8 | cs::has_single_bit(word) << 16);
    const unsigned long long mixed = cs::bit_floor(word) + 3ULL * cs::bit_ceil(static_cast<Word>(word / 2)) +
                                     5ULL * cs::rotl(word, small(4)) + 7ULL * cs::rotr(word, small(5)) +
                                     9ULL * cs::byteswap(word);
    probe.put(static_cast<unsigned>(mixed ^ mixed >> 32));
}

__global__ void numbers(Probe probe) {
    bits<cs::uint8_t>(probe);
    bits<cs::uint32_t>(probe);
    bits<cs::uint64_t>(probe);
    const float real = small(1) / 8.0f, missing = cs::numeric_limits<float>::quiet_NaN();
    probe.put(cs::bit_cast<unsigned>(real) + cs::cmp_less(small(2), 5U) +
              2 * cs::in_range<unsigned char>(small(3)));
    probe.put(cuda::ceil_div(noise(4), 7) + cuda::round_up(small(5) + 100, 8) +
              cuda::round_down(small(6) + 100, 6));
    probe.put(cs::isnan(cuda::minimum<float>()(missing, real)) +
              2 * cs::isnan(cuda::maximum<>()(missing, real)));
    probe.put(cs::floor(real) + cs::abs(real) + cs::fmax(real, missing) + cs::sqrt(real * real) +
              cs::copysign(2.0f, real) + cs::ldexp(real, 2));
    probe.put(cs::min(small(7), 3) + cs::max(small(8), 3) + cs::abs(small(9)) + cs::signbit(real) +
              static_cast<int>(sizeof cs::sqrt(2)));
    const cs::complex<float> point(real, 2), square = point * cs::conj(point) + point;
    probe.put(square.real() + square.imag() + cs::norm(point));
    unsigned copied = 0;
    cs::memcpy(&copied, &real, sizeof real);
    probe.put(copied);
}

__global__ void searches(Probe probe) {
    int items[7], copies[7];
    const int count = lane() % 8, sought = small(1) / 20;
    const auto is_odd = [](int item) { return item % 2 != 0; };
    for (int index = 0; index < 7; index++)
        items[index] = (index ? items[index - 1] : -5) + noise(index) % 3;
    int *const end = items + count;
    probe.put(static_cast<int>(
        (cs::lower_bound(items, end, sought) - items) + 8 * (cs::upper_bound(items, end, sought) - items) +
        64 * (cs::find(items, end, sought) - items) + 512 * (cs::find_if(items, end, is_odd) - items) +
        4096 * (cs::find_if_not(items, end, is_odd) - items)));
    probe.put(static_cast<int>(cs::binary_search(items, end, sought) + 2 * cs::all_of(items, end, is_odd) +
                               4 * cs::any_of(items, end, is_odd) + 8 * cs::none_of(items, end, is_odd) +
                               16 * cs::count(items, end, sought) + 128 * cs::count_if(items, end, is_odd)));
    cs::fill(cs::fill_n(copies, count / 2, 3), copies + 7, 4);
    cs::copy_n(items, count / 4, cs::copy_if(items, items + count / 2, copies + 1, is_odd));
    probe.put(weighed(copies));
    cs::reverse(copies, cs::copy(items, end, copies));
    probe.put(static_cast<int>(cs::lower_bound(copies, copies + count, sought, cs::greater<>()) - copies));
    cs::transform(items, end, copies, copies, cs::minus<>());
    cs::transform(copies, copies + count / 2, copies, cs::negate<>());
    cs::for_each(copies, copies + count, [](int &item) { item += 2; });
    probe.put(weighed(copies) + cs::invoke(is_odd, count) + cs::invoke(&int2::y, make_int2(1, count)));
}

template <class Word> __device__ void fields(Probe &probe) {
    const Word word = static_cast<Word>(1ULL * noise(1) << 32 | noise(2));
    const int width = 1 + noise(3) % (8 * sizeof word), start = noise(4) % (8 * sizeof word - width + 1);
    const unsigned long long mixed =
        cuda::bit_reverse(word) + 3ULL * cuda::bitmask<Word>(start, width) +
        5ULL * cuda::bitfield_extract(word, start, width) +
        7ULL * cuda::bitfield_insert(word, static_cast<Word>(noise(5)), start, width);
    probe.put(static_cast<unsigned>(mixed ^ mixed >> 32));
}

__global__ void extensions(Probe probe) {
    fields<cs::uint8_t>(probe);
    fields<cs::uint32_t>(probe);
    fields<cs::uint64_t>(probe);
    const unsigned number = (noise(6) >> lane() % 32) | 1;
    probe.put(cuda::ilog2(number) + 100 * cuda::ilog10(number));
    int taken = 0;
    NV_IF_TARGET(NV_IS_DEVICE, (int one = 1, two = 2; taken += one + two;), (taken += 4;))
    NV_IF_TARGET(NV_IS_HOST, taken += 8;)
    NV_IF_ELSE_TARGET(NV_PROVIDES_SM_120, (taken += 16;), (taken += 32;))
    NV_DISPATCH_TARGET(NV_IS_EXACTLY_SM_70, (taken += 64;), NV_PROVIDES_SM_80, (taken += 128;), NV_ANY_TARGET,
                       (taken += 256;))
    NV_DISPATCH_TARGET(NV_IS_HOST, (taken += 512;))
    probe.put(taken);
}

int main() {
    const cuda::stream_ref stream;
    stream.wait();
    if (!stream.ready() || stream != cuda::stream_ref(cudaStream_t()))
        return 1;
    run("sequences", sequences, 40);
    run("tuples", tuples, 40);
    run("numbers", numbers, 40);
    run("searches", searches, 40);
    run("extensions", extensions, 40);
}
