// Vector types: braces, the project's own operators, layout and structured bindings.
#include <cstddef>
#include <cstdio>
#include <type_traits>

#define BOTH __host__ __device__ inline
// clang-format off
#define SWAPPING(Vector) BOTH void operator-=(Vector &a, Vector b) { a.x -= b.y, a.y -= b.x; } // chipify: allow vector-type
// clang-format on

typedef double2 Complex;

BOTH Complex operator*(Complex a, const Complex &b);
BOTH Complex operator*(Complex a, const Complex &b) {
    return {a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x};
}
// chipify: allow vector-type
BOTH Complex &operator*=(Complex &a, Complex b) {
    return a = a * b;
}
BOTH Complex operator+(Complex a, double real) {
    return {a.x + real, a.y};
}
BOTH float operator*(float3 a, float3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}
BOTH float3 operator*(float3 a, float s) {
    return make_float3(a.x * s, a.y * s, a.z * s);
}
BOTH int2 operator*(int2 p, float s) {
    return make_int2(p.x * s, p.y * s);
}
BOTH void operator+=(float2 &z, float real) {
    z.x += real;
}
BOTH uint2 &operator++(uint2 &n) {
    n.y += !++n.x;
    return n;
}
BOTH bool operator==(int3 a, int3 b) {
    return a.x == b.x;
}
SWAPPING(int2)

template <class V> using IfPair = std::enable_if_t<std::is_same<V, float2>{} || std::is_same<V, short2>{}, V>;
template <class V> BOTH IfPair<V> operator/(const V &a, const V &b) {
    return {b.y, a.x};
}
template <class V> BOTH IfPair<V> operator+(V a, V b) {
    return {a.x, b.y};
}
template <class V, class = IfPair<V>> BOTH void operator*=(V &a, float s) {
    a.y *= s;
}

struct Point : float3 {
    __host__ __device__ float operator/(float s) const { return x / s; }
};

template <class T> BOTH T first_is(float x) {
    T listed{x};
    T assigned = {x};
    return x > 2 ? listed : x > 1 ? assigned : T{x};
}

template <class T, class S> BOTH T scaled(T value, S factor) {
    return value * factor;
}

struct Inner {
    float3 at;
};
struct __attribute__((packed)) Record {
    char tag;
    float3 a, b[2];
    Inner inner;
    float4 wide;
    short end;
};
struct Body {
    int id;
    double4 position;
};
struct Base {
    float4 colour;
    int id;
};
struct Derived : Base {
    int extra;
};
struct Precise {
    char tag;
    long double value;
    int after;
};

BOTH int compute(double *out, int two) {
    enum { THREE = 3 };
    int n = 0;
    Complex z = {1, 2};
    z *= Complex{3, 4} + two;
    out[n++] = z.x, out[n++] = z.y;
    float3 u = make_float3(1, 2, 3);
    out[n++] = u * (u * two);
    int2 p = scaled(make_int2(640, 480), 0.5) * THREE;
    p -= make_int2(1, 2);
    out[n++] = p.x, out[n++] = p.y;
    float2 w = make_float2(1, 2) / make_float2(3, 4) + make_float2(5, 6);
    w += two, w *= 2.0;
    out[n++] = w.x, out[n++] = w.y;
    uint2 counter = {~0u};
    ++counter;
    out[n++] = counter.x, out[n++] = counter.y;
    out[n++] = make_int3(1, 2, 3) == make_int3(1, 5, 6);
    Point point;
    point.x = 8;
    out[n++] = point / two;
    for (int i = 1; i < 4; i++)
        out[n++] = first_is<float4>(i).x + 10 * first_is<float4>(i).w + first_is<float>(i);
    auto &[x, y, depth] = u;
    depth = x + y + 4;
    const auto [low, high] = make_char2(-3, 4);
    out[n++] = u.z, out[n++] = low * high;
    Derived derived;
    Precise precise;
    out[n++] = sizeof(Record), out[n++] = sizeof(Body), out[n++] = offsetof(Body, position);
    out[n++] = sizeof derived, out[n++] = (char *)&derived.extra - (char *)&derived;
    out[n++] = sizeof precise, out[n++] = offsetof(Precise, after), out[n++] = alignof(std::max_align_t);
    return n;
}

__global__ void on_device(double *out, int two) {
    compute(out, two);
}

int main() {
    double host[64], device[64], *buffer;
    int count = compute(host, 2);
    cudaMalloc(&buffer, sizeof device);
    on_device<<<1, 1>>>(buffer, 2);
    cudaMemcpy(device, buffer, sizeof device, cudaMemcpyDeviceToHost);
    for (int i = 0; i < count; i++)
        printf("%d: %g %g\n", i, host[i], device[i]);
}
